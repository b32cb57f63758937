package dev.unknot.choose.writes;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Writes;
import dev.unknot.dialect.Writes.Mark;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.sql.Declined;
import dev.unknot.sql.WriteText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Another plan meets the rows in another order. This declines the writes that could tell. */
final class RowOrder {
  private RowOrder() {}

  static void requireSameInserts(WriteFrame.Write write, Table table, Rel rows, Context context) {
    Rel top = rows instanceof Project ? rows.input() : rows;
    if (top instanceof Order order && context.keys().isTotal(order)) {
      return;
    }
    String decided =
        write.text().extras().resolvesConflicts()
            ? "which of two conflicting rows stays"
            : numbers(write, table, rows, context)
                ? "their generated values"
                : checksItself(write, table) ? "whether a row finds its parent" : null;
    if (decided != null) {
      throw new Declined(
          "the order of the inserted rows decides " + decided + ", and no ORDER BY fixes it");
    }
  }

  /** Whether a numbered column is left out, or may be given NULL. */
  private static boolean numbers(WriteFrame.Write write, Table table, Rel rows, Context context) {
    Dialect dialect = context.dialect();
    List<String> listed =
        write.text().columns().isEmpty()
            ? Lists.map(
                Lists.filter(table.fields(), field -> !field.hidden() && !field.computed()),
                field -> dialect.columnKey(field.name()))
            : Lists.map(write.text().columns(), name -> dialect.columnKey(name.value()));
    Columns present = context.nulls().neverNull(rows);
    return write.target().marks().contains(Mark.NUMBERS_ROWS)
        || Lists.any(
            write.target().numbered(),
            name -> {
              int position = listed.indexOf(dialect.columnKey(name));
              return position < 0
                  || listed.size() != rows.output().size()
                  || !present.contains(rows.output().get(position));
            });
  }

  /** The values are those of the assignments. */
  static void requireSameChanges(
      WriteFrame.Write write, Table table, List<Expr> values, Dialect dialect) {
    if (write.text().verb() == Writes.Verb.DELETE && checksItself(write, table)) {
      throw new Declined(
          "its table refers to itself, so the order of the rows decides if it fails");
    }
    if (write.target().concurrency().locksReads()
        && readsEarlierAssignment(write.text(), values, dialect)) {
      throw new Declined("the plan decides whether an assignment sees the one before it");
    }
    List<WriteText.Assignment> assignments = write.text().assignments();
    for (int i = 0; i < assignments.size(); i++) {
      Name column = assignments.get(i).column();
      // Two rows that get one constant collide in either order, if they do at all.
      if (!values.get(i).free().isEmpty() && mayBeUnique(column, table, dialect)) {
        throw new Declined(
            "it changes the key %s, so the order of the rows decides if two collide"
                .formatted(column.spelling()));
      }
    }
  }

  private static boolean readsEarlierAssignment(
      WriteText text, List<Expr> values, Dialect dialect) {
    Set<String> assigned = new HashSet<>();
    for (int i = 0; i < text.assignments().size(); i++) {
      for (Column read : values.get(i).free()) {
        Table.Field field = Scan.field(read);
        if (assigned.contains(dialect.columnKey(field.name())) || (i > 0 && field.computed())) {
          return true;
        }
      }
      if (!assigned.add(dialect.columnKey(text.assignments().get(i).column().value()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayBeUnique(Name column, Table table, Dialect dialect) {
    String wanted = dialect.columnKey(column.value());
    return Stream.concat(
            table.indexes().stream().filter(Table.Index::unique).map(Table.Index::fields),
            table.narrowIndexes().stream().map(Table.NarrowIndex::fields))
        .flatMap(List::stream)
        .map(table.fields()::get)
        .anyMatch(field -> field.computed() || dialect.columnKey(field.name()).equals(wanted));
  }

  private static boolean checksItself(WriteFrame.Write write, Table table) {
    return write.target().marks().contains(Mark.CHECKS_EACH_ROW)
        && Lists.any(table.foreignKeys(), key -> key.parent().equals(table.identity()));
  }
}
