package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where MySQL looks for a value or NULL in a derived UNION, as IN does, it uses the key that
 * removes the duplicates, and misses the NULL. DISTINCT over UNION ALL has no such key.
 *
 * <p>Evidence: {@code null-in-a-derived-union}, and the cases after it.
 */
final class NullsMissedInUnions extends Quirk {
  static final Quirk QUIRK = new NullsMissedInUnions();

  private NullsMissedInUnions() {
    super(Product.MYSQL);
  }

  /** A rewrite would find the NULL that the original misses. */
  @Override
  @Nullable String hazard(Rel rel, Context context) {
    // An IN that is a conjunct of its own cannot tell FALSE from UNKNOWN.
    List<Expr> values =
        rel instanceof Filter || rel instanceof Join
            ? Lists.filter(
                Exprs.conjuncts(rel.expressions()),
                test -> !(test instanceof Subquery in && in.kind() == SubqueryKind.ANY))
            : rel.expressions();
    boolean inSet =
        Lists.any(
            Exprs.subqueries(values),
            set ->
                !set.operands().isEmpty()
                    && Lists.any(tablesOf(set.plan()), table -> readsKey(table, context)));
    return inSet || (looksUpNull(rel) && readsKey(rel, context))
        ? "the database may miss a NULL in a UNION that it reads as a table"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (contains(original, rel -> hazard(rel, context) != null)) {
      return finished;
    }
    Plan sets = transformSubqueries(finished, subquery -> keyless(subquery, context));
    return transform(sets, rel -> looksUpNull(rel) ? keyless(rel, context) : rel);
  }

  /** A union that is the set itself is no table. */
  private static List<Rel> tablesOf(Rel set) {
    return set instanceof SetOp ? set.inputs() : List.of(set);
  }

  private static boolean looksUpNull(Rel rel) {
    return (rel instanceof Filter || rel instanceof Join)
        && Exprs.contains(rel.expressions(), NullsMissedInUnions::isValueOrNull);
  }

  private static boolean isValueOrNull(Expr test) {
    return Exprs.is(test, Op.Kind.OR)
        && Exprs.contains(test, Exprs::equates)
        && Exprs.contains(test, arm -> Exprs.is(arm, Op.Kind.IS_NULL) && !arm.free().isEmpty());
  }

  /** Whether it is such a union, or reads one as a derived table, a CTE or a view. */
  private static boolean readsKey(Rel rel, Context context) {
    Rel definition =
        rel instanceof CteScan scan
            ? scan.cte().definition()
            : rel instanceof Scan scan ? scan.source().view() : null;
    return hasNullInKey(rel, context)
        || (definition != null && readsKey(definition, context))
        || Lists.any(rel.inputs(), input -> readsKey(input, context));
  }

  private static Subquery keyless(Subquery subquery, Context context) {
    Rel members = subquery.plan();
    if (subquery.operands().isEmpty()) {
      return subquery;
    } else if (hasNullInKey(members, context)) {
      // IN does not mind duplicates.
      members = new SetOp(SetOp.UNION_ALL, members.inputs(), members.output());
    }
    Rel mended = keyless(members, context);
    return mended == subquery.plan() ? subquery : subquery.with(mended);
  }

  private static Rel keyless(Rel tree, Context context) {
    if (tree instanceof CteScan && readsKey(tree, context)) {
      throw new Declined("the database could miss a NULL in a CTE with UNION");
    }
    Rel rel = tree.mapInputs(input -> keyless(input, context));
    if (!hasNullInKey(rel, context)) {
      return rel;
    }
    List<Column> all = Lists.map(rel.output(), context::twin);
    return new Aggregate(
        new SetOp(SetOp.UNION_ALL, rel.inputs(), all), Item.zip(rel.output(), all), List.of());
  }

  private static boolean hasNullInKey(Rel rel, Context context) {
    return rel instanceof SetOp set
        && set.isUnion()
        && !set.isUnionAll()
        && !context.nulls().neverNull(set).covers(set.columns());
  }
}
