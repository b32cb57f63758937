package dev.unknot.jdbc;

import dev.unknot.run.Query;
import dev.unknot.run.Runner;
import dev.unknot.run.StatementText;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A statement without markers. */
final class PlainStatement extends ProxyStatement {
  PlainStatement(Twin.Maker maker, ProxyConnection connection) throws SQLException {
    super(maker.make(""), connection, maker);
  }

  @Override
  public @Nullable ResultSet executeQuery(String sql) throws SQLException {
    Runner runner = connection.runnerFor(sql);
    if (runner != null) {
      return opened(
          send(
              runner,
              query(sql),
              StatementText.template(sql),
              () -> backOnOriginal().executeQuery(sql)));
    }
    String explained = StatementText.explained(sql);
    return explained == null ? super.executeQuery(sql) : explain(query(explained));
  }

  @Override
  boolean executeText(String sql, Execute<Boolean> execute) throws SQLException {
    Runner runner = connection.runnerFor(sql);
    if (runner != null) {
      return offered(
          send(
              runner,
              query(sql),
              StatementText.template(sql),
              () -> execute.run(backOnOriginal(), sql) ? raw.getResultSet() : null));
    }
    String explained = StatementText.explained(sql);
    if (explained == null) {
      return super.executeText(sql, execute);
    }
    explain(query(explained));
    return true;
  }

  private Query query(String sql) throws SQLException {
    return new Query(sql, null, maxRows(), this);
  }
}
