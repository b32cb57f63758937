package dev.unknot.dialect.sqlite;

import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Writes;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes on SQLite, where the one write lock holds off all others, and DDL with them. */
final class SqliteWrites implements Writes {
  private static final String OBJECTS =
      """
      SELECT type, sql FROM %s.sqlite_master
      WHERE type IN ('table', 'trigger') AND tbl_name = ?1 COLLATE NOCASE
      UNION ALL SELECT type, sql FROM temp.sqlite_master
      WHERE type = 'trigger' AND tbl_name = ?1 COLLATE NOCASE
      """;

  /** A primary key without an index is the rowid under another name. */
  private static final String ROWID =
      """
      SELECT name FROM pragma_table_info(?1, ?2) WHERE pk = 1
        AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1, ?2) WHERE origin = 'pk')
      """;

  private static final int BUSY = 5;

  private final Connection raw;
  private final Queries queries;

  SqliteWrites(Connection raw, Queries queries) {
    this.raw = raw;
    this.queries = queries;
  }

  /**
   * Takes the write lock, and waits for it as the write would. A transaction that has read the
   * catalogue first would not wait, but fail.
   */
  @Override
  public void announce(QualifiedName target) throws SQLException {
    execute("DELETE FROM " + target.spelling() + " WHERE 0");
  }

  @Override
  public Target inspect(Verb verb, QualifiedName name, @Nullable Table table) throws SQLException {
    if (table == null) {
      return Target.declined("a new table's types and names depend on how its query is written");
    }
    String own = name.last().value();
    String identity = table.identity();
    String schema = identity.substring(0, identity.length() - Queries.quote(own, '"').length() - 1);
    List<Row> objects = queries.repeated(OBJECTS.formatted(schema), own);
    if (objects.size() != 1) {
      return Target.declined(Target.TRIGGER);
    }
    DdlText definition = new DdlText(objects.get(0).text(1));
    if (definition.hasKeyword("conflict")) {
      return Target.declined("its table resolves conflicts, so the order of the rows matters");
    } else if (verb != Verb.INSERT || definition.hasTableOption("without")) {
      return new Target(Concurrency.ALONE, null, Set.of(), Set.of(Mark.CHECKS_EACH_ROW));
    }
    String unquoted = schema.substring(1, schema.length() - 1).replace("\"\"", "\"");
    List<Row> rowid = queries.repeated(ROWID, own, unquoted);
    return rowid.isEmpty()
        ? new Target(
            Concurrency.ALONE, null, Set.of(), Set.of(Mark.CHECKS_EACH_ROW, Mark.NUMBERS_ROWS))
        : new Target(
            Concurrency.ALONE, null, Set.of(rowid.get(0).text(0)), Set.of(Mark.CHECKS_EACH_ROW));
  }

  @Override
  public Explained explain(String sql, TimeLimiter.Sender sender) throws SQLException {
    List<Row> steps = Row.allOf(sender.send("EXPLAIN QUERY PLAN " + sql).getResultSet());
    boolean onlyLooksUp =
        steps.stream()
            .skip(1)
            .map(step -> step.text(3))
            .allMatch(step -> step.endsWith("FOR IN-OPERATOR"));
    return new Explained(Double.NaN, "", false, onlyLooksUp && steps.size() > 1);
  }

  /** A savepoint cannot be released while the rows of a write are still to be read. */
  @Override
  public Guard guard(boolean returnsRows) throws SQLException {
    return returnsRows && raw.getAutoCommit() ? Guard.NONE : Guard.LOCKS;
  }

  /** A savepoint is a transaction, unless the caller has sent a BEGIN of its own. */
  @Override
  public Hold hold(QualifiedName target) throws SQLException {
    if (!raw.getAutoCommit()) {
      return Hold.NONE;
    }
    try {
      execute("SAVEPOINT unknot_write");
    } catch (SQLException e) {
      // It is refused as BUSY while another write's rows are open, which the original would not be.
      throw new SQLException(e.getMessage(), e);
    }
    Hold savepoint = new Savepoint();
    try {
      announce(target);
    } catch (SQLException e) {
      savepoint.undo();
      throw e;
    }
    return savepoint;
  }

  private final class Savepoint implements Hold {
    @Override
    public void keep() throws SQLException {
      execute("RELEASE unknot_write");
    }

    @Override
    public void undo() throws SQLException {
      execute("ROLLBACK TO unknot_write");
      try {
        keep();
      } catch (SQLException e) {
        // Only a commit waits for readers, so the transaction is ours.
        if ((e.getErrorCode() & 0xff) != BUSY) {
          throw e;
        }
        execute("ROLLBACK");
      }
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = raw.createStatement()) {
      statement.execute(sql);
    }
  }
}
