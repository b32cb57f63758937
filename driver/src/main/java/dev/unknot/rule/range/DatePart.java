package dev.unknot.rule.range;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.sql.Op.Kind;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function of a column of dates or timestamps that loses only its finer parts.
 *
 * @param unit the span of time within which the function is constant
 */
public record DatePart(Column column, Form form, Unit unit) {
  private static final Pattern WORD = Pattern.compile("\\(\\W*(\\p{Alpha}+)");

  private static final Map<String, Unit> FORMATS =
      Map.of(
          "'%Y-%m-%d'", Unit.DAY,
          "'%Y-%m'", Unit.MONTH,
          "'%Y'", Unit.YEAR,
          "'YYYY-MM-DD'", Unit.DAY,
          "'YYYY-MM'", Unit.MONTH,
          "'YYYY'", Unit.YEAR);

  /** What the function gives. */
  enum Form {
    /** The start of the unit. */
    START,
    /** The unit's number within the next larger one. */
    NUMBER,
    /** The seconds since 1970. */
    SECONDS,
    /** The year, month and day in digits, as far as the unit. */
    TEXT,
    /** The same, but with no sign for the years before our era. */
    UNSIGNED_TEXT
  }

  /** A span of time. Anything shorter than a day counts as a day. */
  enum Unit {
    DAY(1),
    WEEK(7),
    MONTH(31),
    QUARTER(92),
    YEAR(366);

    final int mostDays;

    Unit(int mostDays) {
      this.mostDays = mostDays;
    }

    /** A day that comes after the unit which holds the given one. */
    LocalDate after(LocalDate day) {
      return switch (this) {
        case DAY, WEEK -> day.plusDays(mostDays);
        case MONTH -> day.withDayOfMonth(1).plusMonths(1);
        case QUARTER ->
            day.withDayOfMonth(1).plus(3 - (day.getMonthValue() - 1) % 3, ChronoUnit.MONTHS);
        case YEAR -> day.withDayOfYear(1).plusYears(1);
      };
    }
  }

  /**
   * The column by which a value is sorted too, since it is the start of that column's day or other
   * unit; else the value itself. A zone can set a clock back past midnight, and a date of zeros has
   * no day.
   */
  public static Expr sortedBy(Expr value, Context context) {
    DatePart part = of(value, context);
    return part != null
            && part.form == Form.START
            && !context.has(Errors.LENIENT)
            && part.column.type().family() != Family.TIMESTAMP_TZ
        ? part.column
        : value;
  }

  /** Null if the value is no such function. */
  static @Nullable DatePart of(Expr value, Context context) {
    if (!(value instanceof Call call) || call.operands().isEmpty()) {
      return null;
    }
    List<Expr> operands = call.operands();
    List<Expr> columns = Lists.filter(operands, operand -> !(operand instanceof Literal));
    if (columns.size() != 1 || !(columns.get(0) instanceof Column column) || operands.size() > 2) {
      return null;
    }
    String name = call.op().name().toUpperCase(Locale.ROOT);
    int other = operands.size() == 1 ? -1 : 1 - operands.indexOf(column);
    String argument = other < 0 ? "" : ((Literal) operands.get(other)).text();
    if (context.has(Meaning.AFFINITY)) {
      // There the functions read texts and numbers alike, and give texts.
      boolean formats = name.equals("STRFTIME") && other == 0 && argument.contains("%");
      return call.kind() != Kind.FUNCTION
          ? null
          : formats && argument.equals("'%m'")
              ? part(column, Form.NUMBER, Unit.MONTH)
              : part(
                  column,
                  Form.TEXT,
                  name.matches("DATE(TIME)?") && other < 0
                      ? Unit.DAY
                      : formats ? FORMATS.get(argument) : null);
    } else if (!Set.of(Family.DATE, Family.TIMESTAMP, Family.TIMESTAMP_TZ)
            .contains(column.type().family())
        || (call.kind() != Kind.CAST && call.op().builtin() == null)
        || call.op().builtin() == Builtin.STABLE) {
      return null;
    }
    Matcher word = WORD.matcher(other < 0 ? call.op().pieces().get(0) : "(" + argument + "(");
    String field = word.find() ? word.group(1).toUpperCase(Locale.ROOT) : "";
    return switch (name) {
      case "DATE" -> part(column, Form.START, other < 0 ? Unit.DAY : null);
      case "DATE_TRUNC" ->
          part(
              column,
              Form.START,
              other == 1
                  ? null
                  : Set.of("HOUR", "MINUTE", "SECOND").contains(field) ? Unit.DAY : unit(field));
      case "EXTRACT", "DATE_PART" ->
          field.equals("EPOCH")
              ? part(column, Form.SECONDS, Unit.DAY)
              : part(column, Form.NUMBER, unit(field));
      case "UNIX_TIMESTAMP" ->
          part(column, Form.SECONDS, context.has(Errors.LENIENT) ? Unit.DAY : null);
      case "YEAR", "QUARTER", "MONTH", "DAY" -> part(column, Form.NUMBER, unit(name));
      case "DATE_FORMAT" ->
          part(
              column,
              Form.TEXT,
              other == 1 && argument.contains("%") && context.has(Errors.LENIENT)
                  ? FORMATS.get(argument)
                  : null);
      case "TO_CHAR" ->
          part(
              column,
              Form.UNSIGNED_TEXT,
              other == 1 && !argument.contains("%") ? FORMATS.get(argument) : null);
      default -> null;
    };
  }

  private static @Nullable Unit unit(String name) {
    return Arrays.stream(Unit.values())
        .filter(unit -> unit.name().equals(name))
        .findFirst()
        .orElse(null);
  }

  private static @Nullable DatePart part(Column column, Form form, @Nullable Unit unit) {
    return unit == null ? null : new DatePart(column, form, unit);
  }
}
