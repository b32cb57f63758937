package dev.unknot.serve.pool;

import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.wire.DriverStyle;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Pattern;

/** SQLite, which runs in this process and has no users to keep SQL away from its files. */
final class SqliteBackend extends Backend {
  private static final String READ_WRITE_WITHOUT_CREATE = "2";
  private static final Pattern REACHES_FILES =
      // The first two are commands of the driver, which it finds by their first letters.
      Pattern.compile("(?i)\\A\\s*(backup|restore)|(temp|data)_store_directory");

  SqliteBackend(DatabaseConfig config) {
    super(config);
  }

  @Override
  Properties properties() {
    Properties properties = super.properties();
    if (!config.url().contains("mode=")) {
      properties.setProperty("open_mode", READ_WRITE_WITHOUT_CREATE);
    }
    // Stops ATTACH, and VACUUM INTO with it.
    properties.setProperty("limit_attached", "0");
    properties.setProperty("enable_load_extension", "false");
    return properties;
  }

  @Override
  void allowWrites(Connection connection) throws SQLException {
    execute(connection, "PRAGMA query_only = OFF");
  }

  @Override
  void screen(String sql) throws SQLException {
    if (REACHES_FILES.matcher(sql).find()) {
      throw new SQLException("Served SQL may not reach the server's files.", "42501");
    }
  }

  @Override
  void stream(Connection connection, Statement statement, String sql, int firstRows) {
    // It always does.
  }

  @Override
  void fetchNext(ResultSet rows, int count) {}

  @Override
  DriverStyle style() {
    return DriverStyle.UNTYPED;
  }
}
