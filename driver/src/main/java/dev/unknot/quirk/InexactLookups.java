package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import java.util.List;
import java.util.function.Predicate;

/**
 * A join on MySQL looks up 2 for 1.5 in an index, and goes by the index's collation where a binary
 * one applies. So the column is hidden from its indexes.
 *
 * <p>Evidence: {@code outer-join-by-a-fraction}, {@code binary-collation-against-an-index}.
 */
public final class InexactLookups extends Quirk {
  public static final Quirk QUIRK = new InexactLookups();

  private InexactLookups() {
    super(Product.MYSQL);
  }

  /**
   * The operands of a comparison, as they are to be written.
   *
   * @param isConstant whether a column is written as a literal or a subquery
   */
  public static List<Expr> exact(Call comparison, Predicate<Column> isConstant, Context context) {
    List<Expr> sides = comparison.operands();
    if (!context.has(QUIRK)
        || !(comparison.op().equals(Op.EQUALS) || comparison.kind() == Op.Kind.SAME)) {
      return sides;
    }
    Types types = context.types();
    return Lists.map(
        sides,
        side -> {
          SqlType type = side instanceof Column column ? column.type() : SqlType.UNKNOWN;
          if (type.family() == SqlType.Family.INTEGER
              && Lists.any(sides, other -> mayBeConstantFraction(other, isConstant, types))) {
            return Exprs.arithmetic(side, "+", Literal.ZERO);
          }
          return Types.isText(type)
                  && !isBinary(type)
                  && Lists.any(sides, other -> isBinary(types.of(other)))
              ? context.call("COALESCE", side, side)
              : side;
        });
  }

  private static boolean isBinary(SqlType text) {
    return text.collation().endsWith("_bin");
  }

  private static boolean mayBeConstantFraction(
      Expr value, Predicate<Column> isConstant, Types types) {
    SqlType type = types.of(value);
    return type.family() != SqlType.Family.INTEGER
        && (Types.isNumber(type) || Types.isText(type))
        && !(value instanceof Literal literal && literal.text().matches("'-?\\d+'"))
        && Lists.all(value.free(), isConstant);
  }
}
