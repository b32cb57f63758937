package dev.unknot.it.overhead;

import dev.unknot.api.Statistics;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Connects, runs one query, and prints the nanoseconds, the answer's sum and the rewrites. It has
 * no lambda and joins no strings, as that would do some of the starting for Unknot.
 */
final class FirstStatement {
  private FirstStatement() {}

  public static void main(String[] arguments) throws SQLException {
    long start = System.nanoTime();
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        Statement statement = connection.createStatement()) {
      long sum = Tables.read(statement.executeQuery(arguments[1]));
      System.out.println(System.nanoTime() - start);
      System.out.println(sum);
      boolean swapped = arguments[0].startsWith("jdbc:unknot:");
      System.out.println(swapped ? Statistics.current().rewritten() : 0);
    }
  }
}
