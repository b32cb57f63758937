/** Rules that only take work away. */
@NullMarked
package dev.unknot.rule.tidy;

import org.jspecify.annotations.NullMarked;
