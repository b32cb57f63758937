package dev.unknot.dialect.h2;

import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.OwnTransaction;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Writes;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes on H2. It locks no table that it reads, so nothing holds off DDL. Tables are looked up by
 * name in all schemas, which at worst declines one write too many.
 */
final class H2Writes implements Writes {
  private static final String TRIGGERS =
      "SELECT 1 FROM INFORMATION_SCHEMA.TRIGGERS WHERE UPPER(EVENT_OBJECT_TABLE) = UPPER(?)";
  private static final String COLUMNS =
      """
      SELECT COLUMN_NAME, IS_IDENTITY,
        DOMAIN_NAME IS NOT NULL OR REGEXP_LIKE(COLUMN_DEFAULT, 'NEXT VALUE|[(]')
      FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_NAME = ?
      """;

  private final Connection raw;
  private final Queries queries;

  H2Writes(Connection raw, Queries queries) {
    this.raw = raw;
    this.queries = queries;
  }

  @Override
  public Target inspect(Verb verb, QualifiedName name, @Nullable Table table) throws SQLException {
    if (table == null) {
      return Target.declined("CREATE TABLE commits, so nothing keeps the facts true until it runs");
    } else if (!queries.repeated(TRIGGERS, name.last().value()).isEmpty()) {
      return Target.declined(Target.TRIGGER);
    } else if (verb != Verb.INSERT) {
      return new Target(Concurrency.RECHECKS, null, Set.of(), Set.of(Mark.CHECKS_EACH_ROW));
    }
    List<Row> columns = queries.repeated(COLUMNS, name.last().value());
    Set<String> numbered =
        columns.stream()
            .filter(column -> column.isTrue(2))
            .map(column -> column.text(0))
            .collect(Collectors.toUnmodifiableSet());
    boolean identity = columns.isEmpty() || columns.stream().anyMatch(column -> column.isTrue(1));
    return new Target(
        Concurrency.SNAPSHOT,
        null,
        numbered,
        identity ? Set.of(Mark.CHECKS_EACH_ROW, Mark.NUMBERS_ROWS) : Set.of(Mark.CHECKS_EACH_ROW));
  }

  @Override
  public Explained explain(String sql, TimeLimiter.Sender sender) throws SQLException {
    sender.send("EXPLAIN " + sql);
    return Explained.VALID;
  }

  @Override
  public Guard guard(boolean returnsRows) {
    return Guard.SECOND_CHECK;
  }

  @Override
  public Hold hold(QualifiedName target) throws SQLException {
    if (raw.getAutoCommit()) {
      return new OwnTransaction(raw);
    }
    Savepoint start = raw.setSavepoint("unknot_write");
    return new Hold() {
      @Override
      public void keep() throws SQLException {
        raw.releaseSavepoint(start);
      }

      @Override
      public void undo() throws SQLException {
        raw.rollback(start);
      }
    };
  }
}
