package dev.unknot.jdbc.describe;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How drivers differ in describing a statement. This follows the driver and not the dialect, since
 * MySQL's and MariaDB's drivers reach each other's servers. Reflection is used once per shape.
 */
enum DriverKind {
  H2,
  POSTGRES,
  MYSQL,
  MARIADB,
  OTHER;

  private static final Pattern POSTGRES_QUOTED_OR_MARK =
      Pattern.compile(
          "\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?\\*/"
              + "|(\\$\\w*+\\$).*?\\1|(\\?\\??)",
          Pattern.DOTALL);

  static DriverKind of(Connection raw) throws SQLException {
    String name = raw.getMetaData().getDriverName().toLowerCase(Locale.ROOT);
    for (DriverKind kind : values()) {
      if (name.startsWith(kind.name().toLowerCase(Locale.ROOT))) {
        return kind;
      }
    }
    return OTHER;
  }

  /** A statement whose {@code getMetaData} describes the text without running it. */
  PreparedStatement prepare(Connection raw, String sql, boolean hasMarkers) throws SQLException {
    if (this == MYSQL) {
      return prepareOnServer(raw, sql);
    }
    boolean hasOperators = this == POSTGRES && !hasMarkers && sql.indexOf('?') >= 0;
    return raw.prepareStatement(hasOperators ? escapeOperators(sql) : sql);
  }

  /** Whether the driver may paste bound values into the text, and so into labels made from it. */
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

  /** Connector/J describes a statement that was prepared the usual way by running it. */
  private static PreparedStatement prepareOnServer(Connection raw, String sql) throws SQLException {
    try {
      Class<?> vendor =
          Class.forName("com.mysql.cj.jdbc.JdbcConnection", false, raw.getClass().getClassLoader());
      return (PreparedStatement)
          vendor.getMethod("serverPrepareStatement", String.class).invoke(raw.unwrap(vendor), sql);
    } catch (ReflectiveOperationException e) {
      if (e instanceof InvocationTargetException && e.getCause() instanceof SQLException cause) {
        throw cause;
      }
      throw new SQLException("This MySQL driver cannot describe without running.", "0A000", e);
    }
  }

  /** In a plain statement {@code ?} is an operator, which a prepared one spells {@code ??}. */
  private static String escapeOperators(String sql) {
    return POSTGRES_QUOTED_OR_MARK
        .matcher(sql)
        .replaceAll(
            match -> match.group(2) == null ? Matcher.quoteReplacement(match.group()) : "??");
  }
}
