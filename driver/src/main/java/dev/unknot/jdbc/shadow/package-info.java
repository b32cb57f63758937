/**
 * The wrappers that show an application's statements to shadow mode and capture. Internal: it may
 * change in any release.
 */
@NullMarked
package dev.unknot.jdbc.shadow;

import org.jspecify.annotations.NullMarked;
