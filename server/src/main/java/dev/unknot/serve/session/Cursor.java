package dev.unknot.serve.session;

import dev.unknot.serve.config.Limits;
import dev.unknot.serve.pool.Lease;
import dev.unknot.serve.wire.RowFormat;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta.Frame;
import org.jspecify.annotations.Nullable;

/**
 * A result on its way to a client, frame by frame. It ends with its last row or with an error that
 * every later fetch repeats, so that rows cannot go missing unnoticed.
 */
final class Cursor {
  /** What the stock client asks for if its user has not said. It accepts more. */
  private static final int STOCK_FETCH_SIZE = 100;

  final Lease lease;
  private final Limits limits;
  private final RowFormat format;

  /** Stands on the next row to send; null once the connection is no longer needed. */
  private @Nullable ResultSet rows;

  private @Nullable Spool spool;
  private @Nullable SQLException failure;
  private boolean settled;
  private boolean abandoned;
  private long offset;

  /** The bytes of a row that the driver's read-ahead allows for. */
  private long width;

  private final long expectedWidth;

  /** The stock client repeats a fetch whose answer was lost. */
  private Supplier<@Nullable Frame> lastFrame = () -> null;

  /** Call it inside the lease's {@code run}. */
  Cursor(Lease lease, ResultSet result, Limits limits) throws SQLException {
    this.lease = lease;
    this.limits = limits;
    format = lease.format(result.getMetaData());
    // Narrow rows say nothing of those to come.
    expectedWidth = Math.min(format.declaredWidth(), Lease.WIDE_ROW_BYTES);
    rows = result;
    if (!result.next()) {
      result.close();
      rows = null;
    }
  }

  /** Call it after the first fetch, which settles the types. */
  List<ColumnMetaData> columns() {
    return format.columns();
  }

  boolean needsConnection() {
    return rows != null;
  }

  boolean hasUnreadRows() {
    return rows != null || spool != null;
  }

  Frame fetch(long from, int asked) throws SQLException {
    Frame repeated = lastFrame.get();
    if (repeated != null && repeated.offset == from) {
      return repeated;
    }
    if (failure != null && spool == null) {
      throw failure;
    }
    if (from != offset) {
      throw new SQLException(
          "Cannot fetch from row "
              + from
              + ": the result is at row "
              + offset
              + ", and only goes forward.",
          "24000");
    }
    int maxRows =
        asked <= 0 || asked == STOCK_FETCH_SIZE
            ? limits.frameRows()
            : Math.min(asked, limits.frameRows());
    List<Object> values = spool == null ? read(maxRows) : readSpool(spool, maxRows);
    Frame frame = new Frame(offset, !hasUnreadRows() && failure == null, values);
    offset += values.size();
    // Thousands of finished statements may stay open; their last frames must not fill the heap.
    lastFrame = frame.done ? new SoftReference<>(frame)::get : () -> frame;
    return frame;
  }

  /** Moves the unread rows to a file, and frees the connection. A failure waits for the reader. */
  void spool() {
    while (rows != null) {
      if (!spoolFrame()) {
        stop(
            new SQLException(
                "The result's connection was needed for another statement, and its unread rows"
                    + " exceed the server's limit.spool-size.",
                "54000"));
      }
    }
  }

  /**
   * Moves the next unread rows to the file, from which they are fetched before any others.
   *
   * @return false if the file is full
   */
  boolean spoolFrame() {
    try {
      if (spool == null) {
        spool = new Spool();
        // Results without a connection are not bounded in number by the pool.
        lastFrame = new SoftReference<>(lastFrame.get())::get;
      }
      if (spool.size() >= limits.spoolSize()) {
        return false;
      }
      spool.add(read(limits.frameRows()));
    } catch (IOException noRoom) {
      stop(spoolFailure());
    } catch (SQLException recorded) {
      // The reader gets it after the rows that came before it.
    }
    if (spool != null && spool.isEmpty()) {
      // An empty frame would have the client ask for the same row for ever.
      closeSpool();
    }
    return true;
  }

  /** Drops the unread rows. Fetching them will fail with this reason. */
  void close(String reason) {
    if (hasUnreadRows()) {
      failure = new SQLException(reason, "24000");
      stop(failure);
      closeSpool();
      lastFrame = () -> null;
    }
  }

  private List<Object> read(int maxRows) throws SQLException {
    boolean read = false;
    try {
      List<Object> values = lease.run(connection -> readRows(maxRows));
      read = true;
      return values;
    } catch (SQLException cause) {
      stop(cause);
      throw cause;
    } finally {
      if (!read) {
        // Rows have been consumed, so the result cannot go on.
        stop(new SQLException("The server failed while it read the result.", "HY000"));
      }
    }
  }

  private List<Object> readRows(int maxRows) throws SQLException {
    List<List<@Nullable Object>> values = new ArrayList<>();
    long bytes = 0;
    while (rows != null && values.size() < maxRows && bytes < limits.frameSize()) {
      lease.checkNotStopped();
      List<@Nullable Object> row = format.read(rows);
      values.add(row);
      long size = RowFormat.size(row);
      bytes += size;
      if (size > width) {
        width = Math.max(2 * size, expectedWidth);
        lease.fetchNext(rows, width);
      }
      if (!rows.next()) {
        rows.close();
        rows = null;
      }
    }
    if (!settled) {
      format.settle(values, rows == null);
      settled = true;
    }
    for (List<@Nullable Object> row : values) {
      format.encode(row);
    }
    return new ArrayList<>(values);
  }

  private List<Object> readSpool(Spool file, int maxRows) throws SQLException {
    try {
      List<Object> values = file.take(maxRows);
      if (file.isEmpty()) {
        closeSpool();
      }
      return values;
    } catch (IOException unreadable) {
      stop(spoolFailure());
      closeSpool();
      throw spoolFailure();
    }
  }

  private void stop(SQLException cause) {
    if (failure == null) {
      failure = cause;
    }
    if (rows != null) {
      rows = null;
      abandoned = true;
    }
  }

  /** Whether the database still had rows for it when it ended. */
  boolean wasAbandoned() {
    return abandoned;
  }

  private void closeSpool() {
    if (spool != null) {
      spool.close();
      spool = null;
    }
  }

  private static SQLException spoolFailure() {
    return new SQLException("The server could not keep the result in a temporary file.", "58030");
  }
}
