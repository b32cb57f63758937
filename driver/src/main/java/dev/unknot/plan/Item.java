package dev.unknot.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A column and its value. In a projection, a column that is its own value just passes through. */
public record Item(Column column, Expr value) {
  public static List<Item> passing(Collection<Column> columns) {
    List<Item> items = new ArrayList<>(columns.size());
    for (Column column : columns) {
      items.add(new Item(column, column));
    }
    return items;
  }

  public static List<Column> columns(List<Item> items) {
    List<Column> columns = new ArrayList<>(items.size());
    for (Item item : items) {
      columns.add(item.column);
    }
    return columns;
  }

  public static List<Expr> values(List<Item> items) {
    List<Expr> values = new ArrayList<>(items.size());
    for (Item item : items) {
      values.add(item.value);
    }
    return values;
  }

  public static Map<Column, Expr> definitions(List<Item> items) {
    Map<Column, Expr> definitions = new HashMap<>();
    for (Item item : items) {
      definitions.put(item.column, item.value);
    }
    return definitions;
  }

  public static List<Item> zip(List<Column> columns, List<? extends Expr> values) {
    List<Item> items = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      items.add(new Item(columns.get(i), values.get(i)));
    }
    return items;
  }
}
