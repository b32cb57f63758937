package dev.unknot.jdbc;

import dev.unknot.run.Query;
import dev.unknot.run.Runner;
import dev.unknot.run.StatementText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A statement without markers. */
final class PlainStatement extends ProxyStatement {
  PlainStatement(Twin.Maker maker, ProxyConnection connection) throws SQLException {
    super(maker.make(""), connection, maker);
  }

  @Override
  public @Nullable ResultSet executeQuery(String sql) throws SQLException {
    Runner writer = connection.runnerForWrite(sql);
    if (writer != null) {
      return opened(
          write(writer, query(sql), StatementText.template(sql), Statement::executeQuery));
    }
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
    Runner writer = connection.runnerForWrite(sql);
    if (writer != null) {
      boolean hasResult = write(writer, query(sql), StatementText.template(sql), execute::run);
      return opened(hasResult);
    }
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

  @Override
  <T> T update(String sql, Execute<T> execute) throws SQLException {
    Runner writer = connection.runnerForWrite(sql);
    return writer == null
        ? super.update(sql, execute)
        : write(writer, query(sql), StatementText.template(sql), execute::run);
  }

  private Query query(String sql) throws SQLException {
    return new Query(sql, null, maxRows(), this);
  }
}
