package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The types of the usual operations on dates and timestamps, and which of them cannot fail. As with
 * a 64-bit sum, an overflow is disregarded: a literal shifts no real date beyond the year 200,000.
 */
final class Dates {
  private static final Set<String> UNITS =
      Set.of("YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND");
  private static final Set<String> WHOLE_DAYS = Set.of("YEAR", "QUARTER", "MONTH", "WEEK", "DAY");
  private static final Set<String> FIELDS = Set.of("DOW", "ISODOW", "DOY", "ISOYEAR", "EPOCH");
  private static final Set<String> TIMESTAMP_NAMES =
      Set.of("TIMESTAMP", "TIMESTAMP WITHOUT TIME ZONE");
  private static final Pattern SHORT_INTERVAL =
      Pattern.compile("(?:INTERVAL )?'[-+]?\\d{1,5}(?!\\d)[^']{0,30}'.*");
  private static final Pattern WORD = Pattern.compile("(\\p{Alpha}+)[^\\p{Alpha}]*$");
  private static final SqlType DATE = computed(Family.DATE, -1, true);

  private final Dialect dialect;
  private final Types types;

  Dates(Dialect dialect, Types types) {
    this.dialect = dialect;
    this.types = types;
  }

  /** Whether it is an operation of this kind that no value makes fail. */
  boolean cannotFail(Call call) {
    if (typeOf(call) == null) {
      return false;
    }
    boolean shifts = call.kind() == Kind.ARITHMETIC || call.op().name().equals("DATEADD");
    return !shifts
        || dialect.has(Errors.LENIENT)
        || Lists.any(
            call.operands(),
            operand ->
                isInterval(operand)
                    || (Literal.integer(operand) != null && Types.bits(types.of(operand)) <= 17));
  }

  /** Null unless it is an operation of this kind. */
  @Nullable SqlType typeOf(Call call) {
    if (call.kind() == Kind.FUNCTION) {
      Builtin builtin = call.op().builtin();
      return builtin == null || builtin.equals(Builtin.STABLE) || call.operands().isEmpty()
          ? null
          : function(call);
    } else if (call.kind() == Kind.CAST) {
      String name = call.op().name().toUpperCase(Locale.ROOT);
      boolean local =
          dialect.has(Meaning.DAY_ARITHMETIC)
              ? TIMESTAMP_NAMES.contains(name)
              : name.equals("DATETIME");
      return local && isTime(types.of(call.operand(0)))
          ? computed(Family.TIMESTAMP, 0, true)
          : null;
    }
    String symbol = call.op().name();
    if (symbol.equals("AT TIME ZONE")
        && dialect.has(Meaning.DATES_WIDEN)
        && isLiteral(call.operand(1))) {
      // A zone that does not exist fails for every row alike.
      Family from = types.of(call.operand(0)).family();
      return from == Family.TIMESTAMP
          ? computed(Family.TIMESTAMP_TZ, -1, true)
          : from == Family.TIMESTAMP_TZ ? computed(Family.TIMESTAMP, -1, true) : null;
    }
    return call.kind() == Kind.ARITHMETIC && (symbol.equals("+") || symbol.equals("-"))
        ? shifted(types.of(call.operand(0)), symbol, call.operand(1))
        : null;
  }

  private @Nullable SqlType function(Call call) {
    String name = call.op().name();
    List<Expr> operands = call.operands();
    SqlType first = types.of(operands.get(0));
    SqlType last = types.of(operands.get(operands.size() - 1));
    if (dialect.has(Meaning.AFFINITY)) {
      return switch (name) {
        case "DATE", "TIME", "DATETIME", "STRFTIME" ->
            SqlType.computed(Family.TEXT, -1, -1, "binary", true);
        default -> null;
      };
    }
    boolean widens = dialect.has(Meaning.DATES_WIDEN);
    return switch (name) {
      case "DATE", "LAST_DAY" -> isTime(first) ? DATE : null;
      case "DATE_ADD", "ADDDATE", "DATE_SUB", "SUBDATE" ->
          operands.size() == 2 && Exprs.is(operands.get(1), Kind.CONSTRUCTOR)
              ? shifted(first, "+", operands.get(1))
              : null;
      case "DATEADD" ->
          dialect.has(Meaning.DAY_ARITHMETIC)
                  && isTime(last)
                  && last.family() != Family.DATE
                  && operands.size() == 2
                  && UNITS.contains(unit(call))
              ? like(last)
              : null;
      case "DATE_TRUNC" -> {
        boolean known =
            dialect.has(Meaning.DAY_ARITHMETIC) && isTime(last) && UNITS.contains(unit(call));
        yield !known
            ? null
            : widens && last.family() == Family.DATE
                ? computed(Family.TIMESTAMP_TZ, -1, true)
                : like(last);
      }
      case "DATE_PART" ->
          widens && isTime(last) && (UNITS.contains(unit(call)) || FIELDS.contains(unit(call)))
              ? computed(Family.FLOAT, -1, false)
              : null;
      case "TO_CHAR" ->
          widens && isTime(first) && isLiteral(operands.get(operands.size() - 1))
              ? new SqlType(Family.TEXT, "text", -1, -1, "default", true)
              : null;
      default -> null;
    };
  }

  private @Nullable SqlType shifted(SqlType time, String symbol, Expr amount) {
    if (!isTime(time)) {
      return null;
    } else if (amount instanceof Call interval
        && interval.kind() == Kind.CONSTRUCTOR
        && dialect.has(Errors.LENIENT)) {
      String unit = lastWord(interval.op().pieces().get(1));
      return !UNITS.contains(unit) || !isWhole(interval.operand(0))
          ? null
          : time.family() == Family.DATE && WHOLE_DAYS.contains(unit)
              ? DATE
              : computed(Family.TIMESTAMP, Math.max(0, time.precision()), true);
    } else if (!dialect.has(Meaning.DAY_ARITHMETIC)) {
      return null;
    } else if (time.family() != Family.DATE) {
      return isInterval(amount) ? like(time) : null;
    }
    Family family = types.of(amount).family();
    if (family == Family.INTEGER) {
      return DATE;
    } else if (!dialect.has(Meaning.DATES_WIDEN)) {
      return amount instanceof Literal literal
              && isInterval(amount)
              && WHOLE_DAYS.contains(lastWord(literal.text()))
          ? DATE
          : null;
    }
    return isInterval(amount)
        ? computed(Family.TIMESTAMP, -1, true)
        : family == Family.DATE && symbol.equals("-") ? TypeInference.integer(32, 32, false) : null;
  }

  private boolean isWhole(Expr amount) {
    return types.of(amount).family() == Family.INTEGER
        || (amount instanceof Literal literal && literal.text().matches("'\\d{1,5}'"));
  }

  private static boolean isInterval(Expr value) {
    boolean cast =
        value instanceof Call call
            && call.kind() == Kind.CAST
            && call.op().name().equalsIgnoreCase("interval");
    return (cast ? value.operands().get(0) : value) instanceof Literal literal
        && (cast || literal.text().startsWith("INTERVAL "))
        && SHORT_INTERVAL.matcher(literal.text()).matches();
  }

  /** The unit that a call starts with, bare or in quotes; empty if it is computed. */
  private static String unit(Call call) {
    String opening = call.op().pieces().get(0);
    if (!opening.endsWith("(")) {
      return lastWord(opening);
    }
    return uncast(call.operand(0)) instanceof Literal literal
        ? literal.text().replace("'", "").toUpperCase(Locale.ROOT)
        : "";
  }

  private static boolean isLiteral(Expr value) {
    return uncast(value) instanceof Literal;
  }

  private static Expr uncast(Expr value) {
    return Exprs.is(value, Kind.CAST) ? value.operands().get(0) : value;
  }

  private static String lastWord(String text) {
    Matcher word = WORD.matcher(text);
    return word.find() ? word.group(1) : "";
  }

  private static boolean isTime(SqlType type) {
    return type.family() == Family.DATE
        || type.family() == Family.TIMESTAMP
        || type.family() == Family.TIMESTAMP_TZ;
  }

  private static SqlType like(SqlType time) {
    return computed(time.family(), time.precision(), time.equalIsIdentical());
  }

  private static SqlType computed(Family family, int precision, boolean identical) {
    return SqlType.computed(family, precision, -1, "", identical);
  }
}
