package dev.unknot.dialect.h2;

import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.Version;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The settings of an H2 database and session that bear on what a statement means.
 *
 * @param collation the database's COLLATION, or OFF
 */
record H2Settings(H2Dialect dialect, String scope, String collation, boolean readsUncommitted) {

  /** Reads them from one connection. */
  static final class Reader {
    /** With DATABASE_TO_LOWER, the settings that were stored by SET have names in lower case. */
    private static final String SETTINGS =
        """
        SELECT SETTING_NAME, SETTING_VALUE, CURRENT_USER, CURRENT_SCHEMA, CURRENT_PATH
        FROM INFORMATION_SCHEMA.SETTINGS
        WHERE SETTING_NAME IN ('MODE', 'DATABASE_TO_UPPER', 'DATABASE_TO_LOWER', 'COLLATION',
          'CASE_INSENSITIVE_IDENTIFIERS', 'IGNORECASE', 'NON_KEYWORDS', 'DEFAULT_NULL_ORDERING',
          'collation', 'ignorecase')
        """;

    private final Connection raw;
    private final Queries queries;
    private final Version version;

    Reader(Connection raw, Queries queries, Version version) {
      this.raw = raw;
      this.queries = queries;
      this.version = version;
    }

    H2Settings read() throws SQLException {
      List<Row> rows = queries.repeated(SETTINGS);
      Map<String, String> values = new HashMap<>();
      rows.forEach(row -> values.put(row.text(0).toUpperCase(Locale.ROOT), row.text(1)));
      String collation = values.getOrDefault("COLLATION", "OFF");
      H2Dialect dialect =
          new H2Dialect(
              version,
              values.getOrDefault("MODE", "REGULAR"),
              isOn(values, "DATABASE_TO_UPPER"),
              isOn(values, "DATABASE_TO_LOWER"),
              isOn(values, "CASE_INSENSITIVE_IDENTIFIERS"),
              collation.equals("OFF") && !isOn(values, "IGNORECASE"));
      Row first = rows.get(0);
      String scope =
          String.join(
              "\0",
              first.text(2),
              first.text(3),
              first.text(4),
              dialect.mode(),
              collation,
              values.getOrDefault("NON_KEYWORDS", ""),
              values.getOrDefault("DEFAULT_NULL_ORDERING", ""));
      boolean readsUncommitted =
          raw.getTransactionIsolation() == Connection.TRANSACTION_READ_UNCOMMITTED;
      return new H2Settings(dialect, scope, collation, readsUncommitted);
    }

    private static boolean isOn(Map<String, String> values, String name) {
      String value = values.getOrDefault(name, "");
      return value.equalsIgnoreCase("true") || value.equals("1");
    }
  }
}
