package dev.unknot.rule.group;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the few values of an indexed column by jumping from each to the next.
 *
 * <pre>
 * T grouped by k, MAX(x)  =&gt;  (the first k, and again and again the first k after it)
 *                             with (SELECT MAX(x) FROM T WHERE T.k = k)
 * </pre>
 */
public final class SkipScan extends NodeRule {
  public SkipScan() {
    super("skip-scan", "few values", Stance.CAUTIOUS, Trigger.of("distinct", "group"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Context context = place.context();
    if (!context.has(Strategy.SKIPS_BY_RECURSION)
        || !(node instanceof Aggregate groups && groups.isPlainlyGrouped())
        || groups.keys().size() != 1
        || !node.free().isEmpty()
        || Rels.contains(node, Rels::hasSubquery)) {
      return List.of();
    }
    Tables tables = Tables.of(node.input());
    List<Expr> values = tables.resolve(node.expressions());
    List<Expr> calls = values.subList(1, values.size());
    if (tables.size() != 1
        || tables.scans().isEmpty()
        || !(values.get(0) instanceof Column key)
        || !context.types().groupsAsItCompares(key.type())
        || !context.types().isIdentity(key.type())
        || !Columns.readBy(tables.conjuncts()).minus(key.free()).isEmpty()
        || !hasIndex(tables.scans().get(0), key, calls)) {
      return List.of();
    }
    Rel rows = tables.build();
    boolean nullable = !context.nulls().neverNull(rows).contains(key);
    if (nullable && !calls.isEmpty()) {
      return List.of();
    }
    Proofs.requireMovable(node, place);
    Proofs.requireRepeatable(rows, context);
    CteScan found = context.scan(jumps(rows, key, context));
    Column value = found.output().get(0);
    // The recursion ends with a NULL, which stands for that group if there is one.
    List<Expr> real = new ArrayList<>(List.of(Exprs.isNotNull(value)));
    if (nullable) {
      real.add(Existence.of(context.copy(Filter.of(rows, Exprs.isNull(key))), context));
    }
    List<Expr> results = new ArrayList<>(List.of(value));
    for (Expr call : calls) {
      Rel members = Filter.of(rows, Exprs.equal(key, value));
      results.add(
          Subquery.scalar(
              context.copy(new Aggregate(members, List.of(), List.of(context.item(call))))));
    }
    return List.of(
        new Equivalent(
            "skipped",
            new Project(Filter.of(found, Exprs.or(real)), Item.zip(node.output(), results))));
  }

  /** Whether an index starts with the key, and goes on with the column whose extremes are read. */
  private static boolean hasIndex(Scan scan, Column key, List<Expr> calls) {
    return Lists.any(
        Lists.map(scan.table().indexes(), scan::columnsOf),
        index ->
            index.indexOf(key) == 0
                && !scan.uniqueKeys().stream().anyMatch(key.free()::covers)
                && Lists.all(
                    calls,
                    call ->
                        call instanceof Call extreme
                            && extreme.op().isExtreme()
                            && index.indexOf(extreme.operand(0)) == 1));
  }

  private static Cte jumps(Rel rows, Column key, Context context) {
    Rel start = first(Filter.of(rows, Exprs.isNotNull(key)), key, OneRow.INSTANCE, context);
    Cte cte = context.cte("jumps", "", true, start);
    CteScan last = context.scan(cte);
    Column previous = last.output().get(0);
    Rel later = Filter.of(rows, Exprs.compare(key, ">", previous));
    Rel step = first(later, key, Filter.of(last, Exprs.isNotNull(previous)), context);
    context.define(
        cte, new SetOp(SetOp.UNION_ALL, List.of(start, step), List.of(context.twin(key))));
    return cte;
  }

  private static Rel first(Rel rows, Column key, Rel host, Context context) {
    Rel one = new Order(rows, List.of(key), List.of(""), Order.Cut.FIRST);
    Expr value = Subquery.scalar(context.copy(new Project(one, List.of(context.item(key)))));
    return new Project(host, List.of(new Item(context.twin(key), value)));
  }
}
