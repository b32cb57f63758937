package dev.unknot.jdbc;

import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** A prepared statement that goes to the database unchanged. */
class ProxyPreparedStatement extends ParameterSetters {
  final PreparedStatement prepared;

  ProxyPreparedStatement(PreparedStatement raw, ProxyConnection connection) {
    super(raw, connection);
    this.prepared = raw;
  }

  @Override
  long hash(@Nullable Object value) {
    return 0;
  }

  @Override
  void bind(int index, long hash, Binding binding) throws SQLException {
    binding.apply(prepared, index);
  }

  @Override
  <T> void bindValue(int index, @Nullable T value, Binding.OfValue<T> binding) throws SQLException {
    binding.apply(prepared, index, value);
  }

  @Override
  void bindOnce(int index, @Nullable Object value, Binding binding) throws SQLException {
    binding.apply(prepared, index);
  }

  @Override
  @Nullable Calendar keep(@Nullable Calendar calendar) {
    return calendar;
  }

  @Override
  public @Nullable ResultSet executeQuery() throws SQLException {
    begin();
    return opened(prepared.executeQuery());
  }

  @Override
  public boolean execute() throws SQLException {
    begin();
    return opened(prepared.execute());
  }

  @Override
  public int executeUpdate() throws SQLException {
    begin();
    return prepared.executeUpdate();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    begin();
    return prepared.executeLargeUpdate();
  }

  @Override
  public void addBatch() throws SQLException {
    prepared.addBatch();
  }

  @Override
  public void clearParameters() throws SQLException {
    prepared.clearParameters();
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    return prepared.getMetaData();
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    return prepared.getParameterMetaData();
  }
}
