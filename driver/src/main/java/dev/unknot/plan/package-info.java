/**
 * The relational algebra and the properties of its nodes. Internal: it may change in any release.
 */
@NullMarked
package dev.unknot.plan;

import org.jspecify.annotations.NullMarked;
