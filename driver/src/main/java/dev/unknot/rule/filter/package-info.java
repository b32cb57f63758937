/** Infers, pushes down and prunes filters. */
@NullMarked
package dev.unknot.rule.filter;

import org.jspecify.annotations.NullMarked;
