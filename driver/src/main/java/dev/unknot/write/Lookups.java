package dev.unknot.write;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Fault;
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
import java.util.function.Function;

/** Hides a column from its indexes where a join would look up another value than it should. */
final class Lookups {
  private Lookups() {}

  /** The operands of a comparison, as they are to be written. */
  static List<Expr> exact(Call comparison, Function<Column, Sql> columns, Context context) {
    List<Expr> sides = comparison.operands();
    if (!context.has(Fault.INEXACT_LOOKUPS)
        || !(comparison.op().equals(Op.EQUALS) || comparison.kind() == Op.Kind.SAME)) {
      return sides;
    }
    Types types = context.types();
    return Lists.map(
        sides,
        side -> {
          SqlType type = side instanceof Column column ? column.type() : SqlType.UNKNOWN;
          if (type.family() == SqlType.Family.INTEGER
              && Lists.any(sides, other -> mayBeConstantFraction(other, columns, types))) {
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
      Expr value, Function<Column, Sql> columns, Types types) {
    SqlType type = types.of(value);
    return type.family() != SqlType.Family.INTEGER
        && (Types.isNumber(type) || Types.isText(type))
        && !(value instanceof Literal literal && literal.text().matches("'-?\\d+'"))
        && Lists.all(
            value.free(),
            column ->
                columns.apply(column).source() == Sql.Source.SUBQUERY
                    || BlockWriter.isConstant(columns.apply(column).text()));
  }
}
