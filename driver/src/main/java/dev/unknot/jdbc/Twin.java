package dev.unknot.jdbc;

import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The second statement of the driver, on which all but the plain original is sent. */
final class Twin {
  private final Maker maker;
  private final boolean prepared;
  private @Nullable Statement statement;
  private String sql = "";
  private @Nullable Object meaning;

  /** The overload that made the caller's statement, with all but a text. */
  @FunctionalInterface
  interface Maker {
    Statement make(String sql) throws SQLException;
  }

  Twin(Maker maker, boolean prepared) {
    this.maker = maker;
    this.prepared = prepared;
  }

  /**
   * The statement for a text. A driver may resolve the names of a prepared one once and for all.
   */
  Statement forText(String text, Object textMeaning, TextExecutions caller) throws SQLException {
    Statement made = statement;
    if (made == null || (prepared && !(text.equals(sql) && textMeaning.equals(meaning)))) {
      close();
      made = maker.make(text);
      statement = made;
      sql = text;
      meaning = textMeaning;
    }
    copyOptions(caller, made);
    return made;
  }

  /** Sets only what differs, since some drivers send a statement to set an option. */
  private void copyOptions(TextExecutions caller, Statement target) throws SQLException {
    Statement source = caller.original();
    long maxRows = caller.maxRows();
    if (target.getMaxRows() != maxRows || target.getFetchSize() != source.getFetchSize()) {
      // Drivers refuse a fetch size above the limit on rows, but not the other way round.
      target.setMaxRows(0);
      target.setFetchSize(source.getFetchSize());
      if (maxRows > Integer.MAX_VALUE) {
        target.setLargeMaxRows(maxRows);
      } else {
        target.setMaxRows((int) maxRows);
      }
    }
    if (caller.driverHidesTimeouts() || target.getQueryTimeout() != caller.timeout()) {
      target.setQueryTimeout(caller.timeout());
    }
    if (maxFieldSize(target) != maxFieldSize(source)) {
      target.setMaxFieldSize(source.getMaxFieldSize());
    }
    if (target.getFetchDirection() != source.getFetchDirection()) {
      target.setFetchDirection(source.getFetchDirection());
    }
  }

  private static int maxFieldSize(Statement statement) {
    try {
      return statement.getMaxFieldSize();
    } catch (SQLException unsupported) {
      return 0;
    }
  }

  void close() throws SQLException {
    Statement closing = statement;
    statement = null;
    if (closing != null) {
      closing.close();
    }
  }
}
