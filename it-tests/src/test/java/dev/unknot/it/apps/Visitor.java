package dev.unknot.it.apps;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** An application that needs nothing but the JDK, so that it can be loaded anywhere. */
public final class Visitor {
  private static final String COUNTS =
      "SELECT (SELECT COUNT(*) FROM visit w WHERE w.page = v.page) FROM visit v ORDER BY v.id";

  private Visitor() {}

  public static void main(String[] args) throws SQLException {
    visit(DriverManager.getDriver(args[0]), args[0]);
  }

  /** Uses Unknot in each mode, and throws unless all is as it should be. */
  public static void visit(Driver unknot, String url) throws SQLException {
    try (Connection forced = connect(unknot, url, "always");
        Statement statement = forced.createStatement()) {
      statement.execute("CREATE TABLE visit (id INT PRIMARY KEY, page INT)");
      statement.execute("INSERT INTO visit VALUES (1, 1), (2, 1), (3, 2), (4, NULL)");
      ResultSet explanation = statement.executeQuery("EXPLAIN REWRITE " + COUNTS);
      require(explanation.next() && explanation.getBoolean("rewritten"), "explained");
      require(count(forced), "rewritten");
      for (String mode : List.of("auto", "shadow")) {
        try (Connection connection = connect(unknot, url, mode)) {
          count(connection);
        }
      }
      statement.execute("DROP TABLE visit");
    }
  }

  /** What Tomcat does for an application that stops. */
  public static void deregisterOwnDrivers() throws SQLException {
    for (Driver driver : DriverManager.drivers().toList()) {
      if (driver.getClass().getClassLoader() == Visitor.class.getClassLoader()) {
        DriverManager.deregisterDriver(driver);
      }
    }
  }

  /** Whether the driver's own result behind this one is a rewrite's, as its wrapper shows. */
  public static boolean isRewritten(ResultSet rows) throws SQLException {
    return rows.unwrap(ResultSet.class).getClass().getSimpleName().equals("RewrittenResultSet");
  }

  private static Connection connect(Driver unknot, String url, String mode) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("unknot.mode", mode);
    settings.setProperty("unknot.fallback", "false");
    return unknot.connect(url, settings);
  }

  private static boolean count(Connection connection) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(COUNTS);
        ResultSet rows = statement.executeQuery()) {
      List<Integer> counts = new ArrayList<>();
      while (rows.next()) {
        counts.add(rows.getInt(1));
      }
      require(counts.equals(List.of(2, 2, 1, 0)), "right: " + counts);
      return isRewritten(rows);
    }
  }

  private static void require(boolean holds, String what) {
    if (!holds) {
      throw new IllegalStateException("Not " + what);
    }
  }
}
