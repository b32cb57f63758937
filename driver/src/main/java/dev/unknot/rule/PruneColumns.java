package dev.unknot.rule;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Drops the columns that nothing reads, so that no derived table selects what the original did not.
 */
public final class PruneColumns {
  private PruneColumns() {}

  public static Plan apply(Plan plan) {
    Map<Cte, Rel> bodies = new LinkedHashMap<>();
    plan.bodies().forEach((cte, body) -> bodies.put(cte, whole(body)));
    return new Plan(whole(plan.root()), bodies);
  }

  private static Rel whole(Rel rel) {
    return Project.narrowing(prune(rel, rel.columns()), rel.output());
  }

  /** A plan with the needed columns, and only such others as its own root reads. */
  private static Rel prune(Rel original, Columns needed) {
    Rel rel =
        withoutUnread(original, needed)
            .mapExpressions(value -> Exprs.mapSubqueries(value, PruneColumns::prune));
    if (rel instanceof SetOp || rel instanceof Fence) {
      return rel.mapInputs(PruneColumns::whole);
    }
    boolean passes = !(rel instanceof Project) && !(rel instanceof Aggregate);
    Columns read = Columns.readBy(rel.expressions()).plus(passes ? needed : Columns.NONE);
    Columns all = rel instanceof Join join ? read.plus(join.right().free()) : read;
    return rel.mapInputs(
        input -> {
          Rel pruned = prune(input, all.within(input.columns()));
          // Narrowing a grouped block or a set operation could take a new derived table.
          boolean narrows =
              !(rel instanceof Project)
                  && (input instanceof Filter
                      || input instanceof Join
                      || input instanceof Window
                      || input instanceof CteScan)
                  && !isGrouped(pruned);
          return narrows
              ? Project.narrowing(pruned, Lists.filter(pruned.output(), all::contains))
              : pruned;
        });
  }

  private static boolean isGrouped(Rel rel) {
    return rel instanceof Aggregate || (rel instanceof Filter && isGrouped(rel.input()));
  }

  private static Expr prune(Subquery subquery) {
    Rel plan = subquery.plan();
    boolean onlyExists =
        subquery.kind() == SubqueryKind.EXISTS
            && plan instanceof Project
            && !Rels.hasSubquery(plan);
    return subquery.with(onlyExists ? prune(plan, Columns.NONE) : whole(plan));
  }

  private static Rel withoutUnread(Rel rel, Columns needed) {
    if (rel instanceof Scan) {
      return rel.with(List.of(), List.of(), Lists.filter(rel.output(), needed::contains));
    } else if (rel instanceof Project project) {
      return new Project(rel.input(), read(project.items(), needed));
    } else if (rel instanceof Window window) {
      List<Item> calls = read(window.calls(), needed);
      return calls.isEmpty()
          ? new Project(rel.input(), Item.passing(needed))
          : new Window(rel.input(), calls);
    } else if (rel instanceof SetOp union
        && union.isUnionAll()
        && !needed.isEmpty()
        && !needed.covers(rel.columns())) {
      List<Column> kept = Lists.filter(rel.output(), needed::contains);
      List<Rel> branches =
          Lists.map(
              rel.inputs(),
              branch ->
                  narrowed(
                      branch,
                      Lists.map(
                          kept, column -> branch.output().get(rel.output().indexOf(column)))));
      return Lists.all(rel.inputs(), PruneColumns::isPlainList)
          ? rel.with(branches, List.of(), kept)
          : rel;
    } else if (rel instanceof Aggregate aggregate) {
      List<Item> calls = read(aggregate.calls(), needed);
      boolean keepsOne = calls.isEmpty() && !aggregate.calls().isEmpty();
      return new Aggregate(
          rel.input(),
          Lists.concat(aggregate.keys(), keepsOne ? aggregate.calls().subList(0, 1) : calls),
          aggregate.keys().size(),
          aggregate.groupingSets());
    }
    return rel;
  }

  /** An entry of a select list that holds a subquery is kept, since it may be there to fail. */
  private static boolean isPlainList(Rel branch) {
    return branch instanceof Project && !Rels.hasSubquery(branch);
  }

  private static Rel narrowed(Rel branch, List<Column> columns) {
    return branch instanceof Project project
        ? new Project(branch.input(), read(project.items(), Columns.of(columns)))
        : branch;
  }

  private static List<Item> read(List<Item> items, Columns needed) {
    return Lists.filter(items, item -> needed.contains(item.column()));
  }
}
