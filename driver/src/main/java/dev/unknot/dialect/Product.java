package dev.unknot.dialect;

import java.util.Locale;

/** The databases that have a dialect. */
public enum Product {
  H2("H2", "2.0"),
  POSTGRES("PostgreSQL", "12"),
  MYSQL("MySQL", "8.0.31"),
  MARIADB("MariaDB", "10.6"),
  SQLITE("SQLite", "3.39"),
  SPARK("Spark SQL", "4");

  private final String title;
  private final String oldest;

  Product(String title, String oldest) {
    this.title = title;
    this.oldest = oldest;
  }

  /** Its value of {@code unknot.dialect}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The name that its own driver reports. */
  public String title() {
    return title;
  }

  /** Whether statements are rewritten on this version. */
  public boolean supports(Version version) {
    return version.isAtLeast(oldest);
  }
}
