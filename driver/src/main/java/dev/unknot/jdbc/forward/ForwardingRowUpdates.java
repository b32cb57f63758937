package dev.unknot.jdbc.forward;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** The updaters of a result set, passed on unchanged. */
abstract class ForwardingRowUpdates extends Forwarding implements ResultSet {
  @Override
  protected abstract ResultSet raw();

  @Override
  public void updateNull(int column) throws SQLException {
    raw().updateNull(column);
  }

  @Override
  public void updateBoolean(int column, boolean value) throws SQLException {
    raw().updateBoolean(column, value);
  }

  @Override
  public void updateByte(int column, byte value) throws SQLException {
    raw().updateByte(column, value);
  }

  @Override
  public void updateShort(int column, short value) throws SQLException {
    raw().updateShort(column, value);
  }

  @Override
  public void updateInt(int column, int value) throws SQLException {
    raw().updateInt(column, value);
  }

  @Override
  public void updateLong(int column, long value) throws SQLException {
    raw().updateLong(column, value);
  }

  @Override
  public void updateFloat(int column, float value) throws SQLException {
    raw().updateFloat(column, value);
  }

  @Override
  public void updateDouble(int column, double value) throws SQLException {
    raw().updateDouble(column, value);
  }

  @Override
  public void updateBigDecimal(int column, @Nullable BigDecimal value) throws SQLException {
    raw().updateBigDecimal(column, value);
  }

  @Override
  public void updateString(int column, @Nullable String value) throws SQLException {
    raw().updateString(column, value);
  }

  @Override
  public void updateBytes(int column, byte @Nullable [] value) throws SQLException {
    raw().updateBytes(column, value);
  }

  @Override
  public void updateDate(int column, @Nullable Date value) throws SQLException {
    raw().updateDate(column, value);
  }

  @Override
  public void updateTime(int column, @Nullable Time value) throws SQLException {
    raw().updateTime(column, value);
  }

  @Override
  public void updateTimestamp(int column, @Nullable Timestamp value) throws SQLException {
    raw().updateTimestamp(column, value);
  }

  @Override
  public void updateAsciiStream(int column, @Nullable InputStream value, int length)
      throws SQLException {
    raw().updateAsciiStream(column, value, length);
  }

  @Override
  public void updateBinaryStream(int column, @Nullable InputStream value, int length)
      throws SQLException {
    raw().updateBinaryStream(column, value, length);
  }

  @Override
  public void updateCharacterStream(int column, @Nullable Reader value, int length)
      throws SQLException {
    raw().updateCharacterStream(column, value, length);
  }

  @Override
  public void updateObject(int column, @Nullable Object value, int scaleOrLength)
      throws SQLException {
    raw().updateObject(column, value, scaleOrLength);
  }

  @Override
  public void updateObject(int column, @Nullable Object value) throws SQLException {
    raw().updateObject(column, value);
  }

  @Override
  public void updateNull(String label) throws SQLException {
    raw().updateNull(label);
  }

  @Override
  public void updateBoolean(String label, boolean value) throws SQLException {
    raw().updateBoolean(label, value);
  }

  @Override
  public void updateByte(String label, byte value) throws SQLException {
    raw().updateByte(label, value);
  }

  @Override
  public void updateShort(String label, short value) throws SQLException {
    raw().updateShort(label, value);
  }

  @Override
  public void updateInt(String label, int value) throws SQLException {
    raw().updateInt(label, value);
  }

  @Override
  public void updateLong(String label, long value) throws SQLException {
    raw().updateLong(label, value);
  }

  @Override
  public void updateFloat(String label, float value) throws SQLException {
    raw().updateFloat(label, value);
  }

  @Override
  public void updateDouble(String label, double value) throws SQLException {
    raw().updateDouble(label, value);
  }

  @Override
  public void updateBigDecimal(String label, @Nullable BigDecimal value) throws SQLException {
    raw().updateBigDecimal(label, value);
  }

  @Override
  public void updateString(String label, @Nullable String value) throws SQLException {
    raw().updateString(label, value);
  }

  @Override
  public void updateBytes(String label, byte @Nullable [] value) throws SQLException {
    raw().updateBytes(label, value);
  }

  @Override
  public void updateDate(String label, @Nullable Date value) throws SQLException {
    raw().updateDate(label, value);
  }

  @Override
  public void updateTime(String label, @Nullable Time value) throws SQLException {
    raw().updateTime(label, value);
  }

  @Override
  public void updateTimestamp(String label, @Nullable Timestamp value) throws SQLException {
    raw().updateTimestamp(label, value);
  }

  @Override
  public void updateAsciiStream(String label, @Nullable InputStream value, int length)
      throws SQLException {
    raw().updateAsciiStream(label, value, length);
  }

  @Override
  public void updateBinaryStream(String label, @Nullable InputStream value, int length)
      throws SQLException {
    raw().updateBinaryStream(label, value, length);
  }

  @Override
  public void updateCharacterStream(String label, @Nullable Reader reader, int length)
      throws SQLException {
    raw().updateCharacterStream(label, reader, length);
  }

  @Override
  public void updateObject(String label, @Nullable Object value, int scaleOrLength)
      throws SQLException {
    raw().updateObject(label, value, scaleOrLength);
  }

  @Override
  public void updateObject(String label, @Nullable Object value) throws SQLException {
    raw().updateObject(label, value);
  }

  @Override
  public void updateRef(int column, @Nullable Ref value) throws SQLException {
    raw().updateRef(column, value);
  }

  @Override
  public void updateRef(String label, @Nullable Ref value) throws SQLException {
    raw().updateRef(label, value);
  }

  @Override
  public void updateBlob(int column, @Nullable Blob value) throws SQLException {
    raw().updateBlob(column, value);
  }

  @Override
  public void updateBlob(String label, @Nullable Blob value) throws SQLException {
    raw().updateBlob(label, value);
  }

  @Override
  public void updateClob(int column, @Nullable Clob value) throws SQLException {
    raw().updateClob(column, value);
  }

  @Override
  public void updateClob(String label, @Nullable Clob value) throws SQLException {
    raw().updateClob(label, value);
  }

  @Override
  public void updateArray(int column, @Nullable Array value) throws SQLException {
    raw().updateArray(column, value);
  }

  @Override
  public void updateArray(String label, @Nullable Array value) throws SQLException {
    raw().updateArray(label, value);
  }

  @Override
  public void updateRowId(int column, @Nullable RowId value) throws SQLException {
    raw().updateRowId(column, value);
  }

  @Override
  public void updateRowId(String label, @Nullable RowId value) throws SQLException {
    raw().updateRowId(label, value);
  }

  @Override
  public void updateNString(int column, @Nullable String nString) throws SQLException {
    raw().updateNString(column, nString);
  }

  @Override
  public void updateNString(String label, @Nullable String nString) throws SQLException {
    raw().updateNString(label, nString);
  }

  @Override
  public void updateNClob(int column, @Nullable NClob nClob) throws SQLException {
    raw().updateNClob(column, nClob);
  }

  @Override
  public void updateNClob(String label, @Nullable NClob nClob) throws SQLException {
    raw().updateNClob(label, nClob);
  }

  @Override
  public void updateSQLXML(int column, @Nullable SQLXML xmlObject) throws SQLException {
    raw().updateSQLXML(column, xmlObject);
  }

  @Override
  public void updateSQLXML(String label, @Nullable SQLXML xmlObject) throws SQLException {
    raw().updateSQLXML(label, xmlObject);
  }

  @Override
  public void updateNCharacterStream(int column, @Nullable Reader value, long length)
      throws SQLException {
    raw().updateNCharacterStream(column, value, length);
  }

  @Override
  public void updateNCharacterStream(String label, @Nullable Reader reader, long length)
      throws SQLException {
    raw().updateNCharacterStream(label, reader, length);
  }

  @Override
  public void updateAsciiStream(int column, @Nullable InputStream value, long length)
      throws SQLException {
    raw().updateAsciiStream(column, value, length);
  }

  @Override
  public void updateBinaryStream(int column, @Nullable InputStream value, long length)
      throws SQLException {
    raw().updateBinaryStream(column, value, length);
  }

  @Override
  public void updateCharacterStream(int column, @Nullable Reader value, long length)
      throws SQLException {
    raw().updateCharacterStream(column, value, length);
  }

  @Override
  public void updateAsciiStream(String label, @Nullable InputStream value, long length)
      throws SQLException {
    raw().updateAsciiStream(label, value, length);
  }

  @Override
  public void updateBinaryStream(String label, @Nullable InputStream value, long length)
      throws SQLException {
    raw().updateBinaryStream(label, value, length);
  }

  @Override
  public void updateCharacterStream(String label, @Nullable Reader reader, long length)
      throws SQLException {
    raw().updateCharacterStream(label, reader, length);
  }

  @Override
  public void updateBlob(int column, @Nullable InputStream inputStream, long length)
      throws SQLException {
    raw().updateBlob(column, inputStream, length);
  }

  @Override
  public void updateBlob(String label, @Nullable InputStream inputStream, long length)
      throws SQLException {
    raw().updateBlob(label, inputStream, length);
  }

  @Override
  public void updateClob(int column, @Nullable Reader reader, long length) throws SQLException {
    raw().updateClob(column, reader, length);
  }

  @Override
  public void updateClob(String label, @Nullable Reader reader, long length) throws SQLException {
    raw().updateClob(label, reader, length);
  }

  @Override
  public void updateNClob(int column, @Nullable Reader reader, long length) throws SQLException {
    raw().updateNClob(column, reader, length);
  }

  @Override
  public void updateNClob(String label, @Nullable Reader reader, long length) throws SQLException {
    raw().updateNClob(label, reader, length);
  }

  @Override
  public void updateNCharacterStream(int column, @Nullable Reader value) throws SQLException {
    raw().updateNCharacterStream(column, value);
  }

  @Override
  public void updateNCharacterStream(String label, @Nullable Reader reader) throws SQLException {
    raw().updateNCharacterStream(label, reader);
  }

  @Override
  public void updateAsciiStream(int column, @Nullable InputStream value) throws SQLException {
    raw().updateAsciiStream(column, value);
  }

  @Override
  public void updateBinaryStream(int column, @Nullable InputStream value) throws SQLException {
    raw().updateBinaryStream(column, value);
  }

  @Override
  public void updateCharacterStream(int column, @Nullable Reader value) throws SQLException {
    raw().updateCharacterStream(column, value);
  }

  @Override
  public void updateAsciiStream(String label, @Nullable InputStream value) throws SQLException {
    raw().updateAsciiStream(label, value);
  }

  @Override
  public void updateBinaryStream(String label, @Nullable InputStream value) throws SQLException {
    raw().updateBinaryStream(label, value);
  }

  @Override
  public void updateCharacterStream(String label, @Nullable Reader reader) throws SQLException {
    raw().updateCharacterStream(label, reader);
  }

  @Override
  public void updateBlob(int column, @Nullable InputStream inputStream) throws SQLException {
    raw().updateBlob(column, inputStream);
  }

  @Override
  public void updateBlob(String label, @Nullable InputStream inputStream) throws SQLException {
    raw().updateBlob(label, inputStream);
  }

  @Override
  public void updateClob(int column, @Nullable Reader reader) throws SQLException {
    raw().updateClob(column, reader);
  }

  @Override
  public void updateClob(String label, @Nullable Reader reader) throws SQLException {
    raw().updateClob(label, reader);
  }

  @Override
  public void updateNClob(int column, @Nullable Reader reader) throws SQLException {
    raw().updateNClob(column, reader);
  }

  @Override
  public void updateNClob(String label, @Nullable Reader reader) throws SQLException {
    raw().updateNClob(label, reader);
  }

  @Override
  public void updateObject(
      int column, @Nullable Object value, SQLType targetSqlType, int scaleOrLength)
      throws SQLException {
    raw().updateObject(column, value, targetSqlType, scaleOrLength);
  }

  @Override
  public void updateObject(
      String label, @Nullable Object value, SQLType targetSqlType, int scaleOrLength)
      throws SQLException {
    raw().updateObject(label, value, targetSqlType, scaleOrLength);
  }

  @Override
  public void updateObject(int column, @Nullable Object value, SQLType targetSqlType)
      throws SQLException {
    raw().updateObject(column, value, targetSqlType);
  }

  @Override
  public void updateObject(String label, @Nullable Object value, SQLType targetSqlType)
      throws SQLException {
    raw().updateObject(label, value, targetSqlType);
  }
}
