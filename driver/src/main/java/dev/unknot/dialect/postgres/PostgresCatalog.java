package dev.unknot.dialect.postgres;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.CatalogReader.RoutineStamp;
import dev.unknot.dialect.CatalogReader.Stamp;
import dev.unknot.dialect.CatalogReader.Stamps;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stamps PostgreSQL's tables and functions by the row versions of their catalogue entries.
 *
 * <p>A query sees the catalogue as of its snapshot, while statements are compiled against the
 * newest one. An entry that a transaction outside the snapshot has replaced, or is replacing, shows
 * that in {@code xmax}; it is "unsettled", and counts as unreadable.
 */
final class PostgresCatalog implements CatalogReader<PostgresCatalog.Relation> {
  /**
   * Hiding the parameters in subqueries lets the server keep one plan. OFFSET 0 keeps it to index
   * lookups. Asking for a size takes a lock, and so meets DDL in progress. Object identifiers below
   * 16384 are built in. A built-in function that we do not list counts as a user's, and as volatile
   * unless it is immutable.
   */
  private static final String STAMPS =
      """
      SELECT * FROM (WITH horizon AS (
        SELECT pg_catalog.age((pg_catalog.txid_snapshot_xmin(pg_catalog.txid_current_snapshot())
          %% 4294967296)::text::xid) AS age)
      SELECT 'table', n.place, v.youngest > (SELECT age FROM horizon), v.version, c.oid::text,
        c.relpersistence::text, CASE WHEN c.relkind = 'v' THEN pg_catalog.pg_get_viewdef(c.oid) END,
        pg_catalog.has_table_privilege(c.oid, 'SELECT') AND (c.relkind <> 'v' OR NOT EXISTS (
          SELECT FROM pg_catalog.pg_rewrite r, LATERAL (SELECT refobjid FROM pg_catalog.pg_depend
            WHERE classid = r.tableoid AND objid = r.oid AND refclassid = c.tableoid OFFSET 0) d
          WHERE r.ev_class = c.oid
            AND NOT pg_catalog.has_table_privilege(c.relowner, d.refobjid, 'SELECT') OFFSET 0))
      FROM pg_catalog.unnest((SELECT ?::text::text[])) WITH ORDINALITY n(name, place),
        LATERAL (SELECT oid, relkind, relpersistence, relhassubclass, relhastriggers,
            relowner, tableoid, xmin, xmax, ctid
          FROM pg_catalog.pg_class WHERE oid = pg_catalog.to_regclass(n.name)
            AND pg_catalog.pg_relation_size(pg_catalog.to_regclass(n.name), 'init') >= 0 OFFSET 0) c,
        LATERAL (
          SELECT pg_catalog.min(pg_catalog.age(e.xmax)) AS youngest,
            pg_catalog.sum(pg_catalog.hashtextextended(
              pg_catalog.concat(e.xmin, e.ctid, e.flag), 0))::text AS version
          FROM (SELECT c.xmin, c.xmax, c.ctid, c.relhassubclass
            UNION ALL SELECT xmin, xmax, ctid, true FROM pg_catalog.pg_attribute
              WHERE attrelid = c.oid AND attnum > 0
            UNION ALL SELECT xmin, xmax, ctid, true FROM pg_catalog.pg_operator
              WHERE oid >= 16384 AND oprname IN ('=', '<>', '<', '<=', '>', '>=')
            UNION ALL SELECT xmin, xmax, ctid, indisvalid FROM pg_catalog.pg_index
              WHERE indrelid = c.oid
            UNION ALL SELECT xmin, xmax, ctid, true FROM pg_catalog.pg_rewrite
              WHERE c.relkind = 'v' AND ev_class = c.oid
            UNION ALL SELECT xmin, xmax, ctid, true FROM pg_catalog.pg_trigger
              WHERE c.relhastriggers AND tgrelid = c.oid AND NOT tgisinternal
            UNION ALL SELECT e.* FROM pg_catalog.pg_constraint k, LATERAL (
                SELECT k.xmin, k.xmax, k.ctid, %s
                UNION ALL SELECT xmin, xmax, ctid, true FROM pg_catalog.pg_trigger
                  WHERE tgconstraint = k.oid
                UNION ALL SELECT xmin, xmax, ctid, true FROM pg_catalog.pg_attribute
                  WHERE attrelid = k.confrelid AND attnum = ANY (k.confkey) OFFSET 0) e
              WHERE c.relhastriggers AND k.conrelid = c.oid AND k.contype = 'f'
            UNION ALL SELECT i.xmin, i.xmax, i.ctid, true
              FROM pg_catalog.pg_foreign_table f, LATERAL (SELECT xmin, xmax, ctid
                FROM pg_catalog.pg_inherits WHERE inhrelid = f.ftrelid OFFSET 0) i
              WHERE c.relhassubclass) e(xmin, xmax, ctid, flag)) v
      UNION ALL
      SELECT 'routine', n.place, p.youngest > (SELECT age FROM horizon), p.version, p.kinds,
        p.volatilities, NULL, NULL
      FROM ROWS FROM (pg_catalog.unnest((SELECT ?::text::text[])),
          pg_catalog.unnest((SELECT ?::text::text[])), pg_catalog.unnest((SELECT ?::text::bool[])))
          WITH ORDINALITY n(space, name, unlisted, place),
        LATERAL (
          SELECT pg_catalog.min(pg_catalog.age(xmax)) AS youngest,
            pg_catalog.sum(pg_catalog.hashtextextended(pg_catalog.concat(xmin, ctid), 0))::text
              AS version,
            pg_catalog.string_agg(CASE WHEN proretset THEN 's'
              WHEN prokind = 'a' AND (oid < 16384 OR EXISTS (SELECT FROM pg_catalog.pg_type t
                WHERE t.oid = proargtypes[0] AND t.oid >= 16384 AND t.typtype <> 'd' OFFSET 0))
              THEN 'o' ELSE prokind::text END, '') AS kinds,
            pg_catalog.string_agg(CASE WHEN n.unlisted AND oid < 16384 AND provolatile = 's'
              THEN 'v' ELSE provolatile::text END, '') AS volatilities
          FROM pg_catalog.pg_proc
          WHERE proname = n.name::name
            AND (n.unlisted OR EXISTS (SELECT FROM pg_catalog.pg_proc u
              WHERE u.proname = n.name::name AND u.oid >= 16384))
            AND CASE WHEN n.space = '' THEN pg_catalog.pg_function_is_visible(oid) IS NOT false
              ELSE n.space = 'pg_temp' OR pronamespace = pg_catalog.to_regnamespace(
                pg_catalog.quote_ident(n.space)) END
          HAVING pg_catalog.bool_or(n.unlisted OR oid >= 16384)) p) stamps
      WHERE (SELECT (%s) IS DISTINCT FROM ?::text)
      """
          .formatted(PostgresForeignKeys.MAY_SEE_ORPHANS, Standstill.MOMENT);

  private static final RoutineStamp UNREADABLE = new RoutineStamp(Routine.UNKNOWN, "");

  private final TransactionGuard guard;

  /** At this {@linkplain Standstill#MOMENT moment} no stamps are read, as the caller knows them. */
  String knownAt = "";

  PostgresCatalog(TransactionGuard guard) {
    this.guard = guard;
  }

  /**
   * A table or view.
   *
   * @param select a view's definition, which is spelled for the names that are visible just now
   * @param readable whether the user may read every column, and a view's owner its tables
   */
  record Relation(
      String oid, String version, boolean shared, @Nullable String select, boolean readable)
      implements Stamp {
    @Override
    public long weight() {
      return select == null ? 0 : select.length();
    }
  }

  @Override
  public Stamps<Relation> stamps(List<QualifiedName> tables, List<QualifiedName> routines)
      throws SQLException {
    Stamps<Relation> stamps = new Stamps<>(new HashMap<>(), new HashMap<>());
    List<Row> rows;
    try {
      rows =
          guard.query(
              STAMPS,
              array(tables, PostgresCatalog::quoted),
              array(routines, PostgresCatalog::schema),
              array(routines, name -> name.last().value()),
              array(routines, name -> String.valueOf(isUnlisted(name))),
              knownAt);
    } catch (SQLException e) {
      if (!isRefusal(e)) {
        throw e;
      }
      routines.forEach(name -> stamps.routines().put(name, UNREADABLE));
      return stamps;
    }
    for (Row row : rows) {
      int place = row.size(1) - 1;
      boolean settled = row.isTrue(2);
      if (row.text(0).equals("routine")) {
        RoutineStamp stamp = new RoutineStamp(kind(row.text(4), row.text(5)), row.text(3));
        stamps.routines().put(routines.get(place), settled ? stamp : UNREADABLE);
      } else if (settled) {
        boolean temporary = row.text(5).equals("t");
        Relation relation =
            new Relation(row.text(4), row.text(3), !temporary, row.values().get(6), row.isTrue(7));
        stamps.tables().put(tables.get(place), relation);
      }
    }
    return stamps;
  }

  @Override
  public Optional<Table> read(Relation relation) throws SQLException {
    try {
      return new PostgresTableReader(guard, relation).read();
    } catch (SQLException e) {
      if (isRefusal(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public long rows(Relation relation, Table known) throws SQLException {
    try {
      return new PostgresTableReader(guard, relation).rows(known);
    } catch (SQLException e) {
      if (isRefusal(e)) {
        return known.rows();
      }
      throw e;
    }
  }

  /** A missing privilege, a name that cannot exist, or a lock that is not to be had. */
  static boolean isRefusal(SQLException failure) {
    return Failures.hasState(failure, "42", "0A000", "3F000", "55P03");
  }

  /** From one letter for each overload, built-in ones included. */
  private static Routine kind(String kinds, String volatilities) {
    if (kinds.matches("f+")) {
      return volatilities.contains("v") ? Routine.VOLATILE_SCALAR : Routine.STABLE_SCALAR;
    }
    if (kinds.matches("s+") && !volatilities.contains("v")) {
      return Routine.STABLE_TABLE;
    }
    if (kinds.matches("o+")) {
      return Routine.AGGREGATE_OF_OWN_TYPES;
    }
    return kinds.matches("[ao]+") ? Routine.AGGREGATE : Routine.UNKNOWN;
  }

  private static boolean isUnlisted(QualifiedName name) {
    return !PostgresFunctions.BY_NAME.containsKey(name.last().value().toUpperCase(Locale.ROOT));
  }

  private static String quoted(QualifiedName name) {
    return name.parts().stream()
        .map(part -> Queries.quote(part.value(), '"'))
        .collect(Collectors.joining("."));
  }

  private static String schema(QualifiedName name) {
    int parts = name.parts().size();
    return parts == 1 ? "" : name.parts().get(parts - 2).value();
  }

  private static String array(List<QualifiedName> names, Function<QualifiedName, String> element) {
    return names.stream()
        .map(element)
        .map(text -> '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
        .collect(Collectors.joining(",", "{", "}"));
  }
}
