/** Rules that give an index something to search by. */
@NullMarked
package dev.unknot.rule.range;

import org.jspecify.annotations.NullMarked;
