package dev.unknot.jdbc;

import dev.unknot.run.Binding;
import dev.unknot.run.Query;
import dev.unknot.run.Values;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement that remembers its values. Each is bound to the original first, so that the
 * driver objects when it always would, and the original is ready to run at any time.
 */
abstract class RecordingPreparedStatement extends ProxyPreparedStatement {
  final Values values = new Values();
  private final String text;

  RecordingPreparedStatement(
      String sql, PreparedStatement raw, ProxyConnection connection, Twin.@Nullable Maker maker) {
    super(sql, raw, connection, maker);
    this.text = sql;
  }

  final Query query() throws SQLException {
    return new Query(text, values, maxRows(), this);
  }

  @Override
  final void bind(int index, @Nullable Object value, Binding binding) throws SQLException {
    super.bind(index, value, binding);
    values.put(index, value, binding);
  }

  @Override
  final <T> void bindValue(
      int index, @Nullable T value, @Nullable Object how, Binding.OfValue<T> binding)
      throws SQLException {
    super.bindValue(index, value, how, binding);
    values.putCopy(index, value, how, binding);
  }

  @Override
  final void bindOnce(int index, @Nullable Object value, Binding binding) throws SQLException {
    super.bindOnce(index, value, binding);
    values.putOnce(index, value, binding);
  }

  @Override
  final @Nullable Calendar keep(@Nullable Calendar calendar) {
    return calendar == null ? null : (Calendar) calendar.clone();
  }

  @Override
  public final void clearParameters() throws SQLException {
    super.clearParameters();
    values.clear();
  }
}
