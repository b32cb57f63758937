package dev.unknot.dialect;

import dev.unknot.dialect.h2.H2Engine;
import dev.unknot.dialect.mysql.MySqlEngine;
import dev.unknot.dialect.postgres.PostgresDialect;
import dev.unknot.dialect.postgres.PostgresEngine;
import dev.unknot.dialect.spark.SparkEngine;
import dev.unknot.dialect.sqlite.SqliteEngine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The databases that have a dialect. */
public final class Engines {
  private Engines() {}

  /** A dialect that needs no connection, with which the planner can be warmed up. */
  public static Dialect sampleDialect() {
    return new PostgresDialect(Version.of("18"), true);
  }

  /** The values that {@code unknot.dialect} accepts. */
  public static List<String> names() {
    return Arrays.stream(Product.values())
        .filter(product -> product != Product.OTHER)
        .map(Product::id)
        .toList();
  }

  /** The engine for a connection that shares what it reads with no other. */
  public static Optional<Engine> open(Connection raw, String database, @Nullable String named)
      throws SQLException {
    return open(raw, new Databases.Entry(new Databases(), database), named);
  }

  /**
   * The engine for a connection of the database's own driver; empty if it has no dialect.
   *
   * @param named the dialect that the user named, if any
   */
  public static Optional<Engine> open(
      Connection raw, Databases.Entry database, @Nullable String named) throws SQLException {
    if (named != null && !names().contains(named)) {
      throw new SQLException(
          "Unknown dialect '" + named + "'; accepted: " + String.join(", ", names()));
    }
    Product reported =
        named == null ? Product.of(raw) : Product.valueOf(named.toUpperCase(Locale.ROOT));
    if (reported == Product.OTHER) {
      return Optional.empty();
    }
    String greeting = String.valueOf(raw.getMetaData().getDatabaseProductVersion());
    String text = named == null ? ownVersion(raw, database, reported, greeting) : greeting;
    Product product =
        named != null && reported == Product.MARIADB ? reported : reported.withVersion(text);
    Version version = Version.of(text);
    if (named == null && !product.supports(version)) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (product) {
          case H2 -> new H2Engine(raw, database, version);
          case POSTGRES -> new PostgresEngine(raw, database, version);
          case MYSQL, MARIADB ->
              new MySqlEngine(raw, database, version, product == Product.MARIADB);
          case SQLITE -> new SqliteEngine(raw, database, version);
          case SPARK -> new SparkEngine(raw, database, version);
          case OTHER -> null;
        });
  }

  /** What the server itself says, since a proxy greets as it likes; empty for a look-alike. */
  private static String ownVersion(
      Connection raw, Databases.Entry database, Product product, String greeting)
      throws SQLException {
    List<String> server = List.of(database.id(), greeting);
    String version = database.all().versions.get(server);
    if (version == null) {
      try {
        version =
            switch (product) {
              case H2 -> H2Engine.hasOwnSchema(raw) ? greeting : "";
              case POSTGRES -> PostgresEngine.ownVersion(raw);
              case MYSQL, MARIADB -> MySqlEngine.ownVersion(raw);
              case SQLITE, SPARK, OTHER -> greeting;
            };
      } catch (SQLException e) {
        if (Failures.isInterruption(e)) {
          throw e;
        }
        // The real server would have answered; the connection must work all the same.
        return "";
      }
      database.all().versions.put(server, version);
    }
    return version;
  }
}
