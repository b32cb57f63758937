package dev.unknot.rule.page;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Tables;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A page that puts some kinds of row first, which no index does. Each kind has its own first rows.
 *
 * <pre>
 * page of T by CASE WHEN p THEN 0 ELSE 1 END, k
 *   =&gt;  page of (T join the keys of (first of T where p by k UNION ALL the same of the others))
 * </pre>
 */
final class SortClasses {
  private static final int MOST_CLASSES = 5;

  private SortClasses() {}

  /** Null if it is no such page. */
  static @Nullable Rel of(Page page) {
    Context context = page.context();
    Tables tables = page.tables();
    List<Expr> later = page.keys().subList(1, page.keys().size());
    List<Expr> classes = classes(page.keys().get(0), tables, context);
    if (classes.isEmpty()
        || later.isEmpty()
        || !Proofs.isIndexed(later.get(0), tables.inner())
        || Lists.any(page.keys(), context.failures()::canFail)
        || !Lists.all(tables.all(), Scan.class::isInstance)) {
      return null;
    }
    Rel rows = tables.build();
    Order.Cut cut = page.cutFromStart();
    if (cut == null || Rels.contains(rows, Rels::hasSubquery) || context.failures().canFail(rows)) {
      return null;
    }
    List<String> directions = page.order().directions().subList(1, page.keys().size());
    for (Scan scan : tables.scans()) {
      List<Column> key = Tables.keyOf(scan, context);
      if (key != null
          && Lists.all(key, Proofs::survivesUnion)
          && context.keys().isUnique(rows, Columns.of(key))
          && Proofs.isRepeatable(rows, context)) {
        List<Rel> branches =
            Lists.map(
                classes,
                test -> {
                  Rel first = new Order(Filter.of(rows, test), later, directions, cut);
                  return context.copy(new Fence(new Project(first, Lists.map(key, context::item))));
                });
        Rel keys =
            new SetOp(
                SetOp.UNION_ALL, branches, Lists.map(branches.get(0).output(), context::twin));
        return page.over(tables.ledBy(keys).and(Proofs.equalities(key, keys.output())), true);
      }
    }
    return null;
  }

  /** Conditions of which each row meets exactly one, and under which the key has one value. */
  private static List<Expr> classes(Expr key, Tables tables, Context context) {
    List<Expr> tests = new ArrayList<>();
    List<Expr> operands = key.operands();
    if (Types.isComparison(key)) {
      tests.addAll(List.of(key, Exprs.not(key)));
    } else if (Exprs.is(key, Kind.CASE) || Exprs.is(key, Kind.SIMPLE_CASE)) {
      List<Expr> results = Exprs.results(key);
      List<Long> numbers = results.stream().map(Literal::integer).filter(Objects::nonNull).toList();
      if (numbers.size() == results.size()) {
        numbers.stream().distinct().forEach(number -> tests.add(giving(key, number)));
      }
    }
    if (tests.isEmpty()
        || tests.size() > MOST_CLASSES
        || context.types().isMisreadInLists(key)
        || Lists.any(
            key.free(),
            column ->
                column.type().family() == Family.UNKNOWN || Types.isPlaceBound(column.type()))) {
      return List.of();
    }
    boolean complete =
        Types.isComparison(key)
            ? Exprs.is(key, Kind.IS_NULL)
                || Exprs.is(key, Kind.IS_NOT_NULL)
                || Lists.all(
                    operands,
                    side ->
                        (side instanceof Literal && !side.equals(Literal.NULL))
                            || context.nulls().neverNull(tables.build()).contains(side))
            : operands.size() % 2 == (Exprs.is(key, Kind.CASE) ? 1 : 0);
    return complete ? tests : Lists.concat(tests, List.of(Exprs.isNull(key)));
  }

  /** With the WHEN that alone gives the number, which an index may find. */
  private static Expr giving(Expr key, long number) {
    Expr exact = Exprs.equal(key, Literal.of(number));
    List<Expr> operands = key.operands();
    List<Expr> results = Exprs.results(key);
    List<Expr> same =
        Lists.filter(results, result -> Objects.equals(Literal.integer(result), number));
    int arm = same.size() == 1 && Exprs.is(key, Kind.CASE) ? 2 * results.indexOf(same.get(0)) : -1;
    return arm < 0 || arm == operands.size() - 1
        ? exact
        : Exprs.and(List.of(operands.get(arm), exact));
  }
}
