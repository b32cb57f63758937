package dev.unknot.rule.range;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.rule.Comparison;
import dev.unknot.rule.Place;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A test of how far a time lies from a fixed one, read as a comparison of the two.
 *
 * @param drift the value that is compared, with the distance taken off
 */
record Distance(Drift drift, Comparison test) {
  private static final Pattern UNIT = Pattern.compile("\\(\\W*(\\p{Alpha}+)");
  private static final Map<String, Integer> IN_A_DAY =
      Map.of("DAY", 1, "HOUR", 24, "MINUTE", 24 * 60, "SECOND", 24 * 60 * 60);
  private static final int MOST_DAYS = 9999;

  /** Null if the value is no difference of times, and is not known to stay near a column. */
  static @Nullable Distance of(Call value, Comparison test, Context context) {
    String name = value.op().name();
    List<Expr> operands = value.operands();
    Long count = Literal.integer(test.bound());
    boolean subtracts = value.kind() == Kind.ARITHMETIC && name.equals("-");
    if (!context.has(Errors.LENIENT)) {
      if (subtracts
          && Lists.all(operands, side -> context.types().of(side).family() == Family.DATE)) {
        return between(operands.get(0), operands.get(1), count, test, context);
      }
    } else if (name.equals("DATEDIFF")) {
      return between(operands.get(0), operands.get(1), count, test, context);
    } else if (subtracts && Lists.all(operands, Distance::isDayNumber)) {
      return between(
          operands.get(0).operands().get(0),
          operands.get(1).operands().get(0),
          count,
          test,
          context);
    } else if (isDayNumber(value) && isDayNumber(test.bound())) {
      return between(operands.get(0), test.bound().operands().get(0), 0L, test, context);
    } else if (name.equals("TIMESTAMPDIFF") && operands.size() == 2 && count != null) {
      Matcher unit = UNIT.matcher(value.op().pieces().get(0));
      Integer perDay = unit.find() ? IN_A_DAY.get(unit.group(1).toUpperCase(Locale.ROOT)) : null;
      return perDay == null
          ? null
          : between(operands.get(1), operands.get(0), count / perDay, test, context);
    }
    Drift drift = Drift.of(value, context);
    return drift == null ? null : new Distance(drift, test);
  }

  private static boolean isDayNumber(Expr value) {
    return value instanceof Call call
        && call.op().name().equals("TO_DAYS")
        && call.operands().size() == 1;
  }

  /** For {@code later - earlier} in days, give or take one. */
  private static @Nullable Distance between(
      Expr later, Expr earlier, @Nullable Long days, Comparison test, Context context) {
    boolean varies = !later.free().isEmpty();
    Drift drift = Drift.of(varies ? later : earlier, context);
    Expr fixed = varies ? earlier : later;
    if (days == null
        || Math.abs(days) > MOST_DAYS
        || drift == null
        || !fixed.free().isEmpty()
        || Place.isRandom(fixed)) {
      return null;
    }
    String symbol = varies ? test.symbol() : Exprs.mirrored(test.symbol());
    return new Distance(
        drift.daysLater(varies ? -days : days), new Comparison(test.value(), symbol, fixed));
  }
}
