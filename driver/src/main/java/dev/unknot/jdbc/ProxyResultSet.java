package dev.unknot.jdbc;

import dev.unknot.jdbc.forward.ForwardingResultSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A result of the database's own driver, whose statement is our wrapper. */
class ProxyResultSet extends ForwardingResultSet {
  private final ProxyStatement statement;

  /** Times the rows, if the database works on them as they are read. */
  @Nullable Meter meter;

  ProxyResultSet(ResultSet raw, ProxyStatement statement) {
    super(raw);
    this.statement = statement;
  }

  final boolean wraps(ResultSet result) {
    return raw.equals(result);
  }

  @Override
  public boolean next() throws SQLException {
    if (meter == null ? raw.next() : meter.next(raw)) {
      return true;
    }
    statement.drained(this);
    return false;
  }

  @Override
  public void close() throws SQLException {
    raw.close();
    statement.closed(this);
  }

  @Override
  public Statement getStatement() throws SQLException {
    // Drivers differ on whether a closed result may be asked.
    raw.getStatement();
    return statement;
  }
}
