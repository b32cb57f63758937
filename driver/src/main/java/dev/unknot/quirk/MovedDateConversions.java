package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Op;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A text or a number that is no valid date is NULL once converted to one. But MariaDB makes a zero
 * date of it within a subquery or a comparison, and both it and MySQL compare it otherwise once a
 * derived table has stored it. So such a conversion may not enter or leave either.
 *
 * <p>Evidence: {@code bad-date-of-a-subquery}, and the cases after it.
 */
final class MovedDateConversions extends Quirk {
  static final Quirk QUIRK = new MovedDateConversions();

  private static final Set<String> TO_TIME = Set.of("DATE", "TIME", "DATETIME", "TIMESTAMP");

  private MovedDateConversions() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return Places.of(original, context.types()).equals(Places.of(rewrite, context.types()))
        ? null
        : "a bad date would be converted in another way if it were moved";
  }

  /** How many such conversions define a column or tie a subquery to its row. */
  private record Places(int inSubqueries, int inTables) {
    static Places of(Plan plan, Types types) {
      Set<Rel> outermost = new HashSet<>();
      for (Rel rel = plan.root(); rel.inputs().size() == 1; rel = rel.input()) {
        if (!(rel instanceof Window)) {
          outermost.add(rel);
        }
      }
      int nested = 0;
      int all = 0;
      for (Rel tree : plan.trees()) {
        nested += inSubqueriesOf(tree, types);
        all += within(tree, outermost, types);
      }
      return new Places(nested, all - nested);
    }

    private static int inSubqueriesOf(Rel rel, Types types) {
      return rel.inputs().stream().mapToInt(input -> inSubqueriesOf(input, types)).sum()
          + Exprs.subqueries(rel.expressions()).stream()
              .mapToInt(subquery -> within(subquery.plan(), Set.of(), types))
              .sum();
    }

    private static int within(Rel rel, Set<Rel> skipped, Types types) {
      boolean tests = rel instanceof Filter || rel instanceof Join;
      long own =
          skipped.contains(rel)
              ? 0
              : rel.expressions().stream()
                  .filter(value -> !tests || value.free().intersects(rel.free()))
                  .filter(value -> Exprs.contains(value, part -> converts(part, types)))
                  .count();
      return (int) own
          + rel.children().stream().mapToInt(child -> within(child, skipped, types)).sum();
    }
  }

  private static boolean converts(Expr value, Types types) {
    if (!(value instanceof Call call) || call.operands().isEmpty() || call.free().isEmpty()) {
      return false;
    }
    SqlType from = types.of(call.operand(0));
    if (call.op().name().equals("FROM_UNIXTIME")) {
      // A subquery spells the fraction of an inexact number with 19 digits.
      return call.operands().size() == 1 && (Types.isText(from) || from.family() == Family.FLOAT);
    }
    String target = call.kind() == Op.Kind.CAST ? call.op().castTarget() : call.op().name();
    return (Types.isText(from) || Types.isNumber(from)) && TO_TIME.contains(target);
  }
}
