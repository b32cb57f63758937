package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Product;
import dev.unknot.plan.BoundValues;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * MySQL converts some values in one way if they are a column, be it a derived table's, and in
 * another if they are computed in place. A FLOAT is spelt with 6 digits or 17, a BINARY gets one
 * tag or another in JSON, and a time converts what it is compared with, or is converted. So the
 * value of a subquery, an aggregate or a derived table may not be converted, since a rewrite would
 * move it.
 *
 * <p>Evidence: {@code float-in-a-text}, and the cases after it.
 */
final class ConvertedColumns extends Quirk {
  static final Quirk QUIRK = new ConvertedColumns();

  private static final Set<String> PICKING =
      Set.of("COALESCE", "IFNULL", "NULLIF", "IF", "GREATEST", "LEAST", "MIN", "MAX");
  private static final Set<String> NUMERIC =
      Set.of(
          "COUNT SUM AVG ABS SIGN ROUND TRUNCATE FLOOR CEIL CEILING MOD POWER POW SQRT EXP LN LOG"
              .split(" "));

  private ConvertedColumns() {
    super(Product.MYSQL);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (new Conversions(original, context).exist() || new Conversions(finished, context).exist()) {
      throw new Declined(
          "a computed value is converted, and would be in another way if it were moved");
    }
    return finished;
  }

  private static final class Conversions {
    private final Plan plan;
    private final Context context;
    private final Types types;

    Conversions(Plan plan, Context context) {
      this.plan = plan;
      this.context = context;
      this.types = context.types();
    }

    boolean exist() {
      return contains(plan, rel -> Exprs.contains(rel.expressions(), this::converts));
    }

    private boolean converts(Expr value) {
      return value instanceof Call call
          && Lists.any(
              call.operands(),
              operand ->
                  mayBe(
                          operand,
                          type ->
                              converts(call, type)
                                  || ForeignOperands.isForeign(call, operand, type, types))
                      && Exprs.contains(operand, Conversions::mayMove));
    }

    private boolean converts(Call call, SqlType type) {
      return switch (type.family()) {
        case FLOAT -> type.name().startsWith("float") && !takesNumbers(call);
        case BINARY -> call.op().promises(Promise.EMBEDS);
        case TIME ->
            comparesValues(call)
                && Lists.any(call.operands(), other -> types.of(other).family() != Family.TIME);
        case DATE, TIMESTAMP, TIMESTAMP_TZ ->
            comparesValues(call) && Lists.any(call.operands(), this::isNumber);
        default -> false;
      };
    }

    private static boolean comparesValues(Call call) {
      return Types.isComparison(call) && call.operands().size() > 1;
    }

    /** Whether the value, or one that it is picked from, has such a type. */
    private boolean mayBe(Expr value, Predicate<SqlType> test) {
      return isTyped(value)
          ? test.test(types.of(value))
          : Lists.any(
              context.sources(plan).reach(value, this::origins),
              origin -> isTyped(origin) && test.test(types.of(origin)));
    }

    /** Some are not, such as the COALESCE of a FLOAT and 0. */
    private boolean isTyped(Expr value) {
      SqlType type = types.of(value);
      return type.family() != Family.UNKNOWN || !type.name().isEmpty();
    }

    private List<? extends Expr> origins(Expr value) {
      if (isTyped(value)) {
        return List.of();
      }
      return value instanceof Subquery subquery
          ? subquery.plan().output()
          : Exprs.picked(value, PICKING);
    }

    private static boolean mayMove(Expr value) {
      return value instanceof Subquery
          || (value instanceof Column column && column.origin() == null);
    }

    private boolean takesNumbers(Call call) {
      if (!Exprs.picked(call, PICKING).isEmpty()) {
        return Lists.all(
            Exprs.picked(call, PICKING),
            arm -> arm.equals(Literal.NULL) || mayBe(arm, Types::isNumber));
      }
      return switch (call.kind()) {
        case LIKE -> false;
        case CAST -> Types.isNumber(types.of(call));
        case FUNCTION, KEYWORD_FUNCTION, OPERATOR -> NUMERIC.contains(call.op().name());
        default -> true;
      };
    }

    private boolean isNumber(Expr value) {
      return value instanceof Marker marker
          ? context.assumptions().kind(marker) == BoundValues.Kind.INTEGER
          : Types.isNumber(types.of(value));
    }
  }
}
