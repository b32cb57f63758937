package dev.unknot.it;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The databases that tests run on. H2 and SQLite are always there; {@code it-tests/databases.sh
 * start} provides the others.
 *
 * <pre>{@code
 * @OnEachDatabase
 * void counts(Database database) throws SQLException {
 *   try (Scratch scratch = database.scratch();
 *       Connection raw = scratch.raw();
 *       Connection swapped = scratch.unknot("unknot.mode=always", "unknot.fallback=false")) {
 * }</pre>
 */
public enum Database {
  H2,
  POSTGRES,
  MARIADB,
  MYSQL,
  SQLITE,
  /** Slow to start and to answer, so it takes part only where it is named. */
  SPARK;

  /** The name in case files and on the command line. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Database of(String id) {
    for (Database database : values()) {
      if (database.id().equalsIgnoreCase(id)) {
        return database;
      }
    }
    throw new IllegalArgumentException(
        "Unknown database '" + id + "'; accepted: h2, postgres, mariadb, mysql, sqlite, spark");
  }

  /** The databases in a list that is separated by commas or blanks. */
  public static List<Database> listOf(String ids) {
    return Arrays.stream(ids.strip().split("[,\\s]+")).map(Database::of).toList();
  }

  /** The databases that take part without being named. */
  public static List<Database> usual() {
    return List.of(H2, POSTGRES, MARIADB, MYSQL, SQLITE);
  }

  /** Every {@link #usual} database that is {@link #available}. */
  public static List<Database> allAvailable() {
    return usual().stream().filter(Database::available).toList();
  }

  public boolean isEmbedded() {
    return this == H2 || this == SQLITE;
  }

  public boolean isMySqlFamily() {
    return this == MARIADB || this == MYSQL;
  }

  /**
   * Whether it is there to test on, and not left out by {@code -Dit.databases}.
   *
   * @throws IllegalStateException if it is not there, and {@code -Dit.requireAll} forbids skipping
   */
  public boolean available() {
    String selection = System.getProperty("it.databases", "");
    boolean available =
        (selection.isBlank() || listOf(selection).contains(this))
            && (isEmbedded() || Servers.url(this).isPresent());
    if (!available && usual().contains(this) && Boolean.getBoolean("it.requireAll")) {
      throw new IllegalStateException(
          id()
              + " would be skipped, which it.requireAll forbids; see it-tests/databases.sh status");
    }
    return available;
  }

  /** Creates an empty database with a name of its own. Closing it drops it. */
  public Scratch scratch() throws SQLException {
    return Scratch.create(this, "");
  }

  /**
   * Like {@link #scratch()}, with parameters for the database's own driver in its URL, each as
   * {@code key=value}, such as H2's {@code MODE=MySQL}.
   */
  public Scratch scratch(String... driverParameters) throws SQLException {
    return Scratch.create(this, String.join(separator(), driverParameters));
  }

  /** Like {@link #scratch()}, but H2 keeps plans and results, as it does for its users. */
  public Scratch scratchOnDefaults() throws SQLException {
    return Scratch.createOnDefaults(this);
  }

  /** What stands before each further parameter of a URL. */
  String separator() {
    return this == H2 || this == SPARK ? ";" : "&";
  }
}
