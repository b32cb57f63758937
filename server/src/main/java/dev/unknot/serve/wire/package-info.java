/**
 * Values and columns as Avatica's protocol carries them. Internal: it may change in any release.
 */
@NullMarked
package dev.unknot.serve.wire;

import org.jspecify.annotations.NullMarked;
