package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as written. */
public sealed interface Query {
  /** One SELECT, up to its WINDOW clause. */
  record Select(
      boolean distinct,
      List<Node> distinctOn,
      List<Item> items,
      @Nullable From from,
      @Nullable Node where,
      @Nullable Grouping grouping,
      @Nullable Node having,
      List<NamedWindow> windows)
      implements Query {}

  /** A chain of one set operation, such as {@code UNION ALL}. */
  record Compound(String operator, List<Query> branches) implements Query {}

  /** A query with ORDER BY or a limit on its rows. */
  record Ordered(
      Query body, List<SortKey> keys, @Nullable Node limit, @Nullable Node offset, boolean withTies)
      implements Query {}

  /** A query with CTEs. */
  record With(boolean recursive, List<Definition> definitions, Query body) implements Query {}

  /** Rows of constants. */
  record Values(List<List<Node>> rows) implements Query {}

  /** An entry of the select list. */
  record Item(Node value, @Nullable Name alias) {}

  /** A key of ORDER BY, with the words after it, such as {@code " DESC NULLS LAST"}. */
  record SortKey(Node value, String direction) {}

  /**
   * A GROUP BY clause.
   *
   * @param pieces the text around the keys if there are grouping sets; else empty
   */
  record Grouping(List<Node> keys, List<String> pieces) {}

  /** An entry of the WINDOW clause. */
  record NamedWindow(Name name, Node.Window window) {}

  /** A CTE; the hint is {@code MATERIALIZED}, {@code NOT MATERIALIZED} or empty. */
  record Definition(Name name, List<Name> columns, String hint, Query query) {}

  /** A part of a FROM clause. */
  sealed interface From {}

  /** A table, view or CTE. */
  record Named(QualifiedName name, @Nullable Name alias, List<Name> columns) implements From {}

  /** A derived table. */
  record Derived(Query query, boolean lateral, @Nullable Name alias, List<Name> columns)
      implements From {}

  /**
   * A function that gives rows.
   *
   * @param declared the columns that the call itself lists, as JSON_TABLE does, or its definitions
   * @param definitions the names and types after the alias, as written; else empty
   * @param read the names that the statement qualifies with this table's; none if it has a star
   */
  record Function(
      Node.Invoke call,
      boolean ordinality,
      List<Declared> declared,
      String definitions,
      List<Name> read,
      @Nullable Name alias,
      List<Name> columns)
      implements From {}

  /** A column that a table function is told to have, with the first word of its type. */
  record Declared(Name name, String type) {}

  /** Two parts, joined on a condition, on the named columns, or on all that they share. */
  record Joined(
      JoinType type, From left, From right, @Nullable Node on, List<Name> using, boolean natural)
      implements From {}

  /** CROSS is only the join that is written so; a comma is INNER. */
  enum JoinType {
    INNER,
    CROSS,
    LEFT,
    RIGHT,
    FULL
  }
}
