/** Estimates the rows and the work of a plan. Nothing here decides an answer. */
@NullMarked
package dev.unknot.choose.cost;

import org.jspecify.annotations.NullMarked;
