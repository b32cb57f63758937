package dev.unknot.jdbc;

import dev.unknot.run.Query;
import dev.unknot.run.Rewrite;
import dev.unknot.run.RewritingRouter;
import dev.unknot.run.StatementText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A statement without markers. A rewrite runs on the same statement, so under the same options. */
final class PlainStatement extends ProxyStatement {
  PlainStatement(Statement raw, ProxyConnection connection) {
    super(raw, connection);
  }

  @Override
  public @Nullable ResultSet executeQuery(String sql) throws SQLException {
    RewritingRouter router = connection.routerFor(sql);
    if (router != null) {
      return opened(send(router, query(sql), new Text<>(raw, sql, Statement::executeQuery)));
    }
    String explained = StatementText.explained(sql);
    return explained == null ? super.executeQuery(sql) : explain(query(explained));
  }

  @Override
  boolean executeText(String sql, Execute<Boolean> execute) throws SQLException {
    RewritingRouter router = connection.routerFor(sql);
    if (router != null) {
      boolean hasResult = send(router, query(sql), new Text<>(raw, sql, execute));
      return opened(hasResult);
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

  private record Text<T>(Statement raw, String sql, Execute<T> execute) implements Sender<T> {
    @Override
    public Statement ready(@Nullable Rewrite rewrite) {
      return raw;
    }

    @Override
    public T run(Statement statement, @Nullable Rewrite rewrite) throws SQLException {
      return execute.run(statement, rewrite == null ? sql : rewrite.sql());
    }
  }
}
