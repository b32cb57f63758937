package dev.unknot.dialect.postgres;

import dev.unknot.catalog.ForeignKey;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the foreign keys of one PostgreSQL table, and how far each can be trusted. */
final class PostgresForeignKeys {
  /**
   * A transaction that keeps its snapshot can delete a parent, and still see a child that another
   * has deleted since.
   */
  static final String MAY_SEE_ORPHANS =
      "pg_catalog.current_setting('transaction_isolation') = 'repeatable read'"
          + " AND pg_catalog.current_setting('transaction_read_only') = 'off'";

  /**
   * A trigger that is younger than its key has been switched off for a while. The triggers of
   * partitions are not looked at. A key with a parent key is the part of it for one partition.
   * Triggers are missing where a key is NOT ENFORCED.
   */
  private static final String KEYS =
      """
      SELECT pg_catalog.array_to_string(k.conkey, ' '), k.confrelid, k.oid, a.attname,
        k.condeferrable, k.convalidated, t.enabled,
        t.untouched AND c.relkind = 'r' AND p.relkind = 'r' AND NOT (%s)
      FROM pg_catalog.pg_constraint k
      JOIN pg_catalog.pg_class c ON c.oid = k.conrelid
      JOIN pg_catalog.pg_class p ON p.oid = k.confrelid
      CROSS JOIN LATERAL (
        SELECT pg_catalog.bool_and(tgenabled IN ('O', 'A')) AS enabled,
          pg_catalog.bool_and(pg_catalog.age(xmin) >= pg_catalog.age(k.xmin)) AS untouched
        FROM pg_catalog.pg_trigger WHERE tgconstraint = k.oid) t
      CROSS JOIN LATERAL pg_catalog.unnest(k.confkey) WITH ORDINALITY u(attnum, place)
      JOIN pg_catalog.pg_attribute a ON a.attrelid = k.confrelid AND a.attnum = u.attnum
      WHERE k.conrelid = ?::text::oid AND k.contype = 'f' AND k.conparentid = 0
      ORDER BY k.oid, u.place
      """
          .formatted(MAY_SEE_ORPHANS);

  private PostgresForeignKeys() {}

  /** The numbers are those of the table's columns, in the order of its fields. */
  static List<ForeignKey> read(TransactionGuard guard, String oid, List<String> numbers)
      throws SQLException {
    List<ForeignKey> keys = new ArrayList<>();
    for (List<Row> parts : Row.groupedBy(2, guard.query(KEYS, oid))) {
      Row key = parts.get(0);
      keys.add(
          new ForeignKey(
              Stream.of(key.text(0).split(" ", -1)).map(numbers::indexOf).toList(),
              key.text(1),
              parts.stream().map(part -> part.text(3)).toList(),
              standing(key)));
    }
    return List.copyOf(keys);
  }

  private static ForeignKey.Standing standing(Row key) {
    if (!key.isTrue(6)) {
      return ForeignKey.Standing.NOT_ENFORCED;
    } else if (!key.isTrue(5)) {
      return ForeignKey.Standing.NOT_VALIDATED;
    } else if (key.isTrue(4)) {
      return ForeignKey.Standing.DEFERRABLE;
    }
    return key.isTrue(7) ? ForeignKey.Standing.TRUSTED : ForeignKey.Standing.DECLARED;
  }
}
