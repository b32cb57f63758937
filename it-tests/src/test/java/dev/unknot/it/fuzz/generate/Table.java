package dev.unknot.it.fuzz.generate;

import java.util.List;

/**
 * A generated table, or a CTE.
 *
 * @param hasUniqueId whether no two rows share an {@code id}, declared so or not
 * @param indexed the columns that have a plain index
 * @param rows literals
 */
record Table(
    String name,
    List<Field> fields,
    boolean hasUniqueId,
    List<String> indexed,
    List<List<String>> rows) {

  /** A column. It has a declaration only if it is stored. */
  record Field(String name, Type type, String declaration) {}

  static Table computed(String name, List<Field> fields) {
    return new Table(name, fields, false, List.of(), List.of());
  }

  Table withRows(List<List<String>> others) {
    return new Table(name, fields, hasUniqueId, indexed, others);
  }
}
