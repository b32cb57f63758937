/** Rules that move or split grouping. */
@NullMarked
package dev.unknot.rule.group;

import org.jspecify.annotations.NullMarked;
