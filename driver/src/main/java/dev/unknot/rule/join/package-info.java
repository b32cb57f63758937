/** Rules that change how tables are joined. */
@NullMarked
package dev.unknot.rule.join;

import org.jspecify.annotations.NullMarked;
