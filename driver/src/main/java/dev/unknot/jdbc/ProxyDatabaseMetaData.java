package dev.unknot.jdbc;

import dev.unknot.jdbc.forward.ForwardingDatabaseMetaData;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The database's own metadata, whose parent getters lead back to our wrappers. */
final class ProxyDatabaseMetaData extends ForwardingDatabaseMetaData {
  private final ProxyConnection connection;

  ProxyDatabaseMetaData(DatabaseMetaData raw, ProxyConnection connection) {
    super(raw);
    this.connection = connection;
  }

  private @Nullable ResultSet wrap(@Nullable ResultSet result) throws SQLException {
    if (result == null) {
      return null;
    }
    Statement parent = result.getStatement();
    return parent == null ? result : new ProxyStatement(parent, connection, null).adopt(result);
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public @Nullable ResultSet getProcedures(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String procedureNamePattern)
      throws SQLException {
    return wrap(raw.getProcedures(catalog, schemaPattern, procedureNamePattern));
  }

  @Override
  public @Nullable ResultSet getProcedureColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String procedureNamePattern,
      @Nullable String columnNamePattern)
      throws SQLException {
    return wrap(
        raw.getProcedureColumns(catalog, schemaPattern, procedureNamePattern, columnNamePattern));
  }

  @Override
  public @Nullable ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tableNamePattern,
      String @Nullable [] types)
      throws SQLException {
    return wrap(raw.getTables(catalog, schemaPattern, tableNamePattern, types));
  }

  @Override
  public @Nullable ResultSet getSchemas() throws SQLException {
    return wrap(raw.getSchemas());
  }

  @Override
  public @Nullable ResultSet getCatalogs() throws SQLException {
    return wrap(raw.getCatalogs());
  }

  @Override
  public @Nullable ResultSet getTableTypes() throws SQLException {
    return wrap(raw.getTableTypes());
  }

  @Override
  public @Nullable ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tableNamePattern,
      @Nullable String columnNamePattern)
      throws SQLException {
    return wrap(raw.getColumns(catalog, schemaPattern, tableNamePattern, columnNamePattern));
  }

  @Override
  public @Nullable ResultSet getColumnPrivileges(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String columnNamePattern)
      throws SQLException {
    return wrap(raw.getColumnPrivileges(catalog, schema, table, columnNamePattern));
  }

  @Override
  public @Nullable ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tableNamePattern)
      throws SQLException {
    return wrap(raw.getTablePrivileges(catalog, schemaPattern, tableNamePattern));
  }

  @Override
  public @Nullable ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return wrap(raw.getBestRowIdentifier(catalog, schema, table, scope, nullable));
  }

  @Override
  public @Nullable ResultSet getVersionColumns(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return wrap(raw.getVersionColumns(catalog, schema, table));
  }

  @Override
  public @Nullable ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return wrap(raw.getPrimaryKeys(catalog, schema, table));
  }

  @Override
  public @Nullable ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return wrap(raw.getImportedKeys(catalog, schema, table));
  }

  @Override
  public @Nullable ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return wrap(raw.getExportedKeys(catalog, schema, table));
  }

  @Override
  public @Nullable ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parentTable,
      @Nullable String foreignCatalog,
      @Nullable String foreignSchema,
      @Nullable String foreignTable)
      throws SQLException {
    return wrap(
        raw.getCrossReference(
            parentCatalog, parentSchema, parentTable, foreignCatalog, foreignSchema, foreignTable));
  }

  @Override
  public @Nullable ResultSet getTypeInfo() throws SQLException {
    return wrap(raw.getTypeInfo());
  }

  @Override
  public @Nullable ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return wrap(raw.getIndexInfo(catalog, schema, table, unique, approximate));
  }

  @Override
  public @Nullable ResultSet getUDTs(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String typeNamePattern,
      int @Nullable [] types)
      throws SQLException {
    return wrap(raw.getUDTs(catalog, schemaPattern, typeNamePattern, types));
  }

  @Override
  public @Nullable ResultSet getSuperTypes(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String typeNamePattern)
      throws SQLException {
    return wrap(raw.getSuperTypes(catalog, schemaPattern, typeNamePattern));
  }

  @Override
  public @Nullable ResultSet getSuperTables(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tableNamePattern)
      throws SQLException {
    return wrap(raw.getSuperTables(catalog, schemaPattern, tableNamePattern));
  }

  @Override
  public @Nullable ResultSet getAttributes(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String typeNamePattern,
      @Nullable String attributeNamePattern)
      throws SQLException {
    return wrap(raw.getAttributes(catalog, schemaPattern, typeNamePattern, attributeNamePattern));
  }

  @Override
  public @Nullable ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern)
      throws SQLException {
    return wrap(raw.getSchemas(catalog, schemaPattern));
  }

  @Override
  public @Nullable ResultSet getClientInfoProperties() throws SQLException {
    return wrap(raw.getClientInfoProperties());
  }

  @Override
  public @Nullable ResultSet getFunctions(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String functionNamePattern)
      throws SQLException {
    return wrap(raw.getFunctions(catalog, schemaPattern, functionNamePattern));
  }

  @Override
  public @Nullable ResultSet getFunctionColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String functionNamePattern,
      @Nullable String columnNamePattern)
      throws SQLException {
    return wrap(
        raw.getFunctionColumns(catalog, schemaPattern, functionNamePattern, columnNamePattern));
  }

  @Override
  public @Nullable ResultSet getPseudoColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tableNamePattern,
      @Nullable String columnNamePattern)
      throws SQLException {
    return wrap(raw.getPseudoColumns(catalog, schemaPattern, tableNamePattern, columnNamePattern));
  }
}
