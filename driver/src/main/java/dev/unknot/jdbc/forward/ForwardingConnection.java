package dev.unknot.jdbc.forward;

import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.ShardingKey;
import java.sql.Struct;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Passes on the calls of a connection that return no statement or metadata. */
public abstract class ForwardingConnection extends Forwarding implements Connection {
  protected final Connection raw;

  protected ForwardingConnection(Connection raw) {
    this.raw = raw;
  }

  @Override
  protected final Connection raw() {
    return raw;
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    return raw.nativeSQL(sql);
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    raw.setAutoCommit(autoCommit);
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return raw.getAutoCommit();
  }

  @Override
  public void commit() throws SQLException {
    raw.commit();
  }

  @Override
  public void rollback() throws SQLException {
    raw.rollback();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return raw.isClosed();
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    raw.setReadOnly(readOnly);
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return raw.isReadOnly();
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    raw.setCatalog(catalog);
  }

  @Override
  public @Nullable String getCatalog() throws SQLException {
    return raw.getCatalog();
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    raw.setTransactionIsolation(level);
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    return raw.getTransactionIsolation();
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
  public Map<String, Class<?>> getTypeMap() throws SQLException {
    return raw.getTypeMap();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> map) throws SQLException {
    raw.setTypeMap(map);
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    raw.setHoldability(holdability);
  }

  @Override
  public int getHoldability() throws SQLException {
    return raw.getHoldability();
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return raw.setSavepoint();
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    return raw.setSavepoint(name);
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    raw.rollback(savepoint);
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    raw.releaseSavepoint(savepoint);
  }

  @Override
  public Clob createClob() throws SQLException {
    return raw.createClob();
  }

  @Override
  public Blob createBlob() throws SQLException {
    return raw.createBlob();
  }

  @Override
  public NClob createNClob() throws SQLException {
    return raw.createNClob();
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    return raw.createSQLXML();
  }

  @Override
  public boolean isValid(int timeout) throws SQLException {
    return raw.isValid(timeout);
  }

  @Override
  public void setClientInfo(String name, String value) throws SQLClientInfoException {
    raw.setClientInfo(name, value);
  }

  @Override
  public void setClientInfo(Properties properties) throws SQLClientInfoException {
    raw.setClientInfo(properties);
  }

  @Override
  public @Nullable String getClientInfo(String name) throws SQLException {
    return raw.getClientInfo(name);
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    return raw.getClientInfo();
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    return raw.createArrayOf(typeName, elements);
  }

  @Override
  public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    return raw.createStruct(typeName, attributes);
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    raw.setSchema(schema);
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    return raw.getSchema();
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    raw.abort(executor);
  }

  @Override
  public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
    raw.setNetworkTimeout(executor, milliseconds);
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    return raw.getNetworkTimeout();
  }

  @Override
  public void beginRequest() throws SQLException {
    raw.beginRequest();
  }

  @Override
  public void endRequest() throws SQLException {
    raw.endRequest();
  }

  @Override
  public boolean setShardingKeyIfValid(
      ShardingKey shardingKey, ShardingKey superShardingKey, int timeout) throws SQLException {
    return raw.setShardingKeyIfValid(shardingKey, superShardingKey, timeout);
  }

  @Override
  public boolean setShardingKeyIfValid(ShardingKey shardingKey, int timeout) throws SQLException {
    return raw.setShardingKeyIfValid(shardingKey, timeout);
  }

  @Override
  public void setShardingKey(ShardingKey shardingKey, ShardingKey superShardingKey)
      throws SQLException {
    raw.setShardingKey(shardingKey, superShardingKey);
  }

  @Override
  public void setShardingKey(ShardingKey shardingKey) throws SQLException {
    raw.setShardingKey(shardingKey);
  }
}
