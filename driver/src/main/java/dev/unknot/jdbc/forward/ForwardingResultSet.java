package dev.unknot.jdbc.forward;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Passes every call but {@code getStatement} on to the database's own result set. */
public abstract class ForwardingResultSet extends ForwardingRowUpdates {
  protected ResultSet raw;

  protected ForwardingResultSet(ResultSet raw) {
    this.raw = raw;
  }

  @Override
  protected final ResultSet raw() {
    return raw;
  }

  @Override
  public boolean next() throws SQLException {
    return raw.next();
  }

  @Override
  public void close() throws SQLException {
    raw.close();
  }

  @Override
  public boolean wasNull() throws SQLException {
    return raw.wasNull();
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return raw.getString(column);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return raw.getBoolean(column);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return raw.getByte(column);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return raw.getShort(column);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return raw.getInt(column);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return raw.getLong(column);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return raw.getFloat(column);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return raw.getDouble(column);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    return raw.getBigDecimal(column, scale);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return raw.getBytes(column);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return raw.getDate(column);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return raw.getTime(column);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return raw.getTimestamp(column);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    return raw.getAsciiStream(column);
  }

  @Deprecated
  @Override
  public @Nullable InputStream getUnicodeStream(int column) throws SQLException {
    return raw.getUnicodeStream(column);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    return raw.getBinaryStream(column);
  }

  @Override
  public @Nullable String getString(String label) throws SQLException {
    return raw.getString(label);
  }

  @Override
  public boolean getBoolean(String label) throws SQLException {
    return raw.getBoolean(label);
  }

  @Override
  public byte getByte(String label) throws SQLException {
    return raw.getByte(label);
  }

  @Override
  public short getShort(String label) throws SQLException {
    return raw.getShort(label);
  }

  @Override
  public int getInt(String label) throws SQLException {
    return raw.getInt(label);
  }

  @Override
  public long getLong(String label) throws SQLException {
    return raw.getLong(label);
  }

  @Override
  public float getFloat(String label) throws SQLException {
    return raw.getFloat(label);
  }

  @Override
  public double getDouble(String label) throws SQLException {
    return raw.getDouble(label);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(String label, int scale) throws SQLException {
    return raw.getBigDecimal(label, scale);
  }

  @Override
  public byte @Nullable [] getBytes(String label) throws SQLException {
    return raw.getBytes(label);
  }

  @Override
  public @Nullable Date getDate(String label) throws SQLException {
    return raw.getDate(label);
  }

  @Override
  public @Nullable Time getTime(String label) throws SQLException {
    return raw.getTime(label);
  }

  @Override
  public @Nullable Timestamp getTimestamp(String label) throws SQLException {
    return raw.getTimestamp(label);
  }

  @Override
  public @Nullable InputStream getAsciiStream(String label) throws SQLException {
    return raw.getAsciiStream(label);
  }

  @Deprecated
  @Override
  public @Nullable InputStream getUnicodeStream(String label) throws SQLException {
    return raw.getUnicodeStream(label);
  }

  @Override
  public @Nullable InputStream getBinaryStream(String label) throws SQLException {
    return raw.getBinaryStream(label);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return raw.getWarnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    raw.clearWarnings();
  }

  @Override
  public @Nullable String getCursorName() throws SQLException {
    return raw.getCursorName();
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    return raw.getMetaData();
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return raw.getObject(column);
  }

  @Override
  public @Nullable Object getObject(String label) throws SQLException {
    return raw.getObject(label);
  }

  @Override
  public int findColumn(String label) throws SQLException {
    return raw.findColumn(label);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    return raw.getCharacterStream(column);
  }

  @Override
  public @Nullable Reader getCharacterStream(String label) throws SQLException {
    return raw.getCharacterStream(label);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return raw.getBigDecimal(column);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
    return raw.getBigDecimal(label);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return raw.isBeforeFirst();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    return raw.isAfterLast();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return raw.isFirst();
  }

  @Override
  public boolean isLast() throws SQLException {
    return raw.isLast();
  }

  @Override
  public void beforeFirst() throws SQLException {
    raw.beforeFirst();
  }

  @Override
  public void afterLast() throws SQLException {
    raw.afterLast();
  }

  @Override
  public boolean first() throws SQLException {
    return raw.first();
  }

  @Override
  public boolean last() throws SQLException {
    return raw.last();
  }

  @Override
  public int getRow() throws SQLException {
    return raw.getRow();
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return raw.absolute(row);
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    return raw.relative(rows);
  }

  @Override
  public boolean previous() throws SQLException {
    return raw.previous();
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    raw.setFetchDirection(direction);
  }

  @Override
  public int getFetchDirection() throws SQLException {
    return raw.getFetchDirection();
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    raw.setFetchSize(rows);
  }

  @Override
  public int getFetchSize() throws SQLException {
    return raw.getFetchSize();
  }

  @Override
  public int getType() throws SQLException {
    return raw.getType();
  }

  @Override
  public int getConcurrency() throws SQLException {
    return raw.getConcurrency();
  }

  @Override
  public boolean rowUpdated() throws SQLException {
    return raw.rowUpdated();
  }

  @Override
  public boolean rowInserted() throws SQLException {
    return raw.rowInserted();
  }

  @Override
  public boolean rowDeleted() throws SQLException {
    return raw.rowDeleted();
  }

  @Override
  public void insertRow() throws SQLException {
    raw.insertRow();
  }

  @Override
  public void updateRow() throws SQLException {
    raw.updateRow();
  }

  @Override
  public void deleteRow() throws SQLException {
    raw.deleteRow();
  }

  @Override
  public void refreshRow() throws SQLException {
    raw.refreshRow();
  }

  @Override
  public void cancelRowUpdates() throws SQLException {
    raw.cancelRowUpdates();
  }

  @Override
  public void moveToInsertRow() throws SQLException {
    raw.moveToInsertRow();
  }

  @Override
  public void moveToCurrentRow() throws SQLException {
    raw.moveToCurrentRow();
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> map) throws SQLException {
    return raw.getObject(column, map);
  }

  @Override
  public @Nullable Ref getRef(int column) throws SQLException {
    return raw.getRef(column);
  }

  @Override
  public @Nullable Blob getBlob(int column) throws SQLException {
    return raw.getBlob(column);
  }

  @Override
  public @Nullable Clob getClob(int column) throws SQLException {
    return raw.getClob(column);
  }

  @Override
  public @Nullable Array getArray(int column) throws SQLException {
    return raw.getArray(column);
  }

  @Override
  public @Nullable Object getObject(String label, Map<String, Class<?>> map) throws SQLException {
    return raw.getObject(label, map);
  }

  @Override
  public @Nullable Ref getRef(String label) throws SQLException {
    return raw.getRef(label);
  }

  @Override
  public @Nullable Blob getBlob(String label) throws SQLException {
    return raw.getBlob(label);
  }

  @Override
  public @Nullable Clob getClob(String label) throws SQLException {
    return raw.getClob(label);
  }

  @Override
  public @Nullable Array getArray(String label) throws SQLException {
    return raw.getArray(label);
  }

  @Override
  public @Nullable Date getDate(int column, Calendar cal) throws SQLException {
    return raw.getDate(column, cal);
  }

  @Override
  public @Nullable Date getDate(String label, Calendar cal) throws SQLException {
    return raw.getDate(label, cal);
  }

  @Override
  public @Nullable Time getTime(int column, Calendar cal) throws SQLException {
    return raw.getTime(column, cal);
  }

  @Override
  public @Nullable Time getTime(String label, Calendar cal) throws SQLException {
    return raw.getTime(label, cal);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, Calendar cal) throws SQLException {
    return raw.getTimestamp(column, cal);
  }

  @Override
  public @Nullable Timestamp getTimestamp(String label, Calendar cal) throws SQLException {
    return raw.getTimestamp(label, cal);
  }

  @Override
  public @Nullable URL getURL(int column) throws SQLException {
    return raw.getURL(column);
  }

  @Override
  public @Nullable URL getURL(String label) throws SQLException {
    return raw.getURL(label);
  }

  @Override
  public @Nullable RowId getRowId(int column) throws SQLException {
    return raw.getRowId(column);
  }

  @Override
  public @Nullable RowId getRowId(String label) throws SQLException {
    return raw.getRowId(label);
  }

  @Override
  public int getHoldability() throws SQLException {
    return raw.getHoldability();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return raw.isClosed();
  }

  @Override
  public @Nullable NClob getNClob(int column) throws SQLException {
    return raw.getNClob(column);
  }

  @Override
  public @Nullable NClob getNClob(String label) throws SQLException {
    return raw.getNClob(label);
  }

  @Override
  public @Nullable SQLXML getSQLXML(int column) throws SQLException {
    return raw.getSQLXML(column);
  }

  @Override
  public @Nullable SQLXML getSQLXML(String label) throws SQLException {
    return raw.getSQLXML(label);
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return raw.getNString(column);
  }

  @Override
  public @Nullable String getNString(String label) throws SQLException {
    return raw.getNString(label);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return raw.getNCharacterStream(column);
  }

  @Override
  public @Nullable Reader getNCharacterStream(String label) throws SQLException {
    return raw.getNCharacterStream(label);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    return raw.getObject(column, type);
  }

  @Override
  public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
    return raw.getObject(label, type);
  }
}
