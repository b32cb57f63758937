package dev.unknot.write;

import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.quirk.WindowsInConditions;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.List;

/** Whether expressions can be written in the block that computes their columns. */
final class Fit {
  /** A computed column that is longer than this is not repeated where it is read. */
  private static final int MAX_REPEATED_LENGTH = 400;

  private Fit() {}

  /**
   * False if the block, which is that of {@code rel}, must first become a derived table.
   *
   * @throws Declined if that is needed, and would round a quotient
   */
  static boolean holds(Block block, Rel rel, List<Expr> expressions, BlockWriter blocks) {
    GroupWriter groups = new GroupWriter(blocks);
    boolean misread =
        subqueryReadsComputed(expressions, block)
            || (blocks.context.has(Feature.FILTER_CLAUSE) && filtersByAggregate(expressions, block))
            || (blocks.context.has(WindowsInConditions.QUIRK)
                && connectsWindows(expressions, block))
            || groups.quantifiesFreshAggregate(expressions, block, rel)
            || groups.readsNeighboursKey(expressions, block);
    if (!misread && !repeatsTooMuch(expressions, block)) {
      return true;
    }
    boolean rounds = Lists.any(block.values.values(), Sql::unrounded);
    if (misread && rounds) {
      throw new Declined(
          "the quotients beside a subquery or a window would be rounded in a derived table");
    }
    return rounds;
  }

  /** PostgreSQL allows an aggregate in a window's argument, but not in its FILTER. */
  private static boolean filtersByAggregate(List<Expr> expressions, Block block) {
    return !block.aggregated.isEmpty()
        && Exprs.contains(
            expressions,
            part ->
                Exprs.is(part, Op.Kind.FILTER)
                    && Lists.any(part.operands().get(1).free(), block.aggregated::contains));
  }

  private static boolean connectsWindows(List<Expr> expressions, Block block) {
    return block.windowed
        && Exprs.contains(
            expressions,
            part ->
                (Exprs.is(part, Op.Kind.AND) || Exprs.is(part, Op.Kind.OR))
                    && readsComputed(part.free(), block));
  }

  private static boolean repeatsTooMuch(List<Expr> expressions, Block block) {
    for (Expr expression : expressions) {
      for (Column column : expression instanceof Column ? Columns.NONE : expression.free()) {
        Sql value = block.values.get(column);
        if (value != null
            && (value.source() == Sql.Source.SUBQUERY
                || (value.source() != Sql.Source.COLUMN
                    && value.text().length() > MAX_REPEATED_LENGTH))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean subqueryReadsComputed(List<Expr> expressions, Block block) {
    List<Columns> read =
        Lists.map(Exprs.subqueries(expressions), subquery -> subquery.plan().free());
    for (Expr expression : expressions) {
      if (Exprs.contains(
          expression, part -> part instanceof Call call && call.op().name().equals(Op.WHOLE_ROW))) {
        read.add(expression.free());
      }
    }
    return Lists.any(read, columns -> readsComputed(columns, block));
  }

  private static boolean readsComputed(Columns columns, Block block) {
    for (Column column : columns) {
      Sql value = block.values.get(column);
      if (value != null && value.source() != Sql.Source.COLUMN) {
        return true;
      }
    }
    return false;
  }
}
