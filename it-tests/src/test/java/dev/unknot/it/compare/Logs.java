package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unknot.it.Database;
import dev.unknot.it.PrivateServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.stream.StreamSupport;

/** A server of our own that logs a small application, in the database {@code shop}. */
final class Logs implements AutoCloseable {
  static final String SLOW =
      """
      SELECT c.id, (SELECT COUNT(*) FROM orders o WHERE o.customer = c.id) AS n
      \tFROM customers c
      WHERE c.id > ? AND c.name <> ?""";
  static final String LOOKUP = "SELECT name FROM customers WHERE id IN (%s)";
  static final String ODD_TEXT = "it's \"odd\", $1 ?\n\t; LOG:  \u00e9\\";
  static final int SLOW_CALLS = 3;

  final Database database;
  final PrivateServer server;
  final String url;

  Logs(Database database) throws IOException, InterruptedException, SQLException {
    this.database = database;
    server = new PrivateServer(database, true);
    url = server.url().replaceFirst("/\\w+\\?", "/shop?");
    try (Connection first = server.connect()) {
      run(first, "CREATE DATABASE shop", "SELECT 'in another database'");
    }
    boolean postgres = database == Database.POSTGRES;
    try (Connection shop = connect()) {
      if (postgres) {
        run(
            shop,
            "CREATE EXTENSION pg_stat_statements",
            "CREATE TYPE tier AS ENUM ('gold', 'plain')");
      }
      String numbers =
          "WITH RECURSIVE s (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 900) ";
      run(
          shop,
          "CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(40), tier %s DEFAULT 'gold', since %s)"
              .formatted(
                  postgres ? "tier" : "ENUM('gold', 'plain')",
                  postgres ? "timestamptz" : "DATETIME"),
          "CREATE TABLE orders (customer INT, total INT)",
          "INSERT INTO customers (id, name) " + numbers + "SELECT n, CONCAT('c', n) FROM s",
          "INSERT INTO orders " + numbers + "SELECT a.n, b.n FROM s a, s b WHERE b.n <= 2",
          postgres ? "ANALYZE" : "ANALYZE TABLE customers, orders");
    }
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  /** Runs the application once. */
  void work() throws SQLException {
    try (Connection shop = connect()) {
      for (int call = 0; call < SLOW_CALLS; call++) {
        PreparedStatement slow = shop.prepareStatement(SLOW);
        slow.setInt(1, -call);
        slow.setString(2, ODD_TEXT);
        slow.executeQuery();
      }
      run(
          shop,
          LOOKUP.formatted("1"),
          LOOKUP.formatted("2, 3") + ";",
          "/* tag */ " + LOOKUP.formatted("-4,5,6"),
          "UPDATE orders SET total = 0 WHERE customer = 1");
      PreparedStatement typed =
          shop.prepareStatement(
              "SELECT id FROM customers WHERE tier = ? AND COALESCE(since, ?) > ? AND (? IS NULL) AND id < 8");
      typed.setObject(1, "gold", database == Database.POSTGRES ? Types.OTHER : Types.VARCHAR);
      typed.setObject(2, OffsetDateTime.parse("2024-01-31T10:00:00.5+02:00"));
      typed.setObject(3, OffsetDateTime.parse("2024-01-30T10:00:00+02:00"));
      typed.setNull(4, Types.VARCHAR);
      typed.executeQuery();
    }
  }

  /** A copy of a log file, once the server has written all that was done until now. */
  Path copy(String name, Path folder) throws Exception {
    try (Connection shop = connect()) {
      return copy(server, shop, name, folder);
    }
  }

  static Path copy(PrivateServer server, Connection shop, String name, Path folder)
      throws Exception {
    String mark = "mark " + System.nanoTime();
    run(shop, "SELECT '" + mark + "'");
    Path log = server.logFolder().resolve(name);
    for (int tries = 0; tries < 600 && !Files.readString(log).contains(mark); tries++) {
      Thread.sleep(50);
    }
    return Files.copy(log, folder.resolve(name));
  }

  /** The one statement of a report whose text holds this. */
  static JsonNode find(Compare run, String part) {
    JsonNode[] found =
        StreamSupport.stream(run.json().path("statements").spliterator(), false)
            .filter(statement -> statement.at("/a/sql").asText().replace("`", "").contains(part))
            .toArray(JsonNode[]::new);
    assertThat(found).as(part + " in " + run.out() + run.err()).hasSize(1);
    return found[0];
  }

  static void run(Connection connection, String... texts) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : texts) {
        statement.execute(sql);
      }
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    server.close();
  }
}
