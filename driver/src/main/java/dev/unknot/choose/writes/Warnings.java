package dev.unknot.choose.writes;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The rules take it that a lenient database raises no error for a text that is no number, or for a
 * division by zero. In a write it does. So there, only what cannot even warn may meet other rows.
 */
final class Warnings {
  private static final Set<String> ON_ANY_TYPE = Set.of("COUNT", "MIN", "MAX", "ROW_NUMBER");
  private static final Set<String> ON_NUMBERS = Set.of("SUM", "AVG", "ABS");

  private Warnings() {}

  static void requireNone(Plan plan, Context context) {
    for (Rel tree : plan.trees()) {
      if (Rels.contains(tree, rel -> mayWarn(rel, rel == plan.root(), context.types()))) {
        throw new Declined(
            "it converts or divides values, which can fail in a write for rows that a new plan reads");
      }
    }
  }

  /** A stored value without a subquery is computed for the same rows in every form. */
  private static boolean mayWarn(Rel rel, boolean isStored, Types types) {
    return Lists.any(
        rel.expressions(),
        value ->
            (!isStored || !(rel instanceof Project) || value.hasSubquery())
                && (((rel instanceof Filter || rel instanceof Join) && !isTruth(value, types))
                    || Exprs.contains(value, part -> !isQuiet(part, types))));
  }

  private static boolean isQuiet(Expr part, Types types) {
    List<Expr> operands = part.operands();
    if (part instanceof Subquery subquery) {
      return IntStream.range(0, operands.size())
          .allMatch(i -> types.comparesLike(operands.get(i), subquery.plan().output().get(i)));
    }
    if (!(part instanceof Call call)) {
      return true;
    }
    String name = call.op().name();
    boolean numbers = Lists.all(operands, operand -> isNumber(operand, types));
    return switch (call.kind()) {
      case AND, OR, NOT, IS_TRUTH -> Lists.all(operands, operand -> isTruth(operand, types));
      case IS_NULL, IS_NOT_NULL, LIKE, OVER -> true;
      case COMPARE, SAME, BETWEEN, IN_LIST -> numbers || areAlike(operands, types);
      case ARITHMETIC, NEGATE -> numbers && !name.equals("/") && !name.equals("%");
      case CASE ->
          IntStream.range(0, operands.size() / 2)
              .allMatch(i -> isTruth(operands.get(2 * i), types));
      case FUNCTION ->
          ON_ANY_TYPE.contains(name)
              || (numbers && ON_NUMBERS.contains(name))
              || (name.equals("COALESCE") && (numbers || areAlike(operands, types)));
      default -> false;
    };
  }

  /** A marker may be bound to a number, which makes numbers of the texts that it meets. */
  private static boolean areAlike(List<Expr> operands, Types types) {
    Expr first = operands.get(0);
    return Lists.all(
        operands, other -> other.equals(Literal.NULL) || types.comparesLike(first, other));
  }

  private static boolean isNumber(Expr value, Types types) {
    return value.equals(Literal.NULL) || Types.isNumber(types.of(value));
  }

  private static boolean isTruth(Expr value, Types types) {
    return types.of(value).family() == SqlType.Family.BOOLEAN || isNumber(value, types);
  }
}
