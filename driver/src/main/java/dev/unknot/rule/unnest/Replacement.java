package dev.unknot.rule.unnest;

import dev.unknot.plan.Expr;
import dev.unknot.plan.Join;
import dev.unknot.plan.Rel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to do without some sibling subqueries.
 *
 * @param joined what is left-joined to the outer rows, with at most one match each; null if nothing
 * @param values what takes the place of each sibling
 */
record Replacement(@Nullable Rel joined, List<Expr> on, List<Expr> values) {
  Rel attachTo(Rel host) {
    return joined == null ? host : new Join(Join.Kind.LEFT, host, joined, on);
  }
}
