package dev.unknot.write;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Infers what MySQL and MariaDB go by when they store a computed value. MySQL stores an integer as
 * a BIGINT if it can have ten digits, and else as an INT, whatever it was before. Both store a CHAR
 * as a VARCHAR.
 */
final class StoredShapes {
  /** A longer text is stored as a TEXT. */
  static final int LONGEST_VARCHAR = 512;

  /** The most characters that a number or a time is spelt with. */
  private static final int LONGEST_SPELLING = 70;

  private static final int MEDIUMINT_BITS = 24;

  private static final Set<String> PICKING =
      names("COALESCE IFNULL GREATEST LEAST MIN MAX FIRST_VALUE LAST_VALUE");
  private static final Set<String> PICKING_FIRST = names("NULLIF LAG LEAD NTH_VALUE");
  private static final Set<String> SHIFTING = names("DATE_ADD DATE_SUB ADDDATE SUBDATE");
  private static final Set<String> CUTTING = names("LEFT RIGHT SUBSTRING SUBSTR MID");
  private static final Set<String> CALCULATING = names("+ - * % DIV MOD ABS");
  private static final Set<String> NEITHER_INTEGER_NOR_TEXT =
      names(
          "/ SUM AVG STD STDDEV STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP PERCENT_RANK CUME_DIST"
              + " POWER POW SQRT EXP LN LOG LOG2 LOG10 DATE TIME TIMESTAMP DATE_ADD DATE_SUB ADDDATE"
              + " SUBDATE LAST_DAY MAKEDATE STR_TO_DATE FROM_DAYS TIMEDIFF SEC_TO_TIME CONVERT_TZ");
  private static final Set<String> LONG_INTEGERS =
      names(
          "COUNT RANK DENSE_RANK ROW_NUMBER NTILE LENGTH CHAR_LENGTH CHARACTER_LENGTH OCTET_LENGTH"
              + " TIMESTAMPDIFF UNIX_TIMESTAMP SIGN ROUND FLOOR CEIL CEILING TRUNCATE LOCATE INSTR POSITION");
  private static final Set<String> SHORT_TEXTS =
      names(
          "CONCAT CONCAT_WS UPPER LOWER UCASE LCASE TRIM LTRIM RTRIM SUBSTRING SUBSTR MID LEFT RIGHT"
              + " REVERSE SUBSTRING_INDEX DATE_FORMAT TIME_FORMAT DAYNAME MONTHNAME FORMAT MD5 SHA1");

  /** What decides the stored type of a computed value. */
  enum Shape {
    NULL,
    /** A number, a short text or a time, as it is bound. */
    MARKER,
    LONG_BIGINT,
    SHORT_BIGINT,
    LONG_INT,
    SHORT_INT,
    CHAR,
    VARCHAR,
    /** A float of single precision. */
    FLOAT,
    /** A decimal, a double or a time. */
    OTHER,
    UNKNOWN;

    boolean isInteger() {
      return isLong() || this == SHORT_BIGINT || this == SHORT_INT;
    }

    boolean isLong() {
      return this == LONG_BIGINT || this == LONG_INT;
    }
  }

  private final UnaryOperator<Expr> source;
  private final Types types;
  private final boolean retypesIntegers;
  private final Map<Expr, Shape> shapes = new IdentityHashMap<>();
  private final Map<Expr, Integer> lengths = new IdentityHashMap<>();

  /**
   * The shapes of one plan's values.
   *
   * @param source gives the expression behind a column
   */
  StoredShapes(UnaryOperator<Expr> source, Context context) {
    this.source = source;
    this.types = context.types();
    this.retypesIntegers = context.has(Meaning.RETYPES_STORED_INTEGERS);
  }

  private static Set<String> names(String list) {
    return Set.of(list.split(" "));
  }

  boolean isStable(Shape shape) {
    return switch (shape) {
      case NULL, LONG_BIGINT, VARCHAR, FLOAT, OTHER -> true;
      case MARKER, SHORT_BIGINT, LONG_INT, SHORT_INT -> !retypesIntegers;
      case CHAR, UNKNOWN -> false;
    };
  }

  Shape shape(Expr listed) {
    Expr value = source.apply(listed);
    Shape shape = shapes.get(value);
    if (shape == null) {
      shape = shapeOf(value);
      shape = shape == Shape.VARCHAR && length(value) > LONGEST_VARCHAR ? Shape.UNKNOWN : shape;
      shapes.put(value, shape);
    }
    return shape;
  }

  private Shape shapeOf(Expr value) {
    if (value instanceof Subquery subquery && subquery.kind() == SubqueryKind.SCALAR) {
      return shape(subquery.plan().output().get(0));
    } else if (value instanceof Call call) {
      return ofCall(call);
    } else if (value instanceof Marker) {
      return Shape.MARKER;
    } else if (value.equals(Literal.NULL)) {
      return Shape.NULL;
    } else if (value instanceof Literal empty && empty.text().equals("''")) {
      // A text that can have no characters is stored as a CHAR.
      return Shape.CHAR;
    } else if (value instanceof Subquery
        || (value instanceof Literal && types.isNarrowInteger(value))) {
      return value instanceof Literal literal && literal.text().length() > 8
          ? Shape.LONG_BIGINT
          : Shape.SHORT_BIGINT;
    }
    return ofType(types.of(value));
  }

  private static Shape ofType(SqlType type) {
    return switch (Types.isPlaceBound(type) ? Family.UNKNOWN : type.family()) {
      case BOOLEAN -> Shape.SHORT_INT;
      case INTEGER ->
          Types.bits(type) < Integer.SIZE
              // A MEDIUMINT is one digit short of being long, and an expression may add it.
              ? (type.width() == MEDIUMINT_BITS ? Shape.UNKNOWN : Shape.SHORT_INT)
              : type.width() == Long.SIZE ? Shape.LONG_BIGINT : Shape.LONG_INT;
      case TEXT -> Shape.VARCHAR;
      case CHAR, BINARY -> Shape.CHAR;
      case FLOAT -> type.name().startsWith("float") ? Shape.FLOAT : Shape.OTHER;
      case DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, UUID -> Shape.OTHER;
      case UNKNOWN -> Shape.UNKNOWN;
    };
  }

  private Shape ofCall(Call call) {
    String name = call.op().name();
    List<Expr> operands = call.operands();
    Family family = types.of(call).family();
    if (call.kind() == Op.Kind.FILTER
        || call.kind() == Op.Kind.OVER
        || PICKING_FIRST.contains(name)) {
      return shape(operands.get(0));
    } else if (call.kind() == Op.Kind.CASE || call.kind() == Op.Kind.SIMPLE_CASE) {
      return common(Exprs.results(call));
    } else if (PICKING.contains(name) || name.equals("IF")) {
      return common(operands.subList(name.equals("IF") ? 1 : 0, operands.size()));
    } else if (call.kind() == Op.Kind.CAST) {
      return name.toUpperCase(Locale.ROOT).contains("CHAR")
          ? Shape.VARCHAR
          : family == Family.INTEGER ? Shape.LONG_BIGINT : ofType(types.of(call));
    } else if (operands.size() > 1 && (shiftsNoTime(call) || isCutToNothing(call))) {
      return Shape.CHAR;
    } else if (call.kind() == Op.Kind.NEGATE || CALCULATING.contains(name)) {
      return calculated(call);
    } else if (LONG_INTEGERS.contains(name)) {
      return Shape.LONG_BIGINT;
    } else if (SHORT_TEXTS.contains(name)) {
      return Shape.VARCHAR;
    } else if (family == Family.BOOLEAN || family == Family.INTEGER) {
      return Shape.SHORT_BIGINT;
    }
    return NEITHER_INTEGER_NOR_TEXT.contains(name) ? Shape.OTHER : Shape.UNKNOWN;
  }

  /** A text or a number that is shifted as a date gives a CHAR. */
  private boolean shiftsNoTime(Call call) {
    boolean shifts =
        SHIFTING.contains(call.op().name())
            || (call.kind() == Op.Kind.ARITHMETIC && hasInterval(call));
    SqlType from = shifts ? types.of(call.operand(0)) : SqlType.UNKNOWN;
    return !from.equals(SqlType.UNKNOWN) && !Types.isTemporal(from);
  }

  private static boolean hasInterval(Call call) {
    return Lists.any(call.operands(), operand -> Exprs.is(operand, Op.Kind.CONSTRUCTOR));
  }

  private static boolean isCutToNothing(Call call) {
    return CUTTING.contains(call.op().name())
        && Lists.any(
            call.operands().subList(1, call.operands().size()),
            count -> count instanceof Literal literal && !literal.text().matches("[1-9]\\d*"));
  }

  /** DIV gives an integer of anything, and a date or a time counts as one, of unknown length. */
  private boolean makesInteger(Call call, List<Shape> operands) {
    return call.op().name().equals("DIV")
        ? !Lists.all(operands, Shape::isInteger)
        : !hasInterval(call)
            && Lists.any(call.operands(), operand -> Types.isTemporal(types.of(operand)));
  }

  private Shape calculated(Call call) {
    List<Shape> operands = Lists.map(call.operands(), this::shape);
    if (retypesIntegers && !operands.get(0).isLong() && makesInteger(call, operands)) {
      return Shape.UNKNOWN;
    } else if (!retypesIntegers
        || !Lists.all(
            operands,
            shape -> shape.isInteger() || shape == Shape.UNKNOWN || shape == Shape.MARKER)) {
      return Shape.OTHER;
    } else if (Lists.any(
        call.op().name().equals("DIV") ? operands.subList(0, 1) : operands, Shape::isLong)) {
      return Shape.LONG_BIGINT;
    }
    // Digits add up, so even this may be long, and is then the same in both texts.
    return Lists.all(operands, Shape::isInteger) ? Shape.SHORT_BIGINT : Shape.UNKNOWN;
  }

  private Shape common(List<Expr> alternatives) {
    List<Expr> known = Lists.filter(alternatives, value -> shape(value) != Shape.MARKER);
    if (known.size() < alternatives.size()) {
      // What is bound can make a decimal or a text of the rest, and both are stored as they are.
      Shape rest = common(known);
      return rest == Shape.NULL ? Shape.MARKER : isStable(rest) ? rest : Shape.UNKNOWN;
    }
    List<Shape> all =
        Lists.filter(Lists.map(alternatives, this::shape), shape -> shape != Shape.NULL);
    if (all.isEmpty() || all.contains(Shape.UNKNOWN)) {
      return all.isEmpty() ? Shape.NULL : Shape.UNKNOWN;
    } else if (all.contains(Shape.VARCHAR) || all.contains(Shape.CHAR)) {
      return all.contains(Shape.VARCHAR) ? Shape.VARCHAR : Shape.CHAR;
    } else if (all.contains(Shape.OTHER) || all.contains(Shape.FLOAT)) {
      return all.contains(Shape.OTHER) ? Shape.OTHER : Shape.FLOAT;
    }
    boolean big = all.contains(Shape.LONG_BIGINT) || all.contains(Shape.SHORT_BIGINT);
    return Lists.any(all, Shape::isLong)
        ? (big ? Shape.LONG_BIGINT : Shape.LONG_INT)
        : (big ? Shape.SHORT_BIGINT : Shape.SHORT_INT);
  }

  /** A bound on the characters of a value's text. */
  private int length(Expr listed) {
    Expr value = source.apply(listed);
    Integer known = lengths.get(value);
    if (known == null) {
      known = Math.min(LONGEST_VARCHAR + 1, lengthOf(value));
      lengths.put(value, known);
    }
    return known;
  }

  private int lengthOf(Expr value) {
    SqlType type = types.of(value);
    if (value instanceof Literal literal) {
      return literal.text().length();
    } else if (value instanceof Marker) {
      return LONGEST_SPELLING;
    } else if (!Types.isText(type) && type.family() != Family.UNKNOWN) {
      return type.family() == Family.BINARY ? type.precision() : LONGEST_SPELLING;
    } else if (value instanceof Subquery subquery) {
      return length(subquery.plan().output().get(0));
    } else if (value instanceof Call call) {
      IntStream parts = call.operands().stream().mapToInt(this::length);
      return call.op().name().startsWith("CONCAT")
          ? parts.sum()
          : parts.max().orElse(LONGEST_SPELLING);
    }
    return type.precision() < 0 ? LONGEST_VARCHAR + 1 : type.precision();
  }
}
