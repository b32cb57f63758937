package dev.unknot.rule.combine;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Use;
import dev.unknot.plan.Window;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Pass;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Merges aggregates for databases that compute a CTE again for each reader. The merged row is
 * joined in below the lowest scalar subquery that needs it, and carried up to the others.
 */
final class JoinMergedRow {
  private final Pass pass;
  private final Context context;
  private final @Nullable Rel root;

  JoinMergedRow(Pass pass, @Nullable Rel root) {
    this.pass = pass;
    this.context = pass.context();
    this.root = root;
  }

  Rel apply(Rel top) {
    List<Rel> spine = new ArrayList<>();
    Rel bottom = top;
    while (carriesUp(bottom) || (spine.isEmpty() && bottom instanceof Aggregate)) {
      spine.add(bottom);
      bottom = bottom.input();
    }
    if (spine.isEmpty()) {
      return MergeTables.branches(top, pass).mapChildren(this::apply);
    }
    Map<Subquery, Expr> values = new IdentityHashMap<>();
    List<Rel> rows = merge(spine, values);
    Columns merged = Columns.readBy(values.values()).within(Columns.of(outputs(rows)));
    Rel rel = apply(bottom);
    int lowest = lowestReader(spine, values);
    for (int i = spine.size() - 1; i >= 0; i--) {
      if (i == lowest) {
        for (Rel row : rows) {
          rel = Join.cross(stored(row.mapChildren(this::apply)), rel);
        }
      }
      rel =
          rebuild(
              spine.get(i),
              rel,
              values,
              i <= lowest ? readAbove(spine.subList(0, i), values, merged) : Columns.NONE);
    }
    return MergeTables.leaves(Project.narrowing(rel, top.output()), pass);
  }

  /** Whether a column can be carried from the node's first input to its output. */
  private static boolean carriesUp(Rel rel) {
    return rel instanceof Project
        || rel instanceof Filter
        || rel instanceof Window
        || rel instanceof Order
        || (rel instanceof Aggregate aggregate && aggregate.isPlainlyGrouped())
        || (rel instanceof Join join && join.kind() != Join.Kind.FULL);
  }

  private static List<Column> outputs(List<Rel> rows) {
    List<Column> columns = new ArrayList<>();
    rows.forEach(row -> columns.addAll(row.output()));
    return columns;
  }

  /** Returns the merged rows, and records the value that replaces each member. */
  private List<Rel> merge(List<Rel> spine, Map<Subquery, Expr> values) {
    Map<Aggregate, Subquery> subqueries = new IdentityHashMap<>();
    Map<Aggregate, Expr> scalars = new IdentityHashMap<>();
    List<Candidate> candidates = new ArrayList<>();
    for (Rel node : spine) {
      for (Use use : Use.in(node.expressions(), false)) {
        Subquery subquery = use.subquery();
        AggregateQuery query =
            subquery.kind() == SubqueryKind.SCALAR && !subquery.isCorrelated()
                ? AggregateQuery.of(subquery.plan())
                : null;
        // Beside an aggregate or a window, a quotient of columns would be stored, and so rounded.
        boolean rounded =
            context.types().hasHiddenDigits(subquery)
                && Lists.any(
                    spine.subList(spine.indexOf(node), spine.size()),
                    below -> below instanceof Aggregate || below instanceof Window)
                && !(node instanceof Aggregate);
        if (query != null
            && !rounded
            && !subqueries.containsKey(query.aggregate())
            && Lists.all(
                query.aggregate().output(),
                column ->
                    column.type().family() != SqlType.Family.UNKNOWN
                        || !Lists.any(spine, Aggregate.class::isInstance))
            && Candidate.qualifies(
                query.aggregate(), node == root && Candidate.isCertain(use, node, context), pass)) {
          try {
            scalars.put(query.aggregate(), query.scalar(context));
            subqueries.put(query.aggregate(), subquery);
            candidates.add(new Candidate(query.aggregate(), use.lazy()));
          } catch (Declined declined) {
            pass.note(declined.getMessage());
          }
        }
      }
    }
    List<Rel> rows = new ArrayList<>();
    for (Merger.Group group :
        spine.get(0).free().isEmpty() ? Merger.merge(candidates, pass) : List.<Merger.Group>of()) {
      rows.add(group.plan());
      for (Aggregate member : group.members()) {
        values.put(
            Objects.requireNonNull(subqueries.get(member)),
            Exprs.substitute(Objects.requireNonNull(scalars.get(member)), group.columns()));
      }
    }
    return rows;
  }

  private static int lowestReader(List<Rel> spine, Map<Subquery, Expr> values) {
    int lowest = spine.size() - 1;
    while (lowest >= 0
        && !Lists.any(Exprs.subqueries(spine.get(lowest).expressions()), values::containsKey)) {
      lowest--;
    }
    // A join above a sort would lose its order.
    while (lowest >= 0
        && lowest + 1 < spine.size()
        && (spine.get(lowest + 1) instanceof Order || spine.get(lowest + 1) instanceof Project)) {
      lowest++;
    }
    return lowest;
  }

  private static Columns readAbove(List<Rel> nodes, Map<Subquery, Expr> values, Columns merged) {
    List<Expr> read = new ArrayList<>();
    nodes.forEach(
        node ->
            Exprs.subqueries(node.expressions())
                .forEach(subquery -> read.add(values.getOrDefault(subquery, Literal.NULL))));
    return Columns.readBy(read).within(merged);
  }

  private Rel rebuild(Rel node, Rel input, Map<Subquery, Expr> values, Columns carried) {
    List<Expr> expressions =
        Lists.map(
            node.expressions(),
            expression ->
                Exprs.mapSubqueries(
                    expression,
                    subquery -> {
                      Expr value = values.get(subquery);
                      return value == null ? subquery.with(apply(subquery.plan())) : value;
                    }));
    if (node instanceof Join join) {
      return join.with(input, apply(join.right()), expressions);
    }
    Rel rebuilt = node.with(List.of(input), expressions, node.defined());
    if (rebuilt instanceof Project project) {
      return new Project(input, Lists.concat(project.items(), Item.passing(carried)));
    } else if (rebuilt instanceof Aggregate aggregate && !carried.isEmpty()) {
      return new Aggregate(
          input, Lists.concat(aggregate.keys(), Item.passing(carried)), aggregate.calls());
    }
    return rebuilt;
  }

  /** Keeps a database that would pass join conditions into the row from computing it repeatedly. */
  private Rel stored(Rel row) {
    return context.has(Strategy.INDEXES_DERIVED_TABLES)
        ? row
        : new Order(row, List.of(), List.of(), Order.Cut.ALL);
  }
}
