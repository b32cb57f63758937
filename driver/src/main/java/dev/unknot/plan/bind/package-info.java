/** Resolves the names of a syntax tree, and builds its plan. */
@NullMarked
package dev.unknot.plan.bind;

import org.jspecify.annotations.NullMarked;
