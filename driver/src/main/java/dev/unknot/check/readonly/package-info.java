/**
 * Tells which statements only read, and keeps a connection from writing. Internal: it may change in
 * any release.
 */
@NullMarked
package dev.unknot.check.readonly;

import org.jspecify.annotations.NullMarked;
