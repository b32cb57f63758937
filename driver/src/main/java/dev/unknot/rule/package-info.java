/** The rewrites. Internal: it may change in any release. */
@NullMarked
package dev.unknot.rule;

import org.jspecify.annotations.NullMarked;
