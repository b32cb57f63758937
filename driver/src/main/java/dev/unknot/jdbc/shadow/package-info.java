/**
 * Watches an application's statements, for shadow mode and for capture. Internal: it may change in
 * any release.
 */
@NullMarked
package dev.unknot.jdbc.shadow;

import org.jspecify.annotations.NullMarked;
