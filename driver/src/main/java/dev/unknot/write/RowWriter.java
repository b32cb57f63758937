package dev.unknot.write;

import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Plan;
import dev.unknot.quirk.PartialSnapshots;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes expressions over the row that an UPDATE or a DELETE is about to change. */
public final class RowWriter {
  private final Writer writer;
  private final BlockWriter blocks;
  private final Block row = new Block();

  /**
   * A writer for the expressions of a plan that has no CTE.
   *
   * @param names the text of each column of the write's own tables
   * @param qualifiers the names of those tables, which no subquery may take
   */
  public RowWriter(Plan plan, Map<Column, String> names, List<String> qualifiers, Context context) {
    this.writer = new Writer(plan, new TemporaryTables(), context);
    this.blocks = new BlockWriter(writer, null);
    qualifiers.forEach(writer.tables::reserve);
    names.forEach((column, name) -> row.values.put(column, Sql.column(name)));
  }

  public Written value(Expr value) {
    return Written.resolve(blocks.write(value, row).text(), false);
  }

  /** The WHERE clause, or an empty text. It is written after all values. */
  public Written where(List<Expr> conjuncts) {
    List<String> conditions = new ArrayList<>(blocks.conjuncts(conjuncts, row));
    conditions.addAll(PartialSnapshots.anchors(writer.root(), writer.derived, writer.context));
    writer.checkDerivedTables(true);
    return Written.resolve(
        conditions.isEmpty() ? "" : "WHERE " + String.join(" AND ", conditions), false);
  }
}
