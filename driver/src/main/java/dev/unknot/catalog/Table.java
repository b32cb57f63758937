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
 */
public record Table(
    String identity,
    Kind kind,
    List<Field> fields,
    List<Index> indexes,
    long rows,
    @Nullable String viewDefinition) {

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
}
