package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What types allow: which values compare alike, stand for each other, or survive being stored. */
public final class Types {
  static final String LITERAL_COLLATION = "of a literal";

  final Budget budget;
  final Dates dates;
  final Documents documents;
  private static final Pattern WITH_EXPONENT = Pattern.compile("-?[\\d.]+[eE].+");

  private final Dialect dialect;
  private final boolean affinity;
  private final TypeInference inference;

  Types(Dialect dialect, Budget budget) {
    this.budget = budget;
    this.dates = new Dates(dialect, this);
    this.documents = new Documents(dialect, this);
    this.dialect = dialect;
    this.affinity = dialect.has(Meaning.AFFINITY);
    this.inference = new TypeInference(dialect, this);
  }

  public SqlType of(Expr expression) {
    return inference.of(expression);
  }

  /** The type of a column that holds the value: a string literal there no longer adapts. */
  SqlType stored(Expr value) {
    SqlType type = of(value);
    return type.collation().equals(LITERAL_COLLATION)
        ? SqlType.computed(Family.TEXT, -1, -1, "of a stored literal", false)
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
    return affinity ? SqlType.UNKNOWN : inference.common(branches);
  }

  public static boolean isExactNumber(SqlType type) {
    return type.family() == Family.INTEGER || type.family() == Family.DECIMAL;
  }

  public static boolean isNumber(SqlType type) {
    return isExactNumber(type) || type.family() == Family.FLOAT;
  }

  /** A date, a time or both. */
  public static boolean isTemporal(SqlType type) {
    return switch (type.family()) {
      case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> true;
      default -> false;
    };
  }

  /** A number with an exponent has no type of ours, since only some databases make it a double. */
  public boolean mayBeDouble(Expr value) {
    return of(value).family() == Family.FLOAT
        || (value instanceof Literal literal && WITH_EXPONENT.matcher(literal.text()).matches());
  }

  public static boolean isText(SqlType type) {
    return type.family() == Family.TEXT || type.family() == Family.CHAR;
  }

  /** Whether the type is inferred, and so known only in outline. */
  public static boolean isComputed(SqlType type) {
    return type.is(Mark.COMPUTED);
  }

  /** Whether it is that of a count, which is never negative. */
  static boolean isCount(SqlType type) {
    return type.is(Mark.COUNT);
  }

  /** The integer type without what is known of its values. */
  public static SqlType widest(SqlType type) {
    return isComputed(type)
        ? TypeInference.integer(type.width(), type.width(), isUnsigned(type))
        : type;
  }

  /** That of a signed integer of so many bits, which no table declares. */
  public static SqlType integerOf(int width) {
    return TypeInference.integer(width, width, false);
  }

  public static boolean isUnsigned(SqlType type) {
    return type.is(Mark.UNSIGNED);
  }

  /**
   * Whether a value may only be compared, or pass through as a column. It is not on the list of
   * those that stay the same in CASE, an aggregate or a set operation, or on leaving a subquery.
   */
  public static boolean isPlaceBound(SqlType type) {
    return type.is(Mark.PLACE_BOUND);
  }

  /** The bits in which the database holds an integer. */
  public static int width(SqlType type) {
    return type.width();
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
        && groupsAsItCompares(left)
        && left.collation().equals(right.collation())
        && (left.family() != Family.FLOAT
            || (!isComputed(left) && left.name().equals(right.name())));
  }

  /** Whether two values of the type fall into one group exactly when they are equal. */
  public boolean groupsAsItCompares(SqlType type) {
    return type.family() != Family.UNKNOWN
        && !(type.family() == Family.TIMESTAMP_TZ && dialect.has(Meaning.COMPARES_LOCAL_TIMES));
  }

  /** The same for two operands, where a literal or marker may adapt to the other's type. */
  public boolean comparesLike(Expr left, Expr right) {
    return comparesLike(of(left), of(right)) || adapts(left, of(right)) || adapts(right, of(left));
  }

  private boolean adapts(Expr constant, SqlType type) {
    if (constant instanceof Marker) {
      // Elsewhere a number bound to it would turn a comparison of texts into one of numbers. Under
      // affinity, a text bound to it is a number to a column, and a text to an expression.
      return type.family() != Family.UNKNOWN
          && !affinity
          && (dialect.has(Meaning.TYPED_MARKERS)
              || !(isText(type) || type.family() == Family.BINARY));
    }
    return adaptsCollation(constant)
        && (isText(type)
            || (constant instanceof Literal
                && (type.family() == Family.DATE || type.family() == Family.TIMESTAMP)));
  }

  /** Whether a value of one type can stand for an equal value of the other in any expression. */
  public boolean interchangeable(SqlType left, SqlType right) {
    // Beside a CHAR, a varchar ignores its trailing blanks and a text does not.
    return holdSameValues(left, right)
        && !(left.family() == Family.TEXT
            && dialect.has(Meaning.TEXT_IS_NOT_VARCHAR)
            && !left.name().equals(right.name()));
  }

  boolean holdSameValues(SqlType left, SqlType right) {
    if (!isIdentity(left)
        || !isIdentity(right)
        || !comparesLike(left, right)
        || isPlaceBound(left) != isPlaceBound(right)) {
      return false;
    } else if (isPlaceBound(left)) {
      return left.equals(right);
    } else if (affinity) {
      return left.family() == right.family() && isComputed(left) == isComputed(right);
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
    return dialect.has(Meaning.LISTS_SEE_PADDING)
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
        || (affinity && type.family() == Family.DECIMAL && !isComputed(type));
  }

  /** The bits that the result of an operation on integers may need. */
  public static int bound(String symbol, int left, int right) {
    return switch (symbol) {
      case "+", "-" -> Math.max(left, right) + 1;
      case "*" -> left + right;
      case "%" -> Math.min(left, right);
      default -> left;
    };
  }

  /** A bound on the digits before the point of an exact number; -1 if there is none. */
  static int digits(SqlType type) {
    return type.family() == Family.INTEGER ? bits(type) * 3 / 10 + 1 : type.precision();
  }

  /** Whether the value is an integer or a truth value of at most 32 bits. */
  public boolean isNarrowInteger(Expr value) {
    SqlType type = of(value);
    return type.family() == Family.BOOLEAN
        || (type.family() == Family.INTEGER && bits(type) <= Integer.SIZE);
  }

  /** Whether the value could be 0 as it is, and 0.00 once it has been stored. */
  public boolean isPaddedWhenStored(Expr value) {
    if (!dialect.has(Meaning.UNPADDED_BRANCHES) || !(value instanceof Call call)) {
      return false;
    }
    List<Expr> operands = call.operands();
    List<Expr> branches = Exprs.picked(call, Set.of("IF"));
    List<SqlType> given =
        Lists.map(Lists.filter(branches, branch -> !branch.equals(Literal.NULL)), this::of);
    boolean uneven =
        given.size() > 1
            && Lists.any(given, type -> type.family() == Family.DECIMAL)
            && Lists.any(given, type -> type.scale() < 0 || type.scale() != given.get(0).scale());
    return (uneven && Lists.all(given, Types::isExactNumber))
        || Lists.any(branches, this::isPaddedWhenStored)
        || (call.op().name().equals("NULLIF") && isPaddedWhenStored(operands.get(0)));
  }

  /** Whether IS NULL is true only of NULL. It also is of a row of NULLs, or a date of zeros. */
  public boolean hasPlainNulls(SqlType type) {
    return type.family() != Family.UNKNOWN
        && !isPlaceBound(type)
        && (isNumber(type) || isText(type) || !dialect.has(Meaning.ZERO_DATES));
  }

  /** Whether values of the type may be compared to fewer digits than they are looked up with. */
  public boolean mayCompareRoughly(SqlType type) {
    return dialect.has(Meaning.HIDDEN_DIGITS)
        && (type.family() == Family.UNKNOWN || (type.family() == Family.FLOAT && isComputed(type)));
  }

  /** Whether the value has more digits than a derived table would keep. */
  public boolean hasHiddenDigits(Expr expression) {
    return dialect.has(Meaning.HIDDEN_DIGITS) && hidesDigits(expression);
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
    return dialect.has(Meaning.HIDDEN_DIGITS)
        && !(rel instanceof Fence)
        && ((!rel.defined().isEmpty() && Lists.any(rel.expressions(), this::hidesDigits))
            || Lists.any(rel.inputs(), this::hasHiddenDigits));
  }
}
