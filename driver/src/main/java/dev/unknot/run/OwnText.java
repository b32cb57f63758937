package dev.unknot.run;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.run.describe.Describer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text that is sent on behalf of a query, and whose rows the caller does not get.
 *
 * @param origins for each of its markers, the query's that it stands for
 */
record OwnText(Query query, String sql, List<Integer> origins) implements Describer.Subject {
  /** The query, limited to no rows. */
  static OwnText withoutRows(Query query, Dialect dialect) {
    String sql =
        new dev.unknot.sql.Statement(query.sql(), dialect, query.isPrepared())
            .withoutRows(query.sql());
    int markers = new dev.unknot.sql.Statement(sql, dialect, query.isPrepared()).markerCount();
    return new OwnText(query, sql, Values.inOrder(markers));
  }

  static OwnText original(Query query, Rewrite rewrite) {
    return new OwnText(query, query.sql(), Values.inOrder(rewrite.markerCount()));
  }

  /** The same, to be stopped once the database has read more than this many rows. */
  OwnText readingAtMost(long rows, Dialect dialect) {
    dev.unknot.sql.Statement statement = new dev.unknot.sql.Statement(sql, dialect, isPrepared());
    return new OwnText(query, statement.readingAtMost(sql, rows), origins);
  }

  @Override
  public boolean isPrepared() {
    return query.isPrepared();
  }

  @Override
  public int markers() {
    return origins.size();
  }

  @Override
  public void bindTo(PreparedStatement statement) throws SQLException {
    query.bindTo(statement, origins);
  }

  @Override
  public void watch(Statement statement) throws SQLException {
    query.caller().watch(statement);
  }

  Sender sender(Connection raw) {
    return new Sender(raw, this, 0);
  }

  /** For a result that is not to be held in memory, on MySQL or MariaDB. */
  Sender streamingSender(Runner runner) {
    // Each of the two drivers has its own way to ask for a stream.
    return new Sender(runner.raw, this, runner.blocksConnection(1) ? 1 : Integer.MIN_VALUE);
  }

  /** Executes a text that may have others before it, so that it may not look like a query. */
  static void execute(Statement statement, String sql, boolean prepared) throws SQLException {
    if (prepared) {
      ((PreparedStatement) statement).execute();
    } else {
      statement.execute(sql);
    }
  }

  /** A pool beneath us may take an overrun for a timeout, and evict the connection. */
  static Statement vendors(Statement statement, boolean prepared) {
    try {
      return prepared
          ? statement.unwrap(PreparedStatement.class)
          : statement.unwrap(Statement.class);
    } catch (SQLException unsupported) {
      return statement;
    }
  }

  /** Sends the text once, on a statement that it closes. */
  static final class Sender implements TimeLimiter.Sender, AutoCloseable {
    private final Connection raw;
    private final OwnText text;
    private final int fetchSize;
    private int maxRows;
    private @Nullable Statement statement;

    private Sender(Connection raw, OwnText text, int fetchSize) {
      this.fetchSize = fetchSize;
      this.raw = raw;
      this.text = text;
    }

    void limitRows(long most) {
      maxRows = (int) Math.min(most, Integer.MAX_VALUE);
    }

    @Override
    public Statement prepare(String sql) throws SQLException {
      Statement made = text.isPrepared() ? raw.prepareStatement(sql) : raw.createStatement();
      statement = made;
      made.setFetchSize(fetchSize);
      if (maxRows > 0) {
        made.setMaxRows(maxRows);
      }
      text.watch(made);
      text.query.bindTo(made, text.origins);
      return vendors(made, text.isPrepared());
    }

    @Override
    public void execute(Statement prepared, String sql) throws SQLException {
      OwnText.execute(prepared, sql, text.isPrepared());
    }

    @Override
    public void close() throws SQLException {
      if (statement != null) {
        statement.close();
      }
    }
  }
}
