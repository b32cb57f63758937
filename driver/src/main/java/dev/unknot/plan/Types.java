package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Trait;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Infers as much of a type as the rules need. The precision of a computed integer is a bound on its
 * value, in bits; its name gives the width that the database computes it in.
 */
public final class Types {
  /** No table holds 2^47 rows, so a count leaves room for some arithmetic. */
  private static final int COUNT_BITS = 48;

  private static final String COMPUTED = "computed ";
  private static final String LITERAL_COLLATION = "of a literal";
  private static final SqlType BOOLEAN = new SqlType(Family.BOOLEAN, COMPUTED, -1, -1, "", true);
  private static final SqlType DATE = new SqlType(Family.DATE, COMPUTED, -1, -1, "", true);
  private static final SqlType STRING =
      new SqlType(Family.TEXT, COMPUTED, -1, -1, LITERAL_COLLATION, false);

  /** The types of integer literals, by the bits of their magnitude. */
  private static final List<SqlType> SMALL_LITERALS =
      IntStream.rangeClosed(1, 64)
          .mapToObj(bits -> integer(bits, bits > 32 ? 64 : 32, false))
          .toList();

  final Budget budget;
  private final Dialect dialect;
  private final boolean affinity;
  private final Map<Expr, SqlType> known = new IdentityHashMap<>();

  Types(Dialect dialect, Budget budget) {
    this.budget = budget;
    this.dialect = dialect;
    this.affinity = dialect.has(Trait.AFFINITY);
  }

  public SqlType of(Expr expression) {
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
        budget.spend(1);
        type = call(call);
        known.put(call, type);
      }
      return type;
    }
    return SqlType.UNKNOWN;
  }

  /** The type of a column that holds the value: a string literal there no longer adapts. */
  SqlType stored(Expr value) {
    SqlType type = of(value);
    return type.collation().equals(LITERAL_COLLATION)
        ? new SqlType(Family.TEXT, COMPUTED, -1, -1, "of a stored literal", false)
        : type;
  }

  /** Whether a text has no collation of its own, and takes that of what it is compared with. */
  public boolean adaptsCollation(Expr value) {
    return of(value).collation().equals(LITERAL_COLLATION);
  }

  /** The type of a column of a set operation. */
  public SqlType merged(List<SqlType> branches) {
    SqlType first = branches.get(0);
    if (Lists.all(branches, first::equals)) {
      return first;
    }
    return affinity ? SqlType.UNKNOWN : common(branches);
  }

  public static boolean isExactNumber(SqlType type) {
    return type.family() == Family.INTEGER || type.family() == Family.DECIMAL;
  }

  public static boolean isNumber(SqlType type) {
    return isExactNumber(type) || type.family() == Family.FLOAT;
  }

  public static boolean isText(SqlType type) {
    return type.family() == Family.TEXT || type.family() == Family.CHAR;
  }

  /** Whether the type is inferred, and so known only in outline. */
  public static boolean isComputed(SqlType type) {
    return type.name().startsWith(COMPUTED);
  }

  public static boolean isUnsigned(SqlType type) {
    return type.name().contains("unsigned");
  }

  /** The bits in which the database holds an integer. */
  public static int width(SqlType type) {
    return type.name().startsWith(COMPUTED)
        ? Integer.parseInt(type.name().substring(COMPUTED.length(), COMPUTED.length() + 2))
        : type.precision() <= 0 ? 64 : type.precision();
  }

  /** The bits that its values need, with the sign. */
  public static int bits(SqlType type) {
    return (type.precision() <= 0 ? 64 : type.precision()) + (isUnsigned(type) ? 1 : 0);
  }

  /** Whether values of the two types are equal, or ordered, just as they are within each type. */
  public boolean comparesLike(SqlType left, SqlType right) {
    if (isExactNumber(left) && isExactNumber(right)) {
      return true;
    }
    return left.family() == right.family()
        && left.family() != Family.UNKNOWN
        && left.collation().equals(right.collation())
        && (left.family() != Family.FLOAT
            || (!left.name().equals(COMPUTED) && left.name().equals(right.name())));
  }

  /** The same for two operands, where a literal or marker may adapt to the other's type. */
  public boolean comparesLike(Expr left, Expr right) {
    return comparesLike(of(left), of(right)) || adapts(left, of(right)) || adapts(right, of(left));
  }

  private boolean adapts(Expr constant, SqlType type) {
    if (constant instanceof Marker) {
      // Elsewhere a number bound to it would turn a comparison of texts into one of numbers.
      return type.family() != Family.UNKNOWN
          && (dialect.has(Trait.TYPED_MARKERS)
              || affinity
              || !(isText(type) || type.family() == Family.BINARY));
    }
    return adaptsCollation(constant)
        && (isText(type)
            || (constant instanceof Literal
                && (type.family() == Family.DATE || type.family() == Family.TIMESTAMP)));
  }

  /** Whether a value of one type can stand for an equal value of the other in any expression. */
  public boolean interchangeable(SqlType left, SqlType right) {
    if (!isIdentity(left) || !isIdentity(right) || !comparesLike(left, right)) {
      return false;
    } else if (affinity) {
      return left.family() == right.family()
          && left.name().startsWith(COMPUTED) == right.name().startsWith(COMPUTED);
    }
    return left.family() == right.family()
        && switch (left.family()) {
          case INTEGER -> width(left) == width(right) && isUnsigned(left) == isUnsigned(right);
          case DECIMAL -> left.scale() == right.scale() && left.precision() == right.precision();
          case TEXT, DATE, BOOLEAN, UUID -> true;
          default -> left.name().equals(right.name()) && left.precision() == right.precision();
        };
  }

  /** Whether its result depends only on how its operands compare. */
  public static boolean isComparison(Expr expression) {
    return expression instanceof Call call
        && switch (call.kind()) {
          case COMPARE, SAME, BETWEEN, IN_LIST, IS_NULL, IS_NOT_NULL -> true;
          default -> false;
        };
  }

  /** Whether an expression gives the same result for any two values of a column that are equal. */
  public boolean seesOnlyEquality(Expr expression, Column column) {
    if (!expression.free().contains(column)) {
      return true;
    } else if (expression instanceof Subquery subquery
        && !seesOnlyEquality(subquery.plan(), column)) {
      return false;
    }
    boolean compares =
        isComparison(expression)
            && Lists.all(
                expression.operands(),
                operand -> operand.equals(Literal.NULL) || comparesLike(column, operand));
    return !(expression instanceof Column)
        && Lists.all(
            expression.operands(),
            operand -> (compares && operand.equals(column)) || seesOnlyEquality(operand, column));
  }

  public boolean seesOnlyEquality(Rel rel, Column column) {
    return !rel.free().contains(column)
        || (Lists.all(rel.expressions(), expression -> seesOnlyEquality(expression, column))
            && Lists.all(rel.inputs(), input -> seesOnlyEquality(input, column)));
  }

  /** Whether a condition could change its value by becoming a term of OR, or ceasing to be one. */
  public boolean isMisreadInLists(Expr condition) {
    return dialect.has(Trait.MISREADS_CHAR_LISTS)
        && Lists.any(condition.free(), column -> column.type().family() == Family.CHAR);
  }

  /** Whether it matters which of some compared values comes first, or which is a column. */
  public boolean mixesCollations(List<Expr> values) {
    List<Expr> varying =
        Lists.filter(values, value -> !value.free().isEmpty() || value.hasSubquery());
    return Lists.any(varying, this::hasOwnCollation)
        && !Lists.all(
            varying,
            value ->
                value instanceof Column
                    && of(value).collation().equals(of(varying.get(0)).collation()));
  }

  /** Whether a value is a column that brings a collation to the comparisons it stands first in. */
  public boolean hasOwnCollation(Expr value) {
    return affinity
        && value instanceof Column column
        && !column.type().collation().isEmpty()
        && !column.type().collation().equalsIgnoreCase("binary")
        && !isComputed(column.type());
  }

  /** Whether nothing can tell two equal values of the type apart. */
  public boolean isIdentity(SqlType type) {
    // Numeric affinity stores 1.0 as 1.
    return type.equalIsIdentical()
        || (affinity && type.family() == Family.DECIMAL && !type.name().startsWith(COMPUTED));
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
      case TIMESTAMP -> new SqlType(Family.TIMESTAMP, COMPUTED, -1, -1, "", false);
      case NULL, OTHER -> SqlType.UNKNOWN;
    };
  }

  private SqlType call(Call call) {
    List<Expr> operands = call.operands();
    return switch (call.kind()) {
      case AND, OR, NOT, COMPARE, SAME, IS_NULL, IS_NOT_NULL, IS_TRUTH, BETWEEN, IN_LIST, LIKE ->
          BOOLEAN;
      case ARITHMETIC -> arithmetic(call.op().name(), of(call.operand(0)), of(call.operand(1)));
      case NEGATE -> arithmetic("-", integer(1, 16, false), of(call.operand(0)));
      case CASE -> commonOf(results(operands, 1));
      case SIMPLE_CASE -> commonOf(results(operands, 2));
      case CAST -> cast(call.op().name(), of(call.operand(0)));
      case FILTER, OVER -> of(call.operand(0));
      case FUNCTION, KEYWORD_FUNCTION -> function(call);
      case OPERATOR, COLLATE, ROW, CONSTRUCTOR -> SqlType.UNKNOWN;
    };
  }

  /** The results of a CASE whose first THEN is at this position. */
  public static List<Expr> results(List<Expr> operands, int first) {
    List<Expr> results = new ArrayList<>();
    for (int i = first; i < operands.size(); i += 2) {
      results.add(operands.get(i));
    }
    if ((operands.size() - first) % 2 == 0) {
      results.add(operands.get(operands.size() - 1));
    }
    return results;
  }

  private SqlType arithmetic(String symbol, SqlType left, SqlType right) {
    if (!isNumber(left) || !isNumber(right)) {
      return SqlType.UNKNOWN;
    } else if (affinity) {
      return decimal(-1);
    } else if (!isExactNumber(left) || !isExactNumber(right)) {
      return new SqlType(Family.FLOAT, COMPUTED, -1, -1, "", false);
    } else if (left.family() == Family.INTEGER
        && right.family() == Family.INTEGER
        && !(symbol.equals("/") && dialect.has(Trait.HIDDEN_DIGITS))) {
      int width = dialect.has(Trait.LENIENT) ? 64 : Math.max(width(left), width(right));
      return integer(
          Math.min(width, bound(symbol, bits(left), bits(right))),
          width,
          isUnsigned(left) || isUnsigned(right));
    }
    int first = digits(left);
    int second = digits(right);
    return decimal(
        first < 0 || second < 0
            ? -1
            : symbol.equals("+") || symbol.equals("-")
                ? Math.max(first, second) + 1
                : first + second);
  }

  /** The bits that the result of an operation on integers may need. */
  public static int bound(String symbol, int left, int right) {
    return switch (symbol) {
      case "+", "-" -> Math.max(left, right) + 1;
      case "*" -> left + right;
      default -> left;
    };
  }

  /** A bound on the digits before the point of an exact number; -1 if there is none. */
  static int digits(SqlType type) {
    return type.family() == Family.INTEGER ? bits(type) * 3 / 10 + 1 : type.precision();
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
          call.op().name().equals("NULLIF") ? commonOf(call.operands()) : computed(first);
      case COMMON -> commonOf(call.operands());
      case TEXT ->
          first.family() == Family.TEXT
                  && Lists.all(
                      call.operands().subList(1, call.operands().size()),
                      operand -> operand instanceof Literal)
              ? computed(first)
              : SqlType.UNKNOWN;
      case SMALL_INTEGER -> integer(32, dialect.has(Trait.LENIENT) ? 64 : 32, false);
      case COUNT ->
          integer(
              COUNT_BITS,
              64,
              dialect.has(Trait.HIDDEN_DIGITS) && builtin.role() == Builtin.Role.WINDOW);
      case NUMBER -> number(call, first);
      case SUM -> sum(first);
      case FINGERPRINT -> new SqlType(Family.TEXT, COMPUTED, -1, -1, "of a fingerprint", true);
    };
  }

  private SqlType number(Call call, SqlType first) {
    if (call.op().name().equals("EXTRACT")) {
      return dialect.has(Trait.TYPED_MARKERS)
          ? decimal(-1)
          : integer(
              dialect.has(Trait.LENIENT) ? 64 : 32, dialect.has(Trait.LENIENT) ? 64 : 32, false);
    }
    // Of an integer, H2's AVG and PostgreSQL's ROUND are floats.
    boolean exact =
        first.family() == Family.DECIMAL
            || (first.family() == Family.INTEGER
                && (dialect.has(Trait.LENIENT)
                    || (dialect.has(Trait.TYPED_MARKERS)
                        && call.op().hasRole(Builtin.Role.AGGREGATE))));
    if (exact) {
      return decimal(digits(first) < 0 ? -1 : digits(first) + 1);
    }
    return isNumber(first)
        ? new SqlType(Family.FLOAT, COMPUTED, -1, -1, "", false)
        : SqlType.UNKNOWN;
  }

  private SqlType sum(SqlType first) {
    if (first.family() == Family.INTEGER && width(first) <= 32 && !dialect.has(Trait.LENIENT)) {
      return integer(64, 64, false);
    } else if (isExactNumber(first)) {
      return new SqlType(
          Family.DECIMAL,
          COMPUTED,
          digits(first) < 0 ? -1 : digits(first) + 15,
          affinity ? -1 : first.scale(),
          "",
          false);
    }
    return isNumber(first)
        ? new SqlType(Family.FLOAT, COMPUTED, -1, -1, "", false)
        : SqlType.UNKNOWN;
  }

  private SqlType cast(String written, SqlType from) {
    String name = written.toUpperCase(Locale.ROOT).replaceFirst("\\(.*", "");
    if (affinity || written.endsWith("]")) {
      return SqlType.UNKNOWN;
    }
    return switch (name) {
      case "INT", "INTEGER", "INT4" ->
          dialect.has(Trait.LENIENT) ? integer(64, 64, false) : integer(32, 32, false);
      case "BIGINT", "INT8", "SIGNED", "SIGNED INTEGER" ->
          integer(from.family() == Family.INTEGER ? Math.min(64, bits(from)) : 64, 64, false);
      case "DECIMAL", "NUMERIC" ->
          decimal(
              written.matches(".*\\(\\d{1,2}[,)].*")
                  ? Integer.parseInt(written.replaceAll(".*\\((\\d+).*", "$1"))
                  : -1);
      case "DATE" -> DATE;
      default -> SqlType.UNKNOWN;
    };
  }

  private SqlType commonOf(List<Expr> alternatives) {
    List<Expr> typed =
        Lists.filter(
            alternatives,
            value -> !(value instanceof Literal literal && literal.kind() == ConstantKind.NULL));
    return typed.isEmpty() ? SqlType.UNKNOWN : computed(common(Lists.map(typed, this::of)));
  }

  private SqlType common(List<SqlType> alternatives) {
    SqlType result = alternatives.get(0);
    for (SqlType next : alternatives) {
      if (result.family() == Family.INTEGER
          && next.family() == Family.INTEGER
          && isUnsigned(result) == isUnsigned(next)) {
        int width = Math.max(width(result), width(next));
        result =
            integer(Math.min(width, Math.max(bits(result), bits(next))), width, isUnsigned(next));
      } else if (isExactNumber(result) && isExactNumber(next) && !result.equals(next)) {
        result =
            decimal(
                digits(result) < 0 || digits(next) < 0
                    ? -1
                    : Math.max(digits(result), digits(next)));
      } else if (result.collation().equals(LITERAL_COLLATION) && next.family() == Family.TEXT) {
        result = next;
      } else if (!(next.collation().equals(LITERAL_COLLATION) && result.family() == Family.TEXT)
          && !(comparesLike(result, next)
              && (result.equals(next) || interchangeable(result, next)))) {
        return SqlType.UNKNOWN;
      }
    }
    return result;
  }

  /** The type of an expression that returns a column's value, which has no affinity. */
  private SqlType computed(SqlType type) {
    if (!affinity || type.name().startsWith(COMPUTED)) {
      return type;
    }
    return switch (type.family()) {
      case INTEGER -> integer(64, 64, false);
      case DECIMAL, FLOAT -> decimal(-1);
      case TEXT -> new SqlType(Family.TEXT, COMPUTED, -1, -1, "binary", true);
      default -> SqlType.UNKNOWN;
    };
  }

  private static SqlType integer(int bits, int width, boolean unsigned) {
    String name = COMPUTED + Math.max(10, width) + (unsigned ? " unsigned" : "");
    return new SqlType(Family.INTEGER, name, bits, 0, "", true);
  }

  private static SqlType decimal(int digits) {
    return new SqlType(Family.DECIMAL, COMPUTED, digits, -1, "", false);
  }

  /** Whether the value has more digits than a derived table would keep. */
  public boolean hasHiddenDigits(Expr expression) {
    return dialect.has(Trait.HIDDEN_DIGITS) && hidesDigits(expression);
  }

  private boolean hidesDigits(Expr expression) {
    if (expression instanceof Subquery subquery) {
      return subquery.kind() == SubqueryKind.SCALAR && hasHiddenDigits(subquery.plan());
    }
    if (!(expression instanceof Call call) || of(call).family() == Family.BOOLEAN) {
      return false;
    }
    String name = call.op().name();
    return name.equals("/")
        || (call.op().hasRole(Builtin.Role.AGGREGATE)
            && (name.equals("AVG") || name.startsWith("STD") || name.startsWith("VAR")))
        || (call.kind() != Op.Kind.CAST && Lists.any(call.operands(), this::hidesDigits));
  }

  /** Whether the plan computes such a value, other than in a derived table that it already has. */
  public boolean hasHiddenDigits(Rel rel) {
    return dialect.has(Trait.HIDDEN_DIGITS)
        && !(rel instanceof Fence)
        && ((!rel.defined().isEmpty() && Lists.any(rel.expressions(), this::hidesDigits))
            || Lists.any(rel.inputs(), this::hasHiddenDigits));
  }
}
