package dev.unknot.rule.range;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value that stays within some days of a column, as it does through casts, truncations, changes
 * of zone and shifts, in any combination.
 *
 * @param least the fewest days by which the value is later than the column
 */
record Drift(Column column, long least, long most) {
  /** The two offsets of a value and of its session are at most this far apart. */
  static final int ZONE_DAYS = 2;

  private static final Pattern AMOUNT =
      Pattern.compile("(?i)\\W*(?:INTERVAL)?[ ']*([-+]?\\d{1,4})[ ']*(\\p{Alpha}+?)S?'?");
  private static final Set<String> TIMES = Set.of("HOUR", "MINUTE", "SECOND");

  /** Null if the value is not known to stay near a column. */
  static @Nullable Drift of(Expr value, Context context) {
    if (value instanceof Column column) {
      return isTime(column.type()) ? new Drift(column, 0, 0) : null;
    }
    if (!(value instanceof Call call)
        || call.operands().isEmpty()
        || context.has(Meaning.AFFINITY)) {
      return null;
    }
    List<Expr> operands = call.operands();
    List<Expr> varying = Lists.filter(operands, operand -> !operand.free().isEmpty());
    Drift inner = varying.size() == 1 ? of(varying.get(0), context) : null;
    if (inner == null) {
      return null;
    }
    boolean first = varying.get(0) == operands.get(0);
    String name = call.op().name().toUpperCase(Locale.ROOT);
    if (name.equals("CONVERT_TZ") && context.has(Errors.LENIENT) && first) {
      return inner.by(-ZONE_DAYS, ZONE_DAYS);
    } else if (!isTime(context.types().of(call))) {
      return null;
    } else if (call.kind() == Kind.CAST || name.equals("DATE") || name.equals("AT TIME ZONE")) {
      return first ? inner.by(-1 - ZONE_DAYS, ZONE_DAYS) : null;
    }
    return switch (name) {
      case "DATE_TRUNC" -> {
        DatePart part =
            DatePart.of(
                Exprs.mapOperands(call, it -> it == varying.get(0) ? inner.column : it), context);
        yield part == null ? null : inner.by(-part.unit().mostDays - 1, 1);
      }
      case "+", "DATE_ADD", "ADDDATE" -> first ? inner.shifted(operands.get(1), 1) : null;
      case "-", "DATE_SUB", "SUBDATE" -> first ? inner.shifted(operands.get(1), -1) : null;
      default -> null;
    };
  }

  /** The value moved by a number of days, and cut to its day. */
  Drift daysLater(long days) {
    return by(days - 1, days + 1);
  }

  static boolean isTime(SqlType type) {
    return Set.of(Family.DATE, Family.TIMESTAMP, Family.TIMESTAMP_TZ).contains(type.family());
  }

  private Drift by(long low, long high) {
    return new Drift(column, least + low, most + high);
  }

  private @Nullable Drift shifted(Expr interval, int sign) {
    Expr amount = interval.operands().isEmpty() ? interval : interval.operands().get(0);
    String unit =
        Exprs.is(interval, Kind.CONSTRUCTOR) ? ((Call) interval).op().pieces().get(1) : "";
    Matcher spelled =
        AMOUNT.matcher(amount instanceof Literal literal ? literal.text() + unit : "");
    if (!spelled.matches()
        || (Exprs.is(interval, Kind.CAST)
            && !((Call) interval).op().name().equalsIgnoreCase("interval"))
        || !(amount == interval || Exprs.is(interval, Kind.CAST) || !unit.isEmpty())) {
      return null;
    }
    long count = sign * Long.parseLong(spelled.group(1));
    String word = spelled.group(2).toUpperCase(Locale.ROOT);
    if (TIMES.contains(word)) {
      long days = Math.abs(count) / 24 + 1;
      return by(-days, days);
    }
    // A month's end is moved to a shorter month's, and a day in a zone is not always 24 hours.
    return switch (word) {
      case "DAY" -> by(count - 1, count + 1);
      case "WEEK" -> by(7 * count - 1, 7 * count + 1);
      case "MONTH" ->
          by(Math.min(28 * count, 31 * count) - 4, Math.max(28 * count, 31 * count) + 4);
      case "YEAR" ->
          by(Math.min(365 * count, 366 * count) - 2, Math.max(365 * count, 366 * count) + 2);
      default -> null;
    };
  }
}
