package dev.unknot.check.answer;

import dev.unknot.dialect.Reading;
import dev.unknot.run.Explanation;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the two statements of a comparison.
 *
 * @param swapped whether it goes through Unknot
 * @param values for its markers; null if it is not to be prepared
 */
public record Side(
    ReadSession session, boolean swapped, String sql, @Nullable List<? extends Bound> values) {
  private static final int FETCH_SIZE = 2_000;

  /** What to do with a result. */
  @FunctionalInterface
  public interface Reader<T> {
    T read(ResultSet rows) throws SQLException;
  }

  /** Another text on the database's own driver. */
  public Side raw(String text, @Nullable List<? extends Bound> itsValues) {
    return new Side(session, false, text, itsValues);
  }

  /** What Unknot would send. */
  public Explanation explain() throws SQLException {
    return new Side(session, true, "EXPLAIN REWRITE " + sql, values).read(Explanation::read);
  }

  /** Runs a statement whose result is small. */
  public <T> T read(Reader<T> reader) throws SQLException {
    return run(false, 0, reader);
  }

  /**
   * The milliseconds from sending the text to reading the last value.
   *
   * @param large whether to stream, which costs round trips and PostgreSQL's parallel plans
   */
  public double time(boolean large) throws SQLException {
    session.reading().forgetResults(session.raw());
    long start = System.nanoTime();
    return run(
        large,
        0,
        rows -> {
          Reading.Getter[] getters = Answer.getters(rows.getMetaData(), session.reading());
          while (rows.next()) {
            session.checkTime();
            for (int column = 0; column < getters.length; column++) {
              getters[column].get(rows, column + 1);
            }
          }
          return (System.nanoTime() - start) / 1e6;
        });
  }

  <T> T run(boolean streams, int maxRows, Reader<T> reader) throws SQLException {
    Connection connection = swapped ? session.swapped() : session.raw();
    try (Statement statement =
        values == null ? connection.createStatement() : connection.prepareStatement(sql)) {
      if (streams) {
        statement.setFetchSize(session.reading().streamingFetchSize(session.raw(), FETCH_SIZE));
      }
      if (maxRows > 0) {
        statement.setMaxRows(maxRows);
      }
      return session.watch(
          statement,
          () -> {
            try (ResultSet rows = execute(statement)) {
              return reader.read(rows);
            }
          });
    }
  }

  private ResultSet execute(Statement statement) throws SQLException {
    if (values == null) {
      return statement.executeQuery(sql);
    }
    PreparedStatement prepared = (PreparedStatement) statement;
    for (int marker = 1; marker <= values.size(); marker++) {
      values.get(marker - 1).bind(prepared, marker);
    }
    return prepared.executeQuery();
  }
}
