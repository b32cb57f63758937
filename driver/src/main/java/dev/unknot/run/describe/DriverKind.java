package dev.unknot.run.describe;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Which driver a connection comes from. Labels follow the driver and not the dialect, since MySQL's
 * and MariaDB's drivers reach each other's servers.
 */
enum DriverKind {
  H2,
  POSTGRES,
  MYSQL,
  MARIADB,
  HIVE,
  OTHER;

  static DriverKind of(Connection raw) throws SQLException {
    String name = raw.getMetaData().getDriverName().toLowerCase(Locale.ROOT);
    for (DriverKind kind : values()) {
      if (name.startsWith(kind.name().toLowerCase(Locale.ROOT))) {
        return kind;
      }
    }
    return OTHER;
  }

  /** Whether a label that is described with a marker in it may have the bound value when run. */
  boolean pastesValues() {
    return this == MYSQL || this == MARIADB;
  }

  /** For each column, the alias by which {@code findColumn("alias.label")} knows its table. */
  List<String> tableAliases(ResultSetMetaData described) throws SQLException {
    List<String> aliases = new ArrayList<>();
    if (this != MYSQL && this != MARIADB) {
      return aliases;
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
}
