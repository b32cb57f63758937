package dev.unknot.rule.filter;

import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Offer;
import dev.unknot.rule.OuterKeys;
import dev.unknot.rule.Pass;
import dev.unknot.rule.PlanRule;
import dev.unknot.rule.Rule;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import dev.unknot.rule.Work;
import dev.unknot.sql.Declined;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Groups only the rows whose key occurs on the other side of a join, for when that side is
 * selective by something that cannot cross.
 *
 * <pre>
 * L join (R grouped by x) on a = x  =&gt;  L join ((R where x IN (a of L)) grouped by x) on a = x
 * </pre>
 */
public final class RestrictGroups {
  public static final String NAME = "restrict-to-outer-keys";
  public static final Rule RULE =
      new PlanRule(List.of(NAME), Trigger.NESTING, RestrictGroups::apply);

  private final Pass pass;
  private final Context context;

  private RestrictGroups(Pass pass) {
    this.pass = pass;
    this.context = pass.context();
  }

  private static Plan apply(Plan plan, Pass pass) {
    RestrictGroups rule = new RestrictGroups(pass);
    return pass.allows(NAME) ? plan.map(tree -> rule.visit(tree, List.of())) : plan;
  }

  /** The conditions are those of the filters and inner joins above, within the same block. */
  private Rel visit(Rel rel, List<Expr> above) {
    boolean sameBlock = rel instanceof Filter || (rel instanceof Join join && join.isInner());
    List<Expr> conditions = sameBlock ? Lists.concat(above, rel.expressions()) : above;
    Rel visited =
        rel.mapInputs(
            input ->
                visit(
                    input,
                    sameBlock
                            || (rel instanceof Join join
                                && join.kind() == Join.Kind.LEFT
                                && input == join.left())
                        ? conditions
                        : List.of()));
    if (!(visited instanceof Join join)
        || join.kind() == Join.Kind.FULL
        || join.isDependent()
        || !join.free().isEmpty()) {
      return visited;
    }
    Join right = restricted(join, 1, above);
    return join.isInner() ? restricted(right, 0, above) : right;
  }

  private Join restricted(Join join, int side, List<Expr> above) {
    Rel grouped = join.inputs().get(side);
    Rel other = join.inputs().get(1 - side);
    if (!InferFilters.hasBarrier(grouped) || Lists.any(grouped.output(), context::isMadeByRules)) {
      return join;
    }
    List<Expr> usable = join.isInner() ? Lists.concat(above, join.expressions()) : above;
    Rel source =
        Filter.of(
            other, Lists.filter(usable, condition -> other.columns().covers(condition.free())));
    List<Expr> visible = Lists.filter(above, condition -> join.columns().covers(condition.free()));
    List<Offer<Join>> offers = new ArrayList<>();
    for (Expr condition :
        Lists.filter(join.isInner() ? usable : join.expressions(), Exprs::isEquality)) {
      int own = grouped.columns().contains(condition.operands().get(0)) ? 0 : 1;
      Expr key = condition.operands().get(own);
      Expr value = condition.operands().get(1 - own);
      if (grouped.columns().contains(key)
          && other.columns().contains(value)
          && context.types().comparesLike(key, value)) {
        Rel narrowed = narrowed(grouped, key, source, value);
        Join candidate =
            join.with(
                side == 0 ? narrowed : other, side == 0 ? other : narrowed, join.expressions());
        Pass record = pass.fork();
        record.applied(NAME);
        Work work = new Work.Joining(Filter.of(candidate, visible), 0);
        offers.addAll(
            narrowed == grouped
                ? List.of()
                : List.of(new Offer<>("outer-keys", Stance.CAUTIOUS, candidate, work, record)));
      }
    }
    Work asItIs = new Work.Joining(Filter.of(join, visible), 0);
    return Objects.requireNonNullElse(pass.choose("grouped table", asItIs, () -> offers), join);
  }

  private Rel narrowed(Rel grouped, Expr key, Rel source, Expr value) {
    try {
      Rel keys = OuterKeys.of(source, List.of(value), false, pass);
      boolean selective = Rels.contains(keys, Filter.class::isInstance);
      return selective
          ? new InferFilters(pass.fork(), false, InferFilters.isEverywhere(pass.fork()), true)
              .restrict(grouped, Subquery.in(List.of(key), keys))
          : grouped;
    } catch (Declined notRepeatable) {
      return grouped;
    }
  }
}
