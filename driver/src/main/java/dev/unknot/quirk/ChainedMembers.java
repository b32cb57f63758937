package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * MariaDB may store a set, read it first, and look up the outer rows by one of its keys. It then
 * misreads another key that a join within the set equates with a further column. So such a set goes
 * into a CASE, where it is asked for each outer row.
 *
 * <p>Evidence: {@code two-keys-from-a-join}.
 */
final class ChainedMembers extends Quirk {
  static final Quirk QUIRK = new ChainedMembers();

  private ChainedMembers() {
    super(Product.MARIADB);
  }

  @Override
  Plan mendRewrite(Plan original, Plan rewrite, Context context) {
    return transform(
        rewrite,
        rel ->
            rel instanceof Filter || rel instanceof Join
                ? rel.mapExpressions(ChainedMembers::unjoined)
                : rel);
  }

  private static Expr unjoined(Expr term) {
    if (Exprs.is(term, Op.Kind.AND)) {
      return Exprs.mapOperands(term, ChainedMembers::unjoined);
    }
    return term instanceof Subquery set && set.kind() != SubqueryKind.SCALAR && isChained(set)
        ? Exprs.when(set, Literal.TRUE, Literal.FALSE)
        : term;
  }

  private static boolean isChained(Subquery set) {
    List<Expr> keys = new ArrayList<>(set.plan().output().subList(0, set.operands().size()));
    List<Expr> joined = new ArrayList<>();
    Map<Expr, Expr> aliases = new HashMap<>();
    // The database drops a set's DISTINCT.
    Rel rows = set.plan();
    for (; rows instanceof Project || rows instanceof Aggregate; rows = rows.input()) {
      addAliases(rows, aliases);
    }
    for (Rel rel : MergedBlocks.from(rows)) {
      if (rel instanceof Project) {
        addAliases(rel, aliases);
      } else if (rel instanceof Filter || rel instanceof Join) {
        for (Expr test : Exprs.conjuncts(rel.expressions())) {
          if (test instanceof Subquery
              || (Exprs.isEquality(test) && Lists.all(test.operands(), Column.class::isInstance))) {
            List<Expr> inner =
                Lists.filter(test.operands(), side -> !side.free().intersects(set.plan().free()));
            (inner.size() < test.operands().size() ? keys : joined).addAll(inner);
          }
        }
      }
    }
    List<Expr> sources = Lists.map(joined, column -> source(column, aliases));
    return keys.size() > 1 && Lists.any(keys, key -> sources.contains(source(key, aliases)));
  }

  private static void addAliases(Rel rel, Map<Expr, Expr> aliases) {
    aliases.putAll(Item.definitions(Item.zip(rel.defined(), rel.expressions())));
  }

  private static Expr source(Expr column, Map<Expr, Expr> aliases) {
    Expr value = aliases.getOrDefault(column, column);
    return value.equals(column) ? column : source(value, aliases);
  }
}
