package dev.unknot.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or view, as a name resolves in the current session.
 *
 * @param identity equal exactly when two names mean the same table
 * @param fields in the order of {@code *}
 * @param rows an estimate, or -1 if there is none
 * @param viewDefinition the SELECT behind a view, or null if this is none or it may not be read
 * @param narrowIndexes those that serve only some rows, or not the whole value of a column
 * @param primaryKey positions in {@code fields}, where foreign keys can mean it without naming them
 */
public record Table(
    String identity,
    Kind kind,
    List<Field> fields,
    List<Index> indexes,
    long rows,
    @Nullable String viewDefinition,
    Access access,
    List<NarrowIndex> narrowIndexes,
    List<Integer> primaryKey,
    List<ForeignKey> foreignKeys) {

  /** A table that the user may read, without narrow indexes or foreign keys. */
  public Table(
      String identity,
      Kind kind,
      List<Field> fields,
      List<Index> indexes,
      long rows,
      @Nullable String viewDefinition) {
    this(
        identity,
        kind,
        fields,
        indexes,
        rows,
        viewDefinition,
        Access.OPEN,
        List.of(),
        List.of(),
        List.of());
  }

  public Table withAccess(Access other) {
    return new Table(
        identity,
        kind,
        fields,
        indexes,
        rows,
        viewDefinition,
        other,
        narrowIndexes,
        primaryKey,
        foreignKeys);
  }

  /** This table with no promise that rows are unique, or have a parent. */
  public Table withoutKeys() {
    List<Index> plain = indexes.stream().map(index -> new Index(index.fields(), false)).toList();
    return new Table(
        identity,
        kind,
        fields,
        plain,
        rows,
        viewDefinition,
        access,
        narrowIndexes,
        primaryKey,
        List.of());
  }

  public Table withForeignKeys(List<ForeignKey> others) {
    return new Table(
        identity,
        kind,
        fields,
        indexes,
        rows,
        viewDefinition,
        access,
        narrowIndexes,
        primaryKey,
        others);
  }

  /** What the user may do with it. */
  public enum Access {
    /** Read every column; and the text of a view means what the view does. */
    OPEN,
    /** Read every column of a view, but only by its name: it is a security barrier, say. */
    SEALED,
    /** Read only some columns, or none. */
    RESTRICTED
  }

  /** Whether two scans in one statement see the same rows. */
  public enum Kind {
    /** They do: ordinary, temporary and partitioned tables, and materialized views. */
    STORED,
    /** They do if the definition shows it. */
    VIEW,
    /** They may not, or a scan may have effects: foreign, linked, virtual and system tables. */
    VOLATILE
  }

  /**
   * A column.
   *
   * @param name as stored in the catalogue
   * @param notNull only if the database enforces it for every row that a scan returns
   * @param hidden whether {@code *} leaves it out
   * @param computed whether reading it evaluates an expression, which could fail
   * @param distinctValues an estimate, or -1 if there is none
   */
  public record Field(
      String name,
      SqlType type,
      boolean notNull,
      boolean hidden,
      boolean computed,
      long distinctValues) {}

  /**
   * An index over all rows, or the leading plain columns of one.
   *
   * @param fields positions in {@link Table#fields}, from 0
   * @param unique only if no two rows of a scan can ever be equal and non-null on these fields,
   *     under the fields' own collations: not for deferrable, partial or prefix indexes
   */
  public record Index(List<Integer> fields, boolean unique) {}

  /**
   * An index on some rows, on the start of a value or on an expression. It proves no key.
   *
   * @param fields its leading plain columns; for an expression, the columns that it reads
   */
  public record NarrowIndex(List<Integer> fields) {}
}
