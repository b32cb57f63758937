package dev.unknot.quirk;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Window;
import dev.unknot.sql.Declined;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Hides keys from a database's optimizer, which looks only at those that are plain columns. */
final class ComputedKeys {
  private static final String ONE_GROUP = "as an expression, a tiny text or blob makes one group";

  /** By the name of a type, what goes wrong if a key of it is computed. */
  private static final Map<String, String> FAULTS =
      Map.of(
          "tinyint(1)", "a key that drivers read as a truth value would become a number",
          "tinyblob", ONE_GROUP,
          "tinytext", ONE_GROUP);

  private ComputedKeys() {}

  /** A grouping or a window, with an equal expression for each chosen key of its groups. */
  static Rel of(Rel rel, Predicate<Column> which, Context context) {
    for (Expr key : rel instanceof Aggregate ? rel.expressions() : List.<Expr>of()) {
      String fault =
          key instanceof Column column && which.test(column)
              ? FAULTS.get(column.type().name())
              : null;
      if (fault != null) {
        throw new Declined(fault);
      }
    }
    return rel.mapExpressions(
        value ->
            rel instanceof Window
                ? Exprs.mapOperands(
                    value,
                    operand ->
                        Window.partition(value).contains(operand)
                            ? computed(operand, which, context)
                            : operand)
                : computed(value, which, context));
  }

  private static Expr computed(Expr key, Predicate<Column> which, Context context) {
    return key instanceof Column column && which.test(column)
        ? context.call("COALESCE", key, key)
        : key;
  }
}
