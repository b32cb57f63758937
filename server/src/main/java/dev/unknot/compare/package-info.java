/** Compares and times two forms of each statement. Internal: it may change in any release. */
@NullMarked
package dev.unknot.compare;

import org.jspecify.annotations.NullMarked;
