/** Replaces correlated subqueries with joins and windows. */
@NullMarked
package dev.unknot.rule.unnest;

import org.jspecify.annotations.NullMarked;
