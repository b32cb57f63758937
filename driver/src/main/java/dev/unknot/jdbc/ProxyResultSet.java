package dev.unknot.jdbc;

import dev.unknot.jdbc.forward.ForwardingResultSet;
import dev.unknot.run.Answer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A result of the database's own driver, whose statement is our wrapper. */
class ProxyResultSet extends ForwardingResultSet {
  private final ProxyStatement statement;

  /** Steps through the rows, if they need watching. */
  @Nullable Answer watcher;

  private boolean closed;

  ProxyResultSet(ResultSet raw, ProxyStatement statement) {
    super(raw);
    this.statement = statement;
  }

  final boolean wraps(ResultSet result) {
    return raw.equals(result);
  }

  @Override
  public boolean next() throws SQLException {
    if (watcher == null ? raw.next() : nextBy(watcher)) {
      return true;
    }
    statement.drained(this);
    return false;
  }

  @Override
  public void close() throws SQLException {
    raw.close();
    closed = true;
    statement.closed(this);
  }

  @Override
  public Statement getStatement() throws SQLException {
    // Drivers differ on whether a closed result may be asked.
    raw.getStatement();
    return statement;
  }

  private boolean nextBy(Answer answer) throws SQLException {
    try {
      return answer.next();
    } finally {
      raw = Objects.requireNonNull(answer.rows());
    }
  }

  final boolean isClosedByCaller() {
    return closed;
  }
}
