package dev.unknot.it.fuzz.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What an expression can refer to.
 *
 * @param columns of this query block; one that is listed twice is picked twice as often
 * @param outer of the enclosing block, or null
 * @param groupedRows above an aggregation, the rows that aggregates read; otherwise null
 * @param allowsBareNames whether a name that is unique here may go without its table
 */
record Scope(List<Column> columns, Scope outer, Scope groupedRows, boolean allowsBareNames) {
  static final Scope EMPTY = new Scope(List.of(), null, null, false);

  /**
   * A column in reach.
   *
   * @param table the stored table or the CTE that it comes straight from, or null
   */
  record Column(String alias, String name, Type type, Table table) {
    Sql sql() {
      return new Sql.Text(alias + "." + name);
    }

    Sql fromOutside() {
      return Sql.sql("{}{}", sql(), Sql.Flag.CORRELATED);
    }

    boolean isStored() {
      return table != null && !table.fields().get(0).declaration().isEmpty();
    }
  }

  static Scope of(List<Column> columns, Scope outer) {
    return new Scope(List.copyOf(columns), outer, null, false);
  }

  Scope groupedBy(List<Column> keys) {
    return new Scope(
        keys.stream().filter(key -> key.type().isExact()).toList(), outer, this, false);
  }

  /** Hides the columns of enclosing blocks that are above an aggregation. */
  Scope withoutOuterGroupKeys() {
    if (outer == null) {
      return this;
    }
    Scope rest = outer.withoutOuterGroupKeys();
    Scope next = rest.groupedRows == null ? rest : of(List.of(), rest.outer);
    return new Scope(columns, next, groupedRows, allowsBareNames);
  }

  List<Column> ofType(Type type) {
    return matching(column -> column.type() == type);
  }

  List<Column> matching(Predicate<Column> test) {
    return columns.stream().filter(test).toList();
  }

  /** The columns of all enclosing blocks, with those of the nearest one three times. */
  List<Column> outerColumns() {
    List<Column> found = new ArrayList<>();
    for (Scope level = outer; level != null; level = level.outer) {
      for (int i = level == outer ? 3 : 1; i > 0; i--) {
        found.addAll(level.columns);
      }
    }
    return found;
  }

  boolean isUnique(Column column) {
    return matching(other -> other.name().equals(column.name()) && !other.equals(column)).isEmpty();
  }
}
