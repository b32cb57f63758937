package dev.unknot.it.engine;

import dev.unknot.dialect.Engines;
import dev.unknot.dialect.TimeLimiter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Sends plain SELECTs on one statement, through its database's limiter. */
public record Limited(TimeLimiter limiter, Statement statement) implements TimeLimiter.Sender {
  public static Limited on(Connection raw, String database) throws SQLException {
    return new Limited(
        Engines.open(raw, database, null).orElseThrow().newLimiter(), raw.createStatement());
  }

  public ResultSet query(String sql, long nanos) throws SQLException {
    TimeLimiter.Text text = new TimeLimiter.Text(sql, 0, "SELECT".length(), 0);
    ResultSet rows = limiter.run(text, nanos, this, all -> {});
    limiter.finish();
    return rows;
  }

  @Override
  public Statement prepare(String sql) {
    return statement;
  }

  @Override
  public void execute(Statement prepared, String sql) throws SQLException {
    prepared.execute(sql);
  }
}
