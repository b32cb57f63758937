package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Node.SubqueryKind;
import org.jspecify.annotations.Nullable;

/**
 * To join the set of IN or EXISTS, PostgreSQL may first make it distinct, and does that in the
 * set's own collation. If the comparison has another that ignores case, a row is then found once
 * for each spelling.
 *
 * <p>Evidence: {@code blind-text-in-a-set-of-two-spellings}.
 */
final class DistinctByOwnCollation extends Quirk {
  static final Quirk QUIRK = new DistinctByOwnCollation();

  private DistinctByOwnCollation() {
    super(Product.POSTGRES);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return contains(
            rewrite,
            rel ->
                Lists.any(
                    Exprs.subqueries(rel.expressions()),
                    set -> set.kind() != SubqueryKind.SCALAR && mixes(set, context.types())))
        ? "the database could repeat a row for each spelling of a text in a set"
        : null;
  }

  private static boolean mixes(Subquery set, Types types) {
    for (int i = 0; i < set.operands().size(); i++) {
      if (areUnlike(set.operands().get(i), set.plan().output().get(i), types)) {
        return true;
      }
    }
    return Rels.contains(
        set.plan(),
        rel ->
            hasCall(
                rel,
                test ->
                    Exprs.isEquality(test)
                        && test.free().intersects(set.plan().free())
                        && areUnlike(test.operand(0), test.operand(1), types)));
  }

  private static boolean areUnlike(Expr one, Expr other, Types types) {
    SqlType left = types.of(one);
    SqlType right = types.of(other);
    return Types.isText(left)
        && Types.isText(right)
        && !one.free().isEmpty()
        && !other.free().isEmpty()
        && !left.collation().equals(right.collation())
        && !(left.equalIsIdentical() && right.equalIsIdentical());
  }
}
