package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Infers as much of a type as the rules need. The precision of a computed integer is a bound on its
 * value, in bits; its width is that in which the database computes it.
 */
final class TypeInference {
  /** No table holds 2^47 rows, so a count leaves room for some arithmetic. */
  private static final int COUNT_BITS = 48;

  private static final int CODE_POINT_BITS = 22;

  private static final Pattern DECIMAL_SIZE = Pattern.compile("\\((\\d{1,4})(?:,(\\d{1,4}))?\\)");

  private static final SqlType BOOLEAN = SqlType.computed(Family.BOOLEAN, -1, -1, "", true);
  private static final SqlType DATE = SqlType.computed(Family.DATE, -1, -1, "", true);
  private static final SqlType COUNT = integer(COUNT_BITS, Long.SIZE, false).with(Mark.COUNT);
  private static final SqlType STRING =
      SqlType.computed(Family.TEXT, -1, -1, Types.LITERAL_COLLATION, false);

  /** The types of integer literals, by the bits of their magnitude. */
  private static final List<SqlType> SMALL_LITERALS =
      IntStream.rangeClosed(1, 64)
          .mapToObj(bits -> integer(bits, bits > 32 ? 64 : 32, false))
          .toList();

  private final Dialect dialect;
  private final Types types;
  private final boolean affinity;
  private final Map<Expr, SqlType> known = new IdentityHashMap<>();

  TypeInference(Dialect dialect, Types types) {
    this.dialect = dialect;
    this.types = types;
    this.affinity = dialect.has(Meaning.AFFINITY);
  }

  SqlType of(Expr expression) {
    if (expression instanceof Column column) {
      return column.type();
    } else if (expression instanceof Literal literal) {
      return literal(literal);
    } else if (expression instanceof Subquery subquery) {
      return subquery.kind() == SubqueryKind.SCALAR
          ? subquery.plan().output().get(0).type()
          : BOOLEAN;
    } else if (expression instanceof Call call) {
      SqlType type = known.get(call);
      if (type == null) {
        types.budget.spend(1);
        type = call(call);
        known.put(call, type);
      }
      return type;
    }
    return SqlType.UNKNOWN;
  }

  private SqlType literal(Literal literal) {
    return switch (literal.kind()) {
      case INTEGER -> {
        Long small = Literal.integer(literal);
        if (small != null) {
          yield SMALL_LITERALS.get(Long.SIZE - Long.numberOfLeadingZeros(Math.abs(small)));
        }
        int bits =
            literal.text().length() > 20
                ? 65
                : new BigDecimal(literal.text()).toBigInteger().abs().bitLength() + 1;
        yield bits > 64 ? decimal(-1) : integer(bits, bits > 32 ? 64 : 32, false);
      }
      case DECIMAL -> decimal(literal.text().length());
      case STRING -> STRING;
      case BOOLEAN -> BOOLEAN;
      case DATE -> DATE;
      case TIMESTAMP -> SqlType.computed(Family.TIMESTAMP, -1, -1, "", false);
      case NULL, OTHER -> SqlType.UNKNOWN;
    };
  }

  private SqlType call(Call call) {
    SqlType special = types.dates.typeOf(call);
    special = special == null ? types.documents.typeOf(call) : special;
    if (special != null) {
      return special;
    }

    return switch (call.kind()) {
      case AND, OR, NOT, COMPARE, SAME, IS_NULL, IS_NOT_NULL, IS_TRUTH, BETWEEN, IN_LIST, LIKE ->
          BOOLEAN;
      case ARITHMETIC -> arithmetic(call.op().name(), of(call.operand(0)), of(call.operand(1)));
      case NEGATE -> arithmetic("-", integer(1, 16, false), of(call.operand(0)));
      case CASE, SIMPLE_CASE -> commonOf(Exprs.results(call));
      case CAST -> cast(call.op().name(), of(call.operand(0)));
      case FILTER, OVER -> of(call.operand(0));
      case FUNCTION, KEYWORD_FUNCTION ->
          call.op().name().equals("COALESCE") ? function(call) : asText(function(call));
      case OPERATOR -> call.op().name().equals(Op.TEST) ? BOOLEAN : SqlType.UNKNOWN;
      case COLLATE, ROW, CONSTRUCTOR -> SqlType.UNKNOWN;
    };
  }

  private SqlType arithmetic(String symbol, SqlType left, SqlType right) {
    if (!Types.isNumber(left) || !Types.isNumber(right)) {
      return SqlType.UNKNOWN;
    } else if (affinity) {
      return decimal(-1);
    } else if (!Types.isExactNumber(left)
        || !Types.isExactNumber(right)
        || (symbol.equals("/")
            && dialect.has(Meaning.FLOAT_QUOTIENTS)
            && left.family() == Family.INTEGER
            && right.family() == Family.INTEGER)) {
      return SqlType.computed(Family.FLOAT, -1, -1, "", false);
    } else if (left.family() == Family.INTEGER
        && right.family() == Family.INTEGER
        && !(symbol.equals("/") && dialect.has(Meaning.HIDDEN_DIGITS))) {
      int width =
          dialect.has(Errors.LENIENT) ? 64 : Math.max(Types.width(left), Types.width(right));
      return integer(
          Math.min(width, Types.bound(symbol, Types.bits(left), Types.bits(right))),
          width,
          Types.isUnsigned(left) || Types.isUnsigned(right));
    }
    int first = Types.digits(left);
    int second = symbol.equals("/") && right.family() == Family.INTEGER ? 0 : Types.digits(right);
    return decimal(
        first < 0 || second < 0
            ? -1
            : symbol.equals("+") || symbol.equals("-")
                ? Math.max(first, second) + 1
                : first + second);
  }

  private SqlType function(Call call) {
    Builtin builtin = call.op().builtin();
    if (builtin == null) {
      return SqlType.UNKNOWN;
    }
    SqlType first = call.operands().isEmpty() ? SqlType.UNKNOWN : of(call.operand(0));
    return switch (builtin.result()) {
      case UNKNOWN -> SqlType.UNKNOWN;
      case FIRST_ARGUMENT ->
          call.op().name().equals("NULLIF") && !dialect.has(Meaning.NULLIF_KEEPS_TYPE)
              ? commonOf(call.operands())
              : call.op().name().equals("ABS") && first.is(SqlType.Mark.ENUMERATED)
                  ? SqlType.UNKNOWN
                  : computed(first);
      case COMMON -> commonOf(call.operands());
      case TEXT ->
          first.family() == Family.TEXT
                  && Lists.all(
                      call.operands().subList(1, call.operands().size()),
                      operand -> operand instanceof Literal)
              ? computed(first)
              : SqlType.UNKNOWN;
      case SMALL_INTEGER ->
          integer(
              call.op().name().equals("ASCII") ? CODE_POINT_BITS : 32,
              dialect.has(Errors.LENIENT)
                      || (dialect.has(Meaning.LONG_LENGTHS) && call.op().name().endsWith("LENGTH"))
                  ? 64
                  : 32,
              false);
      case COUNT -> builtin.role() == Builtin.Role.WINDOW ? rank() : COUNT;
      case NUMBER -> number(call, first);
      case SUM -> sum(first);
      case FINGERPRINT -> SqlType.computed(Family.TEXT, -1, -1, "of a fingerprint", true);
    };
  }

  private SqlType rank() {
    return dialect.has(Meaning.NARROW_RANKS)
        ? integer(32, 32, false)
        : dialect.has(Meaning.HIDDEN_DIGITS) ? integer(COUNT_BITS, 64, true) : COUNT;
  }

  private SqlType asText(SqlType type) {
    return dialect.has(Meaning.TEXT_IS_NOT_VARCHAR) && type.name().equals("varchar")
        ? new SqlType(type.family(), "text", -1, -1, type.collation(), type.equalIsIdentical())
        : type;
  }

  private SqlType number(Call call, SqlType first) {
    if (call.op().name().equals("EXTRACT")) {
      return dialect.has(Meaning.DECIMAL_EXTRACT)
          ? decimal(-1)
          : integer(
              dialect.has(Errors.LENIENT) ? 64 : 32, dialect.has(Errors.LENIENT) ? 64 : 32, false);
    }
    // Of an integer, H2's AVG and PostgreSQL's ROUND are floats.
    boolean exact =
        first.family() == Family.DECIMAL
            || (first.family() == Family.INTEGER
                && (dialect.has(Errors.LENIENT)
                    || (dialect.has(Meaning.EXACT_AVERAGES)
                        && call.op().hasRole(Builtin.Role.AGGREGATE))));
    if (exact) {
      return decimal(Types.digits(first) < 0 ? -1 : Types.digits(first) + 1);
    }
    return Types.isNumber(first)
        ? SqlType.computed(Family.FLOAT, -1, -1, "", false)
        : SqlType.UNKNOWN;
  }

  private SqlType sum(SqlType first) {
    if (first.family() == Family.INTEGER
        && (Types.width(first) <= 32 || dialect.has(Meaning.NARROW_SUMS))
        && !dialect.has(Errors.LENIENT)) {
      return integer(64, 64, false);
    } else if (Types.isExactNumber(first)) {
      return SqlType.computed(
          Family.DECIMAL,
          Types.digits(first) < 0 ? -1 : Types.digits(first) + 15,
          affinity ? -1 : first.scale(),
          "",
          false);
    }
    return Types.isNumber(first)
        ? SqlType.computed(Family.FLOAT, -1, -1, "", false)
        : SqlType.UNKNOWN;
  }

  private SqlType cast(String written, SqlType from) {
    String name = written.toUpperCase(Locale.ROOT).replaceFirst("\\(.*", "");
    if (affinity || written.endsWith("]")) {
      return SqlType.UNKNOWN;
    }
    return switch (name) {
      case "INT", "INTEGER", "INT4" ->
          dialect.has(Errors.LENIENT) ? integer(64, 64, false) : integer(32, 32, false);
      case "BIGINT", "INT8", "SIGNED", "SIGNED INTEGER" ->
          integer(from.family() == Family.INTEGER ? Math.min(64, Types.bits(from)) : 64, 64, false);
      case "DECIMAL", "NUMERIC" -> decimal(wholeDigits(written));
      case "DATE" -> DATE;
      default -> SqlType.UNKNOWN;
    };
  }

  private static int wholeDigits(String decimalType) {
    Matcher size = DECIMAL_SIZE.matcher(decimalType);
    return size.find()
        ? Math.max(
            1,
            Integer.parseInt(size.group(1))
                - (size.group(2) == null ? 0 : Integer.parseInt(size.group(2))))
        : -1;
  }

  private SqlType commonOf(List<Expr> alternatives) {
    List<Expr> typed =
        Lists.filter(
            alternatives,
            value -> !(value instanceof Literal literal && literal.kind() == ConstantKind.NULL));
    return typed.isEmpty() ? SqlType.UNKNOWN : computed(common(Lists.map(typed, this::of)));
  }

  SqlType common(List<SqlType> alternatives) {
    SqlType result = alternatives.get(0);
    for (SqlType next : alternatives) {
      if (result.family() == Family.INTEGER
          && next.family() == Family.INTEGER
          && Types.isUnsigned(result) == Types.isUnsigned(next)) {
        int width = Math.max(Types.width(result), Types.width(next));
        result =
            integer(
                Math.min(width, Math.max(Types.bits(result), Types.bits(next))),
                width,
                Types.isUnsigned(next));
      } else if (Types.isExactNumber(result) && Types.isExactNumber(next) && !result.equals(next)) {
        result =
            decimal(
                Types.digits(result) < 0 || Types.digits(next) < 0
                    ? -1
                    : Math.max(Types.digits(result), Types.digits(next)));
      } else if (result.collation().equals(Types.LITERAL_COLLATION)
          && next.family() == Family.TEXT) {
        result = next;
      } else if (!(next.collation().equals(Types.LITERAL_COLLATION)
              && result.family() == Family.TEXT)
          && !(types.comparesLike(result, next)
              && (result.equals(next) || types.holdSameValues(result, next)))) {
        return SqlType.UNKNOWN;
      }
    }
    return result;
  }

  /** The type of an expression that returns a column's value, which has no affinity. */
  private SqlType computed(SqlType type) {
    if (!affinity || Types.isComputed(type)) {
      return type;
    }
    return switch (type.family()) {
      case INTEGER -> integer(64, 64, false);
      case DECIMAL, FLOAT -> decimal(-1);
      case TEXT -> SqlType.computed(Family.TEXT, -1, -1, "binary", true);
      default -> SqlType.UNKNOWN;
    };
  }

  static SqlType integer(int bits, int width, boolean unsigned) {
    Set<Mark> marks = unsigned ? Set.of(Mark.COMPUTED, Mark.UNSIGNED) : Set.of(Mark.COMPUTED);
    return new SqlType(Family.INTEGER, "", bits, 0, "", true, width, marks);
  }

  private static SqlType decimal(int digits) {
    return SqlType.computed(Family.DECIMAL, digits, -1, "", false);
  }
}
