package dev.unknot.dialect.postgres;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the definition and statistics of one PostgreSQL table or view. */
final class PostgresTableReader {
  /**
   * Like the server's planner, scales the density that ANALYZE found to the present size. Without
   * one, it gives the pages instead.
   */
  private static final String RELATION =
      """
      WITH RECURSIVE family(oid) AS (
        SELECT ?::text::oid
        UNION SELECT inhrelid FROM pg_catalog.pg_inherits, family WHERE inhparent = family.oid),
      sized AS (
        SELECT relkind, reltuples, relpages, reltuples > 0 AND relpages > 0 AS analysed,
          CASE WHEN relhassubclass OR NOT relispartition OR relpages = 0
            THEN pg_catalog.pg_relation_size(oid)
              / pg_catalog.current_setting('block_size')::int8 ELSE relpages END AS pages
        FROM pg_catalog.pg_class WHERE oid = ANY (ARRAY(SELECT oid FROM family)))
      SELECT c.relkind, c.relhassubclass, c.relrowsecurity OR c.oid < 16384 OR s.has_foreign,
        s.tuples, s.pages, c.relhastriggers,
        EXISTS (SELECT FROM pg_catalog.pg_options_to_table(c.reloptions)
          WHERE CASE option_name WHEN 'security_barrier' THEN option_value::boolean END)
      FROM pg_catalog.pg_class c, (
        SELECT pg_catalog.bool_or(relkind = 'f') AS has_foreign,
          pg_catalog.sum(CASE WHEN analysed THEN reltuples::float8 / relpages * pages END)::int8
            AS tuples,
          pg_catalog.sum(CASE WHEN NOT analysed THEN pages END)::int8 AS pages
        FROM sized) s
      WHERE c.oid = ?::text::oid
      """;

  /**
   * A domain counts as its base type, as it does in comparisons and in results. A type for which a
   * user has defined an operator counts as not built in.
   */
  private static final String COLUMNS =
      """
      SELECT a.attnum, a.attname, a.attgenerated = 'v',
        a.attnotnull AND NOT EXISTS (SELECT FROM pg_catalog.pg_constraint k
          WHERE k.conrelid = a.attrelid AND k.contype = 'n' AND NOT k.convalidated
            AND k.conkey[1] = a.attnum),
        t.typname, t.oid < 16384 AND NOT EXISTS (SELECT FROM pg_catalog.pg_operator p
          WHERE p.oid >= 16384 AND a.atttypid IN (oprleft, oprright) AND (a.atttypid >= 16384
            OR (oprleft = oprright AND oprname IN ('=', '<>', '<', '<=', '>', '>=')))),
        t.typmod,
        a.attcollation, o.collname, o.oid < 16384, o.collisdeterministic, t.typtype = 'e'
      FROM pg_catalog.pg_attribute a
      CROSS JOIN LATERAL (
        WITH RECURSIVE chain AS (
          SELECT oid, typname, typtype, typbasetype, typtypmod, a.atttypmod AS typmod
          FROM pg_catalog.pg_type WHERE oid = a.atttypid
          UNION ALL
          SELECT b.oid, b.typname, b.typtype, b.typbasetype, b.typtypmod, chain.typtypmod
          FROM chain, LATERAL (SELECT * FROM pg_catalog.pg_type
            WHERE oid = chain.typbasetype OFFSET 0) b)
        SELECT * FROM chain WHERE typbasetype = 0) t
      LEFT JOIN LATERAL (SELECT * FROM pg_catalog.pg_collation
        WHERE oid = a.attcollation OFFSET 0) o ON true
      WHERE a.attrelid = ?::text::oid AND NOT a.attisdropped
      ORDER BY a.attnum < 0, a.attnum
      """;

  /** Only B-trees and hashes are sure to serve an equality. */
  private static final String INDEXES =
      """
      SELECT i.indkey::text, i.indcollation::text,
        i.indisunique AND i.indimmediate AND NOT EXISTS (SELECT FROM pg_catalog.pg_opclass
          WHERE oid = ANY (i.indclass) AND NOT opcdefault),
        i.indpred IS NOT NULL, i.indexprs::text
      FROM pg_catalog.pg_index i
      JOIN pg_catalog.pg_class c ON c.oid = i.indexrelid
      JOIN pg_catalog.pg_am m ON m.oid = c.relam
      WHERE i.indrelid = ?::text::oid AND i.indisvalid AND m.amname IN ('btree', 'hash')
      ORDER BY i.indexrelid
      """;

  private static final String DISTINCT_VALUES =
      """
      SELECT s.attname, s.n_distinct
      FROM pg_catalog.pg_class c, pg_catalog.pg_namespace n, LATERAL (
        SELECT attname, n_distinct, inherited FROM pg_catalog.pg_stats
        WHERE schemaname = n.nspname AND tablename = c.relname OFFSET 0) s
      WHERE c.oid = ?::text::oid AND n.oid = c.relnamespace
      ORDER BY s.inherited
      """;

  /** A column in the tree of an index's expressions. */
  private static final Pattern COLUMN_NUMBER = Pattern.compile(":varattno (\\d+)");

  private static final int PAGE_PAYLOAD = 8168;
  private static final int ROW_OVERHEAD = 28;
  private static final int GUESSED_WIDTH = 16;

  private final TransactionGuard guard;
  private final PostgresCatalog.Relation relation;

  PostgresTableReader(TransactionGuard guard, PostgresCatalog.Relation relation) {
    this.guard = guard;
    this.relation = relation;
  }

  Optional<Table> read() throws SQLException {
    List<Row> found = guard.query(RELATION, relation.oid(), relation.oid());
    if (found.isEmpty() || !"rpmvfS".contains(found.get(0).text(0))) {
      return Optional.empty();
    }
    Row table = found.get(0);
    String relkind = table.text(0);
    boolean holdsRows = "rpm".contains(relkind);
    // An heir need not keep its parent's keys or NOT NULLs, but a partition must.
    boolean hasHeirs = relkind.equals("r") && table.isTrue(1);
    boolean enforces = holdsRows && !hasHeirs && !table.isTrue(2);

    List<Row> columns = guard.query(COLUMNS, relation.oid());
    Stream<SqlType> stored =
        columns.stream().filter(column -> column.number(0) > 0).map(PostgresTableReader::type);
    long rows = holdsRows ? rows(table, stored) : -1;
    List<String> numbers = columns.stream().map(column -> column.text(0)).toList();
    List<Row> listed = holdsRows ? guard.query(INDEXES, relation.oid()) : List.of();
    List<Table.Index> indexes =
        listed.stream()
            .filter(index -> !index.isTrue(3))
            .map(index -> index(index, columns, numbers, enforces))
            .filter(index -> !index.fields().isEmpty())
            .toList();
    Map<String, Long> distinct = holdsRows ? distinctValues(rows) : Map.of();
    List<Table.Field> fields = new ArrayList<>();
    for (Row column : columns) {
      boolean system = column.number(0) < 0;
      boolean key = indexes.contains(new Table.Index(List.of(fields.size()), true));
      fields.add(
          new Table.Field(
              column.text(1),
              type(column),
              enforces && !system && column.isTrue(3),
              system,
              !holdsRows || column.isTrue(2),
              key ? rows : distinct.getOrDefault(column.text(1), -1L)));
    }
    Table.Kind kind = holdsRows ? Table.Kind.STORED : Table.Kind.VIEW;
    if (table.isTrue(2) || relkind.equals("S")) {
      kind = Table.Kind.VOLATILE;
    }
    String select = kind == Table.Kind.VIEW ? relation.select() : null;
    return Optional.of(
        new Table(
            relation.oid(),
            kind,
            List.copyOf(fields),
            indexes,
            rows,
            select == null ? null : select.strip().replaceFirst(";$", ""),
            !relation.readable()
                ? Table.Access.RESTRICTED
                : table.isTrue(6) ? Table.Access.SEALED : Table.Access.OPEN,
            narrowIndexes(listed, columns, numbers),
            List.of(),
            enforces && table.isTrue(5)
                ? PostgresForeignKeys.read(guard, relation.oid(), numbers)
                : List.of()));
  }

  private static SqlType type(Row column) {
    if (!column.isTrue(5)) {
      return column.isTrue(11)
          ? new SqlType(SqlType.Family.UNKNOWN, "enum", -1, -1, "", false)
          : SqlType.UNKNOWN;
    }
    // Users' collations in different schemas can share a name.
    String collation =
        column.isNull(8) || column.isTrue(9)
            ? column.text(8)
            : column.text(8) + "#" + column.text(7);
    return PostgresColumnTypes.of(column.text(4), column.size(6), collation, column.isTrue(10));
  }

  long rows(Table known) throws SQLException {
    List<Row> found = guard.query(RELATION, relation.oid(), relation.oid());
    Stream<Table.Field> stored = known.fields().stream().filter(field -> !field.hidden());
    return found.isEmpty() ? -1 : rows(found.get(0), stored.map(Table.Field::type));
  }

  private static long rows(Row table, Stream<SqlType> columns) {
    long width = ROW_OVERHEAD + columns.mapToLong(PostgresTableReader::guessedWidth).sum();
    return Math.max(0, table.number(3)) + Math.max(0, table.number(4)) * PAGE_PAYLOAD / width;
  }

  private static int guessedWidth(SqlType type) {
    int size = type.precision() < 0 ? GUESSED_WIDTH : type.precision();
    return switch (type.family()) {
      case BOOLEAN -> 1;
      case INTEGER -> size / Byte.SIZE;
      case DATE -> 4;
      case DECIMAL, FLOAT, TIME, TIMESTAMP, TIMESTAMP_TZ -> 8;
      case CHAR -> 1 + size;
      case TEXT -> 1 + Math.min(size / 2, 2 * GUESSED_WIDTH);
      default -> GUESSED_WIDTH;
    };
  }

  private static Table.Index index(
      Row index, List<Row> columns, List<String> numbers, boolean enforces) {
    String[] keys = index.text(0).split(" ", -1);
    // There is one collation for each key, and none for the columns of an INCLUDE.
    String[] collations = index.text(1).split(" ", -1);
    List<Integer> fields = new ArrayList<>();
    for (int i = 0; i < collations.length; i++) {
      int field = numbers.indexOf(keys[i]);
      if (field < 0 || !columns.get(field).text(7).equals(collations[i])) {
        break;
      }
      fields.add(field);
    }
    return new Table.Index(
        List.copyOf(fields), enforces && index.isTrue(2) && fields.size() == collations.length);
  }

  private static List<Table.NarrowIndex> narrowIndexes(
      List<Row> listed, List<Row> columns, List<String> numbers) {
    List<Table.NarrowIndex> narrow = new ArrayList<>();
    for (Row index : listed) {
      if (!index.isNull(4)) {
        List<Integer> read =
            COLUMN_NUMBER
                .matcher(index.text(4))
                .results()
                .map(number -> numbers.indexOf(number.group(1)))
                .filter(field -> field >= 0)
                .distinct()
                .toList();
        narrow.add(new Table.NarrowIndex(read));
      } else if (index.isTrue(3)) {
        narrow.add(new Table.NarrowIndex(index(index, columns, numbers, false).fields()));
      }
    }
    return List.copyOf(narrow);
  }

  private Map<String, Long> distinctValues(long rows) throws SQLException {
    Map<String, Long> distinct = new HashMap<>();
    try {
      for (Row column : guard.query(DISTINCT_VALUES, relation.oid())) {
        // A negative number is a share of the rows, and 0 means unknown.
        double values = Double.parseDouble(column.text(1));
        if (values != 0) {
          distinct.put(column.text(0), Math.round(values < 0 ? -values * (double) rows : values));
        }
      }
    } catch (SQLException e) {
      if (!PostgresCatalog.isRefusal(e)) {
        throw e;
      }
    }
    return distinct;
  }
}
