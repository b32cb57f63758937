package dev.unknot.jdbc;

import dev.unknot.run.Query;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement that remembers its values. Each is bound to the original first, so that the
 * driver objects when it always would, and the original is ready to run at any time.
 */
abstract class RecordingPreparedStatement extends ProxyPreparedStatement {
  final Bindings bindings = new Bindings();
  private final String sql;

  RecordingPreparedStatement(String sql, PreparedStatement raw, ProxyConnection connection) {
    super(raw, connection);
    this.sql = sql;
  }

  final Query query() throws SQLException {
    return new Query(sql, bindings, maxRows(), this);
  }

  @Override
  final @Nullable String obstacle(Query query) throws SQLException {
    return bindings.canRepeat()
        ? super.obstacle(query)
        : "a stream, a large object or an object of unknown class can be bound only once";
  }

  @Override
  final long hash(@Nullable Object value) {
    return Bindings.hash(value);
  }

  @Override
  final void bind(int index, long hash, Binding binding) throws SQLException {
    expireAttempt();
    super.bind(index, hash, binding);
    bindings.put(index, hash, binding);
  }

  @Override
  final <T> void bindValue(int index, @Nullable T value, Binding.OfValue<T> binding)
      throws SQLException {
    expireAttempt();
    super.bindValue(index, value, binding);
    bindings.putValue(index, value, binding);
  }

  @Override
  final void bindOnce(int index, @Nullable Object value, Binding binding) throws SQLException {
    expireAttempt();
    super.bindOnce(index, value, binding);
    bindings.putOnce(index, value, binding);
  }

  @Override
  final @Nullable Calendar keep(@Nullable Calendar calendar) {
    return calendar == null ? null : (Calendar) calendar.clone();
  }

  @Override
  public final void clearParameters() throws SQLException {
    expireAttempt();
    super.clearParameters();
    bindings.clear();
  }
}
