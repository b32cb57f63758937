package dev.unknot.dialect.postgres;

import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.OwnTransaction;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Writes;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes on PostgreSQL. EXPLAIN takes a write's own table locks, which hold off DDL. */
final class PostgresWrites implements Writes {
  /**
   * One row, or one for each column whose default calls a function other than now(). The second
   * parameter has the bits of pg_trigger.tgtype. A row that changes its partition is deleted and
   * inserted, so there every trigger counts.
   */
  private static final String TARGET =
      """
      SELECT pg_catalog.current_setting('transaction_isolation'),
        c.relkind NOT IN ('r', 'p') OR c.relhasrules OR c.relrowsecurity
          OR (c.relkind = 'r' AND c.relhassubclass)
          OR EXISTS (SELECT FROM pg_catalog.pg_index WHERE indrelid = c.oid AND indisexclusion),
        EXISTS (SELECT FROM pg_catalog.pg_trigger
            WHERE tgrelid = c.oid AND NOT tgisinternal AND tgtype & p.events <> 0)
          OR (c.relkind = 'p' AND EXISTS (SELECT FROM pg_catalog.pg_partition_tree(c.oid) t
            JOIN pg_catalog.pg_trigger ON tgrelid = t.relid AND NOT tgisinternal)),
        a.attname, c.relkind = 'p'
      FROM (SELECT ?::text::oid AS oid, ?::text::int AS events OFFSET 0) p
      JOIN pg_catalog.pg_class c ON c.oid = p.oid
      LEFT JOIN pg_catalog.pg_attribute a ON p.events = 4 AND a.attrelid = c.oid
        AND NOT a.attisdropped AND a.attnum > 0 AND a.attgenerated = ''
        AND (a.attidentity <> '' OR COALESCE(
          (SELECT pg_catalog.pg_get_expr(adbin, adrelid) FROM pg_catalog.pg_attrdef
            WHERE adrelid = c.oid AND adnum = a.attnum),
          (SELECT typdefault FROM pg_catalog.pg_type WHERE oid = a.atttypid)) ~ '(?<!^now)[(]')
      """;

  private final Connection raw;
  private final TransactionGuard guard;
  private final PostgresEngine engine;

  PostgresWrites(Connection raw, TransactionGuard guard, PostgresEngine engine) {
    this.raw = raw;
    this.guard = guard;
    this.engine = engine;
  }

  @Override
  public Target inspect(Verb verb, QualifiedName name, @Nullable Table table) throws SQLException {
    if (table == null) {
      return new Target(Concurrency.SNAPSHOT, null, Set.of(), Set.of());
    }
    String events = verb == Verb.INSERT ? "4" : verb == Verb.DELETE ? "8" : "16";
    List<Row> rows = guard.query(TARGET, table.identity(), events);
    if (rows.isEmpty() || rows.get(0).isTrue(1)) {
      return Target.declined(
          "its table has rules, row security, child tables or an exclusion constraint");
    }
    boolean rechecks = verb != Verb.INSERT && rows.get(0).text(0).startsWith("read ");
    return new Target(
        rechecks ? Concurrency.RECHECKS_WITH_OLD_MATCHES : Concurrency.SNAPSHOT,
        rows.get(0).isTrue(2) ? Target.TRIGGER : null,
        rows.stream()
            .filter(row -> !row.isNull(3))
            .map(row -> row.text(3))
            .collect(Collectors.toUnmodifiableSet()),
        rows.get(0).isTrue(4) ? Set.of(Mark.PARTITIONED) : Set.of());
  }

  /** The stamp of a table covers all that was asked, but for its partitions. */
  @Override
  public boolean isStill(Target target, Verb verb, QualifiedName name, @Nullable Table table)
      throws SQLException {
    return !target.marks().contains(Mark.PARTITIONED) || inspect(verb, name, table).equals(target);
  }

  @Override
  public void lockTables(String sql, TimeLimiter.Sender sender) throws SQLException {
    engine.explain(sql, sender);
  }

  @Override
  public Explained explain(String sql, TimeLimiter.Sender sender) throws SQLException {
    return new Explained(engine.cost(sql, sender), "", false, false);
  }

  @Override
  public Guard guard(boolean returnsRows) {
    return Guard.LOCKS;
  }

  @Override
  public Hold hold(QualifiedName target) throws SQLException {
    return guard.isInTransaction() ? Hold.NONE : new OwnTransaction(raw);
  }
}
