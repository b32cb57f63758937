/**
 * The read-only guard of the commands that run a user's SQL. Internal: it may change in any
 * release.
 */
@NullMarked
package dev.unknot.guard;

import org.jspecify.annotations.NullMarked;
