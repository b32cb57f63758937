package dev.unknot.dialect;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.dialect.h2.H2Engine;
import dev.unknot.dialect.mysql.MySqlEngine;
import dev.unknot.dialect.postgres.PostgresEngine;
import dev.unknot.dialect.spark.SparkEngine;
import dev.unknot.dialect.sqlite.SqliteEngine;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The databases that have a dialect. */
public final class Engines {
  private static final String NO_DIALECT = "";

  /** Telling a server from its look-alikes takes a query, which a pool should pay only once. */
  private static final BoundedCache<List<String>, String> DETECTED =
      new BoundedCache<>(256, (server, name) -> 1);

  private Engines() {}

  /** The values that {@code unknot.dialect} accepts. */
  public static List<String> names() {
    return Arrays.stream(Product.values()).map(Product::id).toList();
  }

  /**
   * The engine for a connection of the database's own driver; empty if it has no dialect.
   *
   * @param database equal for connections that may share a catalogue cache
   * @param named the dialect that the user named, if any
   */
  public static Optional<Engine> open(Connection raw, String database, @Nullable String named)
      throws SQLException {
    String name = named != null ? named : detect(raw, database);
    Version version =
        Version.of(
            name.isEmpty() ? "" : String.valueOf(raw.getMetaData().getDatabaseProductVersion()));
    return switch (name) {
      case "h2" -> Optional.of(new H2Engine(raw, database, version));
      case "postgres" -> Optional.of(new PostgresEngine(raw, database, version));
      case "mysql", "mariadb" ->
          Optional.of(new MySqlEngine(raw, database, version, name.equals("mariadb")));
      case "sqlite" -> Optional.of(new SqliteEngine(raw, database, version));
      case "spark" -> Optional.of(new SparkEngine(raw, database, version));
      case NO_DIALECT -> Optional.empty();
      default ->
          throw new SQLException(
              "Unknown dialect '" + name + "'; accepted: " + String.join(", ", names()));
    };
  }

  private static String detect(Connection raw, String database) throws SQLException {
    DatabaseMetaData metaData = raw.getMetaData();
    String product = String.valueOf(metaData.getDatabaseProductName());
    if (!List.of("H2", "SQLite", "PostgreSQL", "MySQL", "MariaDB", "Spark SQL").contains(product)) {
      return NO_DIALECT;
    }
    String version = String.valueOf(metaData.getDatabaseProductVersion());
    return switch (product) {
      case "SQLite" -> Product.SQLITE.supports(Version.of(version)) ? "sqlite" : NO_DIALECT;
      case "Spark SQL" -> Product.SPARK.supports(Version.of(version)) ? "spark" : NO_DIALECT;
      default -> detectServer(raw, List.of(database, version), product);
    };
  }

  private static String detectServer(Connection raw, List<String> server, String product)
      throws SQLException {
    String name = DETECTED.get(server);
    if (name == null) {
      try {
        name =
            switch (product) {
              case "H2" -> H2Engine.supports(raw, server.get(1)) ? "h2" : NO_DIALECT;
              case "PostgreSQL" -> PostgresEngine.detect(raw).orElse(NO_DIALECT);
              default -> MySqlEngine.detect(raw).orElse(NO_DIALECT);
            };
      } catch (SQLException e) {
        if (Failures.isInterruption(e)) {
          throw e;
        }
        // The real server would have answered; the connection must work all the same.
        return NO_DIALECT;
      }
      DETECTED.put(server, name);
    }
    return name;
  }
}
