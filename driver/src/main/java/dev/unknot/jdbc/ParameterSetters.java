package dev.unknot.jdbc;

import dev.unknot.run.Binding;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Turns each setter of a prepared statement into a call that can be made on any marker. */
abstract class ParameterSetters extends ProxyStatement implements PreparedStatement {
  ParameterSetters(PreparedStatement raw, ProxyConnection connection, Twin.@Nullable Maker maker) {
    super(raw, connection, maker);
  }

  /** Binds a value that cannot change. */
  abstract void bind(int index, @Nullable Object value, Binding binding) throws SQLException;

  /** Binds a value that the caller may change afterwards, with the setter's further arguments. */
  abstract <T> void bindValue(
      int index, @Nullable T value, @Nullable Object how, Binding.OfValue<T> binding)
      throws SQLException;

  /** Binds a stream or a large object, which a driver may consume or store as it is bound. */
  abstract void bindOnce(int index, @Nullable Object value, Binding binding) throws SQLException;

  /** The calendar as it is now, for as long as a binding needs it. */
  abstract @Nullable Calendar keep(@Nullable Calendar calendar);

  @Override
  public void setNull(int index, int sqlType) throws SQLException {
    bind(index, null, (to, at) -> to.setNull(at, sqlType));
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    bind(index, value, (to, at) -> to.setBoolean(at, value));
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    bind(index, value, (to, at) -> to.setByte(at, value));
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    bind(index, value, (to, at) -> to.setShort(at, value));
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    bind(index, value, (to, at) -> to.setInt(at, value));
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    bind(index, value, (to, at) -> to.setLong(at, value));
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    bind(index, value, (to, at) -> to.setFloat(at, value));
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    bind(index, value, (to, at) -> to.setDouble(at, value));
  }

  @Override
  public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    bind(index, value, (to, at) -> to.setBigDecimal(at, value));
  }

  @Override
  public void setString(int index, @Nullable String value) throws SQLException {
    bind(index, value, (to, at) -> to.setString(at, value));
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    bindValue(index, value, null, (to, at, kept) -> to.setBytes(at, kept));
  }

  @Override
  public void setDate(int index, @Nullable Date value) throws SQLException {
    bindValue(index, value, null, (to, at, kept) -> to.setDate(at, kept));
  }

  @Override
  public void setTime(int index, @Nullable Time value) throws SQLException {
    bindValue(index, value, null, (to, at, kept) -> to.setTime(at, kept));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    bindValue(index, value, null, (to, at, kept) -> to.setTimestamp(at, kept));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    bindOnce(index, value, (to, at) -> to.setAsciiStream(at, value, length));
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    bindOnce(index, value, (to, at) -> to.setUnicodeStream(at, value, length));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    bindOnce(index, value, (to, at) -> to.setBinaryStream(at, value, length));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int targetSqlType) throws SQLException {
    bindValue(index, value, targetSqlType, (to, at, kept) -> to.setObject(at, kept, targetSqlType));
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    bindValue(index, value, null, (to, at, kept) -> to.setObject(at, kept));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader reader, int length)
      throws SQLException {
    bindOnce(index, reader, (to, at) -> to.setCharacterStream(at, reader, length));
  }

  @Override
  public void setRef(int index, @Nullable Ref value) throws SQLException {
    bindOnce(index, value, (to, at) -> to.setRef(at, value));
  }

  @Override
  public void setBlob(int index, @Nullable Blob value) throws SQLException {
    bindOnce(index, value, (to, at) -> to.setBlob(at, value));
  }

  @Override
  public void setClob(int index, @Nullable Clob value) throws SQLException {
    bindOnce(index, value, (to, at) -> to.setClob(at, value));
  }

  @Override
  public void setArray(int index, @Nullable Array value) throws SQLException {
    bind(index, value, (to, at) -> to.setArray(at, value));
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar cal) throws SQLException {
    Calendar zone = keep(cal);
    bindValue(index, value, zone, (to, at, kept) -> to.setDate(at, kept, zone));
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar cal) throws SQLException {
    Calendar zone = keep(cal);
    bindValue(index, value, zone, (to, at, kept) -> to.setTime(at, kept, zone));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar cal)
      throws SQLException {
    Calendar zone = keep(cal);
    bindValue(index, value, zone, (to, at, kept) -> to.setTimestamp(at, kept, zone));
  }

  @Override
  public void setNull(int index, int sqlType, String typeName) throws SQLException {
    bind(index, null, (to, at) -> to.setNull(at, sqlType, typeName));
  }

  @Override
  public void setURL(int index, @Nullable URL value) throws SQLException {
    bind(index, value, (to, at) -> to.setURL(at, value));
  }

  @Override
  public void setRowId(int index, @Nullable RowId value) throws SQLException {
    bind(index, value, (to, at) -> to.setRowId(at, value));
  }

  @Override
  public void setNString(int index, @Nullable String value) throws SQLException {
    bind(index, value, (to, at) -> to.setNString(at, value));
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    bindOnce(index, value, (to, at) -> to.setNCharacterStream(at, value, length));
  }

  @Override
  public void setNClob(int index, @Nullable NClob value) throws SQLException {
    bindOnce(index, value, (to, at) -> to.setNClob(at, value));
  }

  @Override
  public void setClob(int index, @Nullable Reader reader, long length) throws SQLException {
    bindOnce(index, reader, (to, at) -> to.setClob(at, reader, length));
  }

  @Override
  public void setBlob(int index, @Nullable InputStream inputStream, long length)
      throws SQLException {
    bindOnce(index, inputStream, (to, at) -> to.setBlob(at, inputStream, length));
  }

  @Override
  public void setNClob(int index, @Nullable Reader reader, long length) throws SQLException {
    bindOnce(index, reader, (to, at) -> to.setNClob(at, reader, length));
  }

  @Override
  public void setSQLXML(int index, @Nullable SQLXML xmlObject) throws SQLException {
    bindOnce(index, xmlObject, (to, at) -> to.setSQLXML(at, xmlObject));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int targetSqlType, int scaleOrLength)
      throws SQLException {
    bindValue(
        index,
        value,
        Arrays.asList(targetSqlType, scaleOrLength),
        (to, at, kept) -> to.setObject(at, kept, targetSqlType, scaleOrLength));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    bindOnce(index, value, (to, at) -> to.setAsciiStream(at, value, length));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    bindOnce(index, value, (to, at) -> to.setBinaryStream(at, value, length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader reader, long length)
      throws SQLException {
    bindOnce(index, reader, (to, at) -> to.setCharacterStream(at, reader, length));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
    bindOnce(index, value, (to, at) -> to.setAsciiStream(at, value));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    bindOnce(index, value, (to, at) -> to.setBinaryStream(at, value));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader reader) throws SQLException {
    bindOnce(index, reader, (to, at) -> to.setCharacterStream(at, reader));
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
    bindOnce(index, value, (to, at) -> to.setNCharacterStream(at, value));
  }

  @Override
  public void setClob(int index, @Nullable Reader reader) throws SQLException {
    bindOnce(index, reader, (to, at) -> to.setClob(at, reader));
  }

  @Override
  public void setBlob(int index, @Nullable InputStream inputStream) throws SQLException {
    bindOnce(index, inputStream, (to, at) -> to.setBlob(at, inputStream));
  }

  @Override
  public void setNClob(int index, @Nullable Reader reader) throws SQLException {
    bindOnce(index, reader, (to, at) -> to.setNClob(at, reader));
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType targetSqlType, int scaleOrLength)
      throws SQLException {
    bindValue(
        index,
        value,
        Arrays.asList(targetSqlType, scaleOrLength),
        (to, at, kept) -> to.setObject(at, kept, targetSqlType, scaleOrLength));
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType targetSqlType)
      throws SQLException {
    bindValue(index, value, targetSqlType, (to, at, kept) -> to.setObject(at, kept, targetSqlType));
  }
}
