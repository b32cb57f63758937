/** Giving a rewrite's result the original's columns. Internal: it may change in any release. */
@NullMarked
package dev.unknot.run.describe;

import org.jspecify.annotations.NullMarked;
