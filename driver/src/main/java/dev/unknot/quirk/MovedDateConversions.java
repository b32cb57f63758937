package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Sources;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import java.util.HashSet;
import java.util.List;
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
  private static final Set<String> GIVING_TIME =
      Set.of(
          ("CONVERT_TZ FROM_UNIXTIME FROM_DAYS LAST_DAY MAKEDATE MAKETIME SEC_TO_TIME STR_TO_DATE"
                  + " TIMEDIFF DATE_FORMAT NOW CURDATE")
              .split(" "));
  private static final Set<String> SHIFTING =
      Set.of("+ - DATE_ADD DATE_SUB ADDDATE SUBDATE ADDTIME SUBTIME".split(" "));
  private static final Set<String> PICKING =
      Set.of("COALESCE IFNULL IF GREATEST LEAST MIN MAX".split(" "));

  private MovedDateConversions() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    Places before = new Census(original, context).take();
    return before.equals(new Census(rewrite, context).take())
        ? null
        : "a bad date would be converted in another way if it were moved";
  }

  private record Places(int inSubqueries, int elsewhere) {}

  /** Counts the conversions of a plan that define a column or tie a subquery to its row. */
  private static final class Census {
    private final Plan plan;
    private final Sources sources;
    private final Types types;
    private final Set<Rel> outermost = new HashSet<>();
    private int inSubqueries;
    private int elsewhere;

    Census(Plan plan, Context context) {
      this.plan = plan;
      this.sources = context.sources(plan);
      this.types = context.types();
    }

    Places take() {
      for (Rel rel = plan.root(); rel.inputs().size() == 1; rel = rel.input()) {
        if (!(rel instanceof Window)) {
          outermost.add(rel);
        }
      }
      plan.trees().forEach(tree -> count(tree, false));
      return new Places(inSubqueries, elsewhere);
    }

    private void count(Rel rel, boolean nested) {
      boolean tests = rel instanceof Filter || rel instanceof Join;
      for (Expr value : outermost.contains(rel) ? List.<Expr>of() : rel.expressions()) {
        if ((!tests || value.free().intersects(rel.free()))
            && Exprs.contains(value, this::converts)) {
          inSubqueries += nested ? 1 : 0;
          elsewhere += nested ? 0 : 1;
        }
      }
      rel.inputs().forEach(input -> count(input, nested));
      Exprs.subqueries(rel.expressions()).forEach(subquery -> count(subquery.plan(), true));
    }

    private boolean converts(Expr value) {
      if (!(value instanceof Call call) || call.operands().isEmpty() || call.free().isEmpty()) {
        return false;
      } else if (call.op().name().equals("FROM_UNIXTIME")) {
        // A subquery spells the fraction of an inexact number with 19 digits.
        SqlType from = types.of(call.operand(0));
        return call.operands().size() == 1
            && !from.equals(SqlType.UNKNOWN)
            && !Types.isExactNumber(from);
      }
      return TO_TIME.contains(call.op().nameOrTarget()) && !isTime(call.operand(0));
    }

    private boolean isTime(Expr operand) {
      return Lists.all(
          sources.reach(operand, this::origins),
          value -> !origins(value).isEmpty() || givesTime(value));
    }

    /** The values that must be times for this one to be. */
    private List<? extends Expr> origins(Expr value) {
      if (givesTime(value)) {
        return List.of();
      }
      return value instanceof Call call && SHIFTING.contains(call.op().name())
          ? call.operands().stream().limit(1).toList()
          : Exprs.pickedOrReturned(value, PICKING);
    }

    private boolean givesTime(Expr value) {
      return Types.isTemporal(types.of(value))
          || (value instanceof Call call
              ? TO_TIME.contains(call.op().nameOrTarget())
                  || GIVING_TIME.contains(call.op().nameOrTarget())
              : value instanceof Literal || value instanceof Marker);
    }
  }
}
