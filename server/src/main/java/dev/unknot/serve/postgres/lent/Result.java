package dev.unknot.serve.postgres.lent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unknot.serve.postgres.wire.Column;
import dev.unknot.serve.postgres.wire.Fields;
import dev.unknot.serve.postgres.wire.Inlet;
import dev.unknot.serve.postgres.wire.Message;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows and notices of one statement, as the database sent them. */
public final class Result implements Closeable {
  final Spool spool;
  private final List<Column> columns;
  private @Nullable Inlet reader;
  private List<byte @Nullable []> row = List.of();

  /** Whether a row limit stopped the statement. */
  boolean suspended;

  Result(List<Column> columns, long limit) {
    this.columns = columns;
    this.spool = new Spool(limit);
  }

  public List<Column> columns() {
    return columns;
  }

  public boolean isSuspended() {
    return suspended;
  }

  /**
   * Writes what an Execute with this row limit would be answered with.
   *
   * @param limit 0 for all rows
   * @return whether the portal is suspended, as it is even if the limit falls on its last row
   */
  public boolean deliver(int limit, OutputStream client) throws IOException {
    Inlet messages = reader();
    long rows = 0;
    while ((limit == 0 || rows < limit) && messages.hasNext()) {
      rows += messages.type() == 'D' ? 1 : 0;
      messages.copyTo(client);
    }
    boolean stopped = limit > 0 && rows == limit;
    (stopped ? Message.of('s') : Message.of('C').text("SELECT " + rows)).build().writeTo(client);
    return stopped;
  }

  public boolean next() throws SQLException {
    try {
      while (reader().hasNext()) {
        Message message = reader().read();
        if (message.type() == 'D') {
          Fields values = message.fields();
          row = new ArrayList<>();
          for (int left = values.int16(); left > 0; left--) {
            row.add(values.value());
          }
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw new SQLException("A temporary file could not be read.", "58030", e);
    }
  }

  public @Nullable String getString(int column) {
    byte[] value = row.get(column - 1);
    return value == null ? null : new String(value, UTF_8);
  }

  public long getLong(int column) {
    String value = getString(column);
    return value == null ? 0 : Long.parseLong(value);
  }

  public ResultSetMetaData getMetaData() {
    return Facade.of(new ColumnMetaData(columns), ResultSetMetaData.class);
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  private Inlet reader() throws IOException {
    if (reader == null) {
      reader = spool.read();
    }
    return reader;
  }
}
