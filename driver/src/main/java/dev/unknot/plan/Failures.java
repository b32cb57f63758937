package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Whether evaluating something can raise an error for some rows and not for others. What can must
 * not be moved to rows that it did not see. Where a SUM can overflow, a quirk sees to it.
 */
public final class Failures {

  private final Dialect dialect;
  private final Types types;
  private final Keys keys;
  private final Map<Object, Boolean> known = new IdentityHashMap<>();

  Failures(Dialect dialect, Types types, Keys keys) {
    this.dialect = dialect;
    this.types = types;
    this.keys = keys;
  }

  public boolean canFail(Rel rel) {
    Boolean result = known.get(rel);
    if (result == null) {
      types.budget.spend(1);
      result =
          (rel instanceof Scan scan && scan.source().canFail())
              || (rel instanceof CteScan cte
                  && (cte.cte().isRecursive() || canFail(cte.cte().definition())))
              || (rel instanceof SetOp && convertsBranches(rel))
              || Lists.any(rel.expressions(), this::canFail)
              || Lists.any(rel.inputs(), this::canFail);
      known.put(rel, result);
    }
    return result;
  }

  public boolean canFail(Expr expression) {
    if (!(expression instanceof Call) && !(expression instanceof Subquery)) {
      return false;
    }
    Boolean result = known.get(expression);
    if (result == null) {
      types.budget.spend(1);
      result =
          expression instanceof Call call && call.op().equals(Op.GUARDED_CASE)
              ? canFail(call.operand(0))
              : failsItself(expression) || Lists.any(expression.operands(), this::canFail);
      known.put(expression, result);
    }
    return result;
  }

  /** Whether it can fail although its operands do not. */
  public boolean failsItself(Expr expression) {
    if (expression instanceof Subquery subquery) {
      return mayHaveTooManyRows(subquery) || canFail(subquery.plan()) || convertsMembers(subquery);
    }
    if (!(expression instanceof Call call)
        || types.dates.cannotFail(call)
        || types.documents.cannotFail(call)) {
      return false;
    }
    boolean divides = call.op().name().equals("/") || call.op().name().equals("%");
    if (call.free().isEmpty()
        && !call.hasSubquery()
        && !divides
        && !call.op().hasRole(Builtin.Role.AGGREGATE)
        && Lists.all(call.operands(), this::isSpelledOut)) {
      // Databases fold these while preparing, so both forms fail or neither does.
      return false;
    }
    List<Expr> operands = call.operands();
    return switch (call.kind()) {
      case AND, OR, NOT, IS_TRUTH -> converts() && !Lists.all(operands, this::isTruthValue);
      case IS_NULL, IS_NOT_NULL, ROW, COLLATE, FILTER, CONSTRUCTOR, OVER -> false;
      case COMPARE, SAME, BETWEEN, IN_LIST -> convertsAny(operands);
      case LIKE ->
          !(operands.get(1) instanceof Literal || operands.get(1) instanceof Marker)
              && !(dialect.has(Errors.LENIENT) && call.op().name().equals("LIKE"));
      case CASE -> convertsAny(Exprs.results(call));
      case SIMPLE_CASE -> convertsAny(Exprs.results(call)) || convertsAny(candidates(operands));
      case ARITHMETIC -> arithmeticFails(call);
      case NEGATE -> negationFails(types.of(operands.get(0)));
      case CAST -> castFails(call);
      case OPERATOR -> operatorFails(call);
      case FUNCTION, KEYWORD_FUNCTION -> functionFails(call);
    };
  }

  public boolean mayHaveTooManyRows(Subquery subquery) {
    return subquery.kind() == SubqueryKind.SCALAR
        && !dialect.has(Meaning.FIRST_ROW_SCALARS)
        && !keys.atMostOneRow(subquery.plan());
  }

  private boolean isSpelledOut(Expr expression) {
    return !Exprs.contains(expression, part -> part instanceof Marker);
  }

  private static List<Expr> candidates(List<Expr> operands) {
    List<Expr> compared = new ArrayList<>(List.of(operands.get(0)));
    for (int i = 1; i < operands.size() - 1; i += 2) {
      compared.add(operands.get(i));
    }
    return compared;
  }

  private boolean converts() {
    return dialect.has(Errors.FAILING_CONVERSIONS);
  }

  private boolean isTruthValue(Expr operand) {
    return types.of(operand).family() == Family.BOOLEAN
        || Types.isNumber(types.of(operand))
        || operand.free().isEmpty();
  }

  private boolean convertsBranches(Rel setOp) {
    for (int i = 0; converts() && i < setOp.output().size(); i++) {
      int position = i;
      List<Expr> values =
          Lists.map(
              setOp.inputs(),
              branch ->
                  branch instanceof Project
                      ? branch.expressions().get(position)
                      : branch.output().get(position));
      if (convertsAny(values)) {
        return true;
      }
    }
    return false;
  }

  private boolean convertsMembers(Subquery subquery) {
    for (int i = 0; i < subquery.operands().size(); i++) {
      if (convertsAny(List.of(subquery.operands().get(i), subquery.plan().output().get(i)))) {
        return true;
      }
    }
    return false;
  }

  /** Whether bringing the values to one type may have to convert one that varies by row. */
  private boolean convertsAny(List<Expr> values) {
    if (!converts()) {
      return false;
    }
    List<Expr> typed =
        Lists.filter(values, value -> !(value instanceof Marker) && !adaptsAtOnce(value));
    if (typed.size() < 2) {
      return false;
    }
    int kind = conversionClass(types.of(typed.get(0)));
    boolean allConstant =
        Lists.all(typed.subList(1, typed.size()), value -> value.free().isEmpty());
    // A constant of a type that we do not know is converted only if the other side is no text.
    return !Lists.all(typed, value -> conversionClass(types.of(value)) == kind && kind >= 0)
        && !(allConstant && kind > 0 && !Lists.any(typed, Expr::hasSubquery));
  }

  private static boolean adaptsAtOnce(Expr value) {
    return value instanceof Literal literal
        && (literal.kind() == ConstantKind.NULL || literal.kind() == ConstantKind.STRING);
  }

  /** Equal for types that convert to each other without failing: 0 for text, -1 for none. */
  private static int conversionClass(SqlType type) {
    return switch (type.family()) {
      case TEXT, CHAR -> 0;
      case INTEGER, DECIMAL, FLOAT -> 1;
      case DATE, TIMESTAMP, TIMESTAMP_TZ -> 2;
      case BOOLEAN -> 3;
      case TIME -> 4;
      case BINARY -> 5;
      case UUID -> 6;
      case UNKNOWN -> -1;
    };
  }

  private boolean arithmeticFails(Call call) {
    String symbol = call.op().name();
    SqlType left = types.of(call.operand(0));
    SqlType right = types.of(call.operand(1));
    boolean lenient = dialect.has(Errors.LENIENT);
    if (dialect.has(Meaning.AFFINITY)
        || dialect.has(Errors.WRAPS)
        || (lenient
            && Lists.any(call.operands(), operand -> Exprs.is(operand, Kind.CONSTRUCTOR)))) {
      return false;
    } else if (symbol.equals("/") || symbol.equals("%")) {
      boolean exact = Types.isExactNumber(left) && Types.isExactNumber(right);
      boolean safeDivisor =
          isAtLeastOne(call.operand(1))
              || (exact && isNeverZero(call.operand(1)) && !quotientMayOverflow(call));
      return !(safeDivisor && Types.isNumber(left)) && !(lenient && exact);
    } else if (!Types.isExactNumber(left) || !Types.isExactNumber(right)) {
      return !overflowsSilently(call)
          && !shiftsFloat(call)
          && !(symbol.equals("-")
              && left.family() == Family.DATE
              && right.family() == Family.DATE
              && lenient);
    }
    SqlType result = types.of(call);
    if (result.family() == Family.INTEGER) {
      return Types.isUnsigned(result)
          || Types.bound(symbol, Types.bits(left), Types.bits(right)) > Types.width(result);
    }
    int most = dialect.semantics().decimalDigits();
    return most > 0 && (result.precision() < 0 || result.precision() > most);
  }

  private static boolean isAtLeastOne(Expr value) {
    return value instanceof Literal literal
        && literal.isNumber()
        && new BigDecimal(literal.text()).compareTo(BigDecimal.ONE) >= 0;
  }

  private static boolean isNeverZero(Expr value) {
    return value instanceof Call call
        && call.op().name().equals("NULLIF")
        && call.operand(1).equals(Literal.ZERO);
  }

  /** Whether it may divide the lowest integer of its type by -1. */
  public boolean quotientMayOverflow(Call call) {
    SqlType result = types.of(call);
    Expr divisor =
        isNeverZero(call.operand(1)) ? call.operand(1).operands().get(0) : call.operand(1);
    return call.op().name().equals("/")
        && result.family() == Family.INTEGER
        && Types.bits(types.of(call.operand(0))) >= Types.width(result)
        && !Types.isCount(types.of(divisor));
  }

  /** A short literal is too small to take the largest float any further. */
  private boolean shiftsFloat(Call call) {
    return !call.op().name().equals("*")
        && Lists.all(call.operands(), operand -> Types.isNumber(types.of(operand)))
        && Lists.any(
            call.operands(),
            operand ->
                operand instanceof Literal literal
                    && literal.isNumber()
                    && literal.text().length() < 20);
  }

  private boolean overflowsSilently(Call call) {
    return dialect.has(Meaning.INFINITE_FLOATS)
        && Lists.all(call.operands(), operand -> Types.isNumber(types.of(operand)));
  }

  private boolean negationFails(SqlType type) {
    if (dialect.has(Errors.WRAPS) || dialect.has(Meaning.AFFINITY)) {
      return false;
    } else if (type.family() == Family.INTEGER) {
      return Types.bits(type) >= (dialect.has(Errors.LENIENT) ? 64 : Types.width(type));
    }
    return !Types.isNumber(type);
  }

  private boolean castFails(Call call) {
    SqlType from = types.of(call.operand(0));
    SqlType to = types.of(call);
    if (dialect.has(Errors.LENIENT) || dialect.has(Errors.WRAPS)) {
      return call.op().name().equalsIgnoreCase("JSON");
    } else if (call.operand(0) instanceof Marker
        || call.op().name().equalsIgnoreCase("TEXT")
        || call.op().name().equalsIgnoreCase("VARCHAR")) {
      return false;
    } else if (to.family() == Family.INTEGER
        && call.operand(0) instanceof Call field
        && field.op().name().equals("EXTRACT")
        && field.op().pieces().get(0).matches("(?i).*\\W(YEAR|QUARTER|MONTH|DAY)\\W.*")) {
      // Only a time of infinity has no whole year.
      return false;
    } else if (from.family() == Family.INTEGER && to.family() == Family.INTEGER) {
      return Types.bits(from) > Types.width(to);
    } else if (from.family() == Family.INTEGER && to.family() == Family.DECIMAL) {
      return !call.op().name().equals(dialect.hugeIntegerType()) && call.op().name().contains("(");
    }
    return !(to.family() == Family.DATE && conversionClass(from) == 2);
  }

  private boolean operatorFails(Call call) {
    return switch (call.op().name()) {
      case Op.COLLATED, Op.TEST -> false;
      case "||" ->
          !dialect.has(Errors.LENIENT)
              && !Lists.all(
                  call.operands(),
                  operand ->
                      operand instanceof Marker
                          || Types.isText(types.of(operand))
                          || Exprs.is(operand, call.kind()));
      case "->",
          "->>",
          "#>",
          "#>>",
          "@>",
          "<@",
          "?",
          "??",
          "?|",
          "?&",
          "??|",
          "??&",
          "= ANY",
          "<> ALL" ->
          !dialect.has(Meaning.SAFE_DOCUMENT_OPERATORS);
      case "&", "|", "^", "~", "<<", ">>", "XOR", "!", "+", "MOD" -> !dialect.has(Errors.LENIENT);
      default -> true;
    };
  }

  private boolean mayBeArray(Expr value) {
    if (types.of(value).family() != Family.UNKNOWN) {
      return false;
    }
    if (!(value instanceof Call call)) {
      return !(value instanceof Literal) && !types.of(value).name().startsWith("json");
    }
    String name = call.op().name().toUpperCase(Locale.ROOT);
    return call.kind() == Kind.CONSTRUCTOR
        || name.endsWith("]")
        || Builtin.STABLE.equals(call.op().builtin())
        || (!name.contains("JSON")
            && (name.contains("ARRAY")
                || name.startsWith("REGEXP_MATCH")
                || Lists.any(call.operands(), this::mayBeArray)));
  }

  private boolean functionFails(Call call) {
    Builtin builtin = call.op().builtin();
    List<Expr> operands = call.operands();
    if (builtin == null) {
      return true;
    } else if (call.op().name().equals("ABS") && operands.size() == 1) {
      SqlType type = types.of(operands.get(0));
      return (dialect.has(Meaning.AFFINITY)
              && (type.family() != Family.INTEGER || !Types.isComputed(type)))
          || negationFails(type);
    } else if (call.op().name().equals("ARRAY_AGG") && dialect.has(Errors.STRICT)) {
      // Arrays become the rows of a matrix, so each must have the length of the others.
      return mayBeArray(operands.get(0));
    } else if (builtin.promises(Promise.SAFE_WITH_LITERALS)) {
      return !dialect.has(Errors.LENIENT)
          && (operands.isEmpty()
              || types.of(operands.get(0)).family() == Family.UNKNOWN
              || (converts()
                  && builtin.result() == Builtin.Result.NUMBER
                  && Types.isText(types.of(operands.get(0))))
              || !Lists.all(
                  operands.subList(1, operands.size()),
                  operand ->
                      operand instanceof Literal literal && !literal.text().startsWith("-")));
    } else if (builtin.result() == Builtin.Result.COMMON || call.op().name().equals("NULLIF")) {
      return convertsAny(operands);
    }
    boolean parsesText =
        converts()
            && builtin.result() == Builtin.Result.SMALL_INTEGER
            && !call.op().name().endsWith("LENGTH")
            && !Set.of("ASCII", "POSITION").contains(call.op().name())
            && Lists.any(operands, operand -> conversionClass(types.of(operand)) <= 0);
    return !builtin.promises(Promise.SAFE) || parsesText;
  }
}
