package dev.unknot.jdbc.readonly;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;

/** The kind of database behind a connection, whatever its version. */
public enum Product {
  H2,
  POSTGRES,
  MYSQL,
  MARIADB,
  SQLITE,
  SPARK,
  OTHER;

  public static Product of(Connection connection) throws SQLException {
    DatabaseMetaData about = connection.getMetaData();
    return switch (String.valueOf(about.getDatabaseProductName())) {
      case "H2" -> H2;
      case "PostgreSQL" -> POSTGRES;
      case "SQLite" -> SQLITE;
      case "Spark SQL" -> SPARK;
      case "MySQL", "MariaDB" ->
          about.getDatabaseProductVersion().contains("MariaDB") ? MARIADB : MYSQL;
      default -> OTHER;
    };
  }

  public boolean isMySqlFamily() {
    return this == MYSQL || this == MARIADB;
  }

  /** Has the database refuse writes for the rest of the session. H2 and Spark have no way to. */
  public void forbidWrites(Connection connection) throws SQLException {
    if (this != SQLITE && this != SPARK) {
      // Their drivers throw on this. The others' may apply it only outside autocommit.
      connection.setReadOnly(true);
    }
    String command =
        switch (this) {
          case POSTGRES -> "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY";
          case MYSQL, MARIADB -> "SET SESSION TRANSACTION READ ONLY";
          case SQLITE -> "PRAGMA query_only = ON";
          case H2, SPARK, OTHER -> null;
        };
    if (command != null) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(command);
      }
      if (!connection.getAutoCommit()) {
        // On PostgreSQL, a rollback would undo the setting.
        connection.commit();
      }
    }
  }

  /** Whether this is the database's refusal to write in a read-only session. */
  public boolean refusedToWrite(SQLException failure) {
    int sqliteReadOnly = 8;
    return "25006".equals(failure.getSQLState())
        || (this == SQLITE && failure.getErrorCode() == sqliteReadOnly);
  }
}
