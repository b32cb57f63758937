package dev.unknot.dialect;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which driver a connection comes from. Labels follow the driver and not the dialect, since MySQL's
 * and MariaDB's drivers reach each other's servers.
 */
public enum DriverKind {
  H2,
  POSTGRES,
  MYSQL,
  MARIADB,
  HIVE,
  OTHER;

  public static DriverKind of(Connection raw) throws SQLException {
    String name = String.valueOf(raw.getMetaData().getDriverName()).toLowerCase(Locale.ROOT);
    for (DriverKind kind : values()) {
      if (name.startsWith(kind.name().toLowerCase(Locale.ROOT))) {
        return kind;
      }
    }
    return OTHER;
  }

  /** Whether a query is described by running it without rows, and not by preparing it. */
  public boolean describesByRunning() {
    return this == POSTGRES;
  }

  /** Whether {@code getQueryTimeout} gives 0, whatever was set. */
  public boolean hidesTimeouts() {
    return this == HIVE;
  }

  /** The names for which {@code findColumn} gives a column as readily as for its label. */
  public List<String> namesLikeLabels(String label, String tableAlias) {
    if (this == HIVE) {
      return List.of(label.substring(label.lastIndexOf('.') + 1));
    }
    return this == MARIADB ? List.of(tableAlias + "." + label) : List.of();
  }

  /** Those for which it does if no column has such a label. */
  public List<String> namesAfterLabels(
      String label, String tableAlias, String name, @Nullable String table) {
    return switch (this) {
      case H2 -> List.of(name, table + "." + name);
      case MYSQL -> List.of(tableAlias + "." + label);
      default -> List.of();
    };
  }

  /** Whether a label that is described with a marker in it may have the bound value when run. */
  public boolean pastesValues() {
    return this == MYSQL || this == MARIADB;
  }

  /** For each column, the alias by which {@code findColumn("alias.label")} knows its table. */
  public List<String> tableAliases(ResultSetMetaData described) throws SQLException {
    List<String> aliases = new ArrayList<>();
    if (this != MYSQL && this != MARIADB) {
      return Collections.nCopies(described.getColumnCount(), "");
    }
    try {
      for (Object column : vendorColumns(described)) {
        aliases.add(String.valueOf(call(column, this == MYSQL ? "getTableName" : "getTableAlias")));
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      // JDBC itself offers only the table's name, which is right wherever there is no alias.
      aliases.clear();
      for (int column = 1; column <= described.getColumnCount(); column++) {
        aliases.add(described.getTableName(column));
      }
    }
    return aliases;
  }

  private Object[] vendorColumns(ResultSetMetaData described) throws ReflectiveOperationException {
    if (this == MYSQL) {
      return (Object[]) call(described, "getFields");
    }
    Field columns = described.getClass().getDeclaredField("fieldPackets");
    columns.setAccessible(true);
    return (Object[]) columns.get(described);
  }

  private static Object call(Object target, String getter) throws ReflectiveOperationException {
    return target.getClass().getMethod(getter).invoke(target);
  }

  /** A statement that can be asked for its columns without being run. */
  public PreparedStatement prepareToDescribe(Connection raw, String sql) throws SQLException {
    return switch (this) {
      // Connector/J describes a statement that was prepared the usual way by running it.
      case MYSQL ->
          (PreparedStatement)
              callVendor(raw, "com.mysql.cj.jdbc.JdbcConnection", "serverPrepareStatement", sql);
      // For a text that it has seen, this driver may repeat the columns from before a DDL.
      case MARIADB -> raw.prepareStatement("/* " + System.nanoTime() + " */ " + sql);
      default -> raw.prepareStatement(sql);
    };
  }

  /** Keeps the driver from leaving a named statement on the server for this one. */
  public void keepUnnamed(PreparedStatement statement) throws SQLException {
    if (this == POSTGRES) {
      callVendor(statement, "org.postgresql.PGStatement", "setPrepareThreshold", 0);
    }
  }

  /** Calls a method, with one text or int, of a driver that we are not compiled against. */
  private static Object callVendor(Wrapper target, String type, String method, Object argument)
      throws SQLException {
    try {
      Class<?> vendor = Class.forName(type, false, target.getClass().getClassLoader());
      Class<?> parameter = argument instanceof Integer ? int.class : String.class;
      return vendor.getMethod(method, parameter).invoke(target.unwrap(vendor), argument);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof SQLException cause) {
        throw cause;
      }
      throw new SQLFeatureNotSupportedException("The driver lacks " + method + ".", "0A000", e);
    }
  }
}
