package dev.unknot.jdbc;

import dev.unknot.run.Binding;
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

  /** Null if it does not tell what the statement may do. */
  private final @Nullable String sql;

  ProxyPreparedStatement(
      @Nullable String sql,
      PreparedStatement raw,
      ProxyConnection connection,
      Twin.@Nullable Maker maker) {
    super(raw, connection, maker);
    this.prepared = raw;
    this.sql = sql;
  }

  @Override
  final @Nullable String batchText() {
    return sql;
  }

  @Override
  void bind(int index, @Nullable Object value, Binding binding) throws SQLException {
    binding.apply(prepared, index);
  }

  @Override
  <T> void bindValue(int index, @Nullable T value, @Nullable Object how, Binding.OfValue<T> binding)
      throws SQLException {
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
    begin(sql);
    return opened(prepared.executeQuery());
  }

  @Override
  public boolean execute() throws SQLException {
    begin(sql);
    return opened(prepared.execute());
  }

  @Override
  public int executeUpdate() throws SQLException {
    begin(sql);
    return prepared.executeUpdate();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    begin(sql);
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
