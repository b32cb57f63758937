/** The public entry point: {@link dev.unknot.UnknotDriver}. */
@NullMarked
package dev.unknot;

import org.jspecify.annotations.NullMarked;
