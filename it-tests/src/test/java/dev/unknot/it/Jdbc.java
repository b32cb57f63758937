package dev.unknot.it;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Short forms of JDBC calls. */
public final class Jdbc {
  private Jdbc() {}

  public static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
