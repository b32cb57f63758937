package dev.unknot.rule.combine;

import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Use;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Pass;
import dev.unknot.sql.Node.SubqueryKind;

/**
 * An uncorrelated, ungrouped aggregate that might be merged with others.
 *
 * @param lazy whether the original may never compute it
 */
record Candidate(Aggregate aggregate, boolean lazy) {
  /**
   * Whether merging keeps its errors and its digits.
   *
   * @param certain whether the original is sure to compute it
   */
  static boolean qualifies(Aggregate aggregate, boolean certain, Pass pass) {
    Context context = pass.context();
    if (!aggregate.isUngrouped() || !aggregate.free().isEmpty() || !Rels.readsTable(aggregate)) {
      return false;
    } else if (!certain && context.failures().canFail(aggregate)) {
      pass.note("an aggregate can fail, and the original may never compute it");
      return false;
    } else if (context.types().hasHiddenDigits(aggregate)) {
      pass.note("an aggregate would be rounded in a derived table");
      return false;
    }
    return true;
  }

  /** Whether the root of a statement is sure to evaluate this subquery of its own. */
  static boolean isCertain(Use use, Rel root, Context context) {
    AggregateQuery query = AggregateQuery.of(use.subquery().plan());
    return root instanceof Project
        && root.input() instanceof OneRow
        && use.subquery().kind() == SubqueryKind.SCALAR
        && query != null
        && use.isCertain(!context.has(Meaning.EAGER_OPERANDS));
  }
}
