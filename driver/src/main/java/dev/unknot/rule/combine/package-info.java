/** Merges aggregates over the same input into one pass. */
@NullMarked
package dev.unknot.rule.combine;

import org.jspecify.annotations.NullMarked;
