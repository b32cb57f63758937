package example;

import dev.unknot.api.PlanNode;
import dev.unknot.api.QueryPlan;
import dev.unknot.api.Rule;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Drops a left join to a unique key when nothing reads the joined table, as is common in SQL that
 * mappers and report builders generate. Each left row comes out exactly once either way.
 */
public final class DropUnusedJoins implements Rule {
  @Override
  public String name() {
    return "drop-unused-joins";
  }

  @Override
  public boolean mayApplyTo(String sql) {
    return sql.toLowerCase(Locale.ROOT).contains("join");
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    List<PlanNode> nodes = plan.nodes();
    for (PlanNode join : nodes) {
      if (isUnused(join, nodes)) {
        // Its condition may have been the last reader of another joined table.
        return apply(plan.transform(node -> node.equals(join) ? join.inputs().get(0) : node));
      }
    }
    return plan;
  }

  private static boolean isUnused(PlanNode join, List<PlanNode> nodes) {
    if (join.kind() != PlanNode.Kind.LEFT_JOIN || !join.matchesAtMostOneRow()) {
      return false;
    }
    PlanNode right = join.inputs().get(1);
    return right.kind() == PlanNode.Kind.SCAN
        && nodes.stream()
            .filter(node -> !node.equals(join))
            .flatMap(node -> node.expressions().stream())
            .allMatch(value -> Collections.disjoint(value.columns(), right.columns()));
  }
}
