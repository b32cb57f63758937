package dev.unknot.dialect;

import dev.unknot.dialect.h2.H2Reading;
import dev.unknot.dialect.mysql.MySqlReading;
import dev.unknot.dialect.postgres.PostgresReading;
import dev.unknot.dialect.spark.SparkReading;
import dev.unknot.dialect.sqlite.SqliteReading;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;

/** The kinds of database, whatever their version. This is the one place that tells them apart. */
public enum Product {
  H2("H2", "2.1.210", "h2"),
  POSTGRES("PostgreSQL", "12.2", "postgresql"),
  MYSQL("MySQL", "8.0.31", "mysql"),
  MARIADB("MariaDB", "10.11", "mariadb"),
  SQLITE("SQLite", "3.39.2", "sqlite"),
  SPARK("Spark SQL", "4.1.2", "hive2"),
  /** One that has no dialect. */
  OTHER("", "", "");

  private final String title;
  private final String oldest;
  private final String scheme;

  Product(String title, String oldest, String scheme) {
    this.title = title;
    this.oldest = oldest;
    this.scheme = scheme;
  }

  /** What a connection's driver reports. It costs no round trip, and does not see look-alikes. */
  public static Product of(Connection connection) throws SQLException {
    DatabaseMetaData about = connection.getMetaData();
    String name = about.getDatabaseProductName();
    for (Product product : values()) {
      if (product.title.equals(name)) {
        return product.withVersion(String.valueOf(about.getDatabaseProductVersion()));
      }
    }
    return OTHER;
  }

  /**
   * The driver of MySQL or MariaDB reaches the other's servers too, which only their version tells.
   */
  public Product withVersion(String version) {
    return !isMySqlFamily() ? this : version.contains("MariaDB") ? MARIADB : MYSQL;
  }

  /** Whose driver a plain URL is for, for what must be known before connecting. */
  public static Product ofUrl(String url) {
    for (Product product : values()) {
      String prefix = "jdbc:".concat(product.scheme).concat(":");
      if (url.regionMatches(true, 0, prefix, 0, prefix.length())) {
        return product;
      }
    }
    return OTHER;
  }

  /** Its value of {@code unknot.dialect}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The name that its own driver reports. */
  public String title() {
    return title;
  }

  public boolean isMySqlFamily() {
    return this == MYSQL || this == MARIADB;
  }

  /** Whether statements are rewritten on this version. */
  public boolean supports(Version version) {
    return this != OTHER && version.isAtLeast(oldest);
  }

  public Reading reading() {
    return switch (this) {
      case H2 -> new H2Reading();
      case POSTGRES -> new PostgresReading();
      case MYSQL, MARIADB -> new MySqlReading(this);
      case SQLITE -> new SqliteReading();
      case SPARK -> new SparkReading();
      case OTHER -> new Reading();
    };
  }
}
