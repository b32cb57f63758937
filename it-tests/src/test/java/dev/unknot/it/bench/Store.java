package dev.unknot.it.bench;

import dev.unknot.dialect.Failures;
import dev.unknot.it.Database;
import dev.unknot.it.Servers;
import dev.unknot.it.answer.Answer;
import dev.unknot.sample.Loader;
import dev.unknot.sample.SampleTable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A database whose tables outlast the run, except on H2, which holds them in memory. */
final class Store implements AutoCloseable {
  /** Which indexes the tables have. */
  enum Indexes {
    PK,
    FK
  }

  private final String name;
  private final Database database;
  private final Indexes indexes;
  private final List<SampleTable> tables;
  private final String url;
  private final Connection raw;

  Store(Database database, DataSet data, Indexes indexes) throws SQLException {
    this.name = "unknot_bench_" + data.name() + (indexes == Indexes.PK ? "_pk" : "_fk");
    this.database = database;
    this.indexes = indexes;
    this.tables = data.tables();
    this.url =
        switch (database) {
          // Without its query cache, H2 cannot answer a repeated text from the last result.
          case H2 -> "jdbc:h2:mem:" + name + ";QUERY_CACHE_SIZE=0";
          case SQLITE ->
              "jdbc:sqlite:"
                  + Path.of(System.getProperty("java.io.tmpdir"), name + ".db")
                  + "?synchronous=OFF";
          case POSTGRES, MARIADB, MYSQL, SPARK -> onServer(database, name);
        };
    this.raw = DriverManager.getConnection(url);
  }

  /** Spark compiles code for each new plan, so its first run says little. */
  int leastRuns() {
    return database == Database.SPARK ? 3 : 1;
  }

  Database database() {
    return database;
  }

  Indexes indexes() {
    return indexes;
  }

  List<SampleTable> tables() {
    return tables;
  }

  String url() {
    return url;
  }

  Connection raw() {
    return raw;
  }

  /** A new connection through Unknot, with its defaults. */
  Connection unknot() throws SQLException {
    return DriverManager.getConnection("jdbc:unknot:" + url.substring("jdbc:".length()));
  }

  /** H2 notices a cancel only when it has found some rows, so it needs a timeout as well. */
  void limit(Connection connection, double capSeconds) throws SQLException {
    if (database == Database.H2) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET QUERY_TIMEOUT " + (int) (2000 * capSeconds));
      }
    }
  }

  /** Runs a script, unless an earlier run ran it to the end. */
  void provide(String script, String[] statements) throws SQLException {
    execute("CREATE TABLE IF NOT EXISTS bench_loaded (name VARCHAR(64))");
    if (!Answer.of(raw, "SELECT name FROM bench_loaded").rows().contains(List.of(script))) {
      for (String sql : statements) {
        execute(sql);
      }
      execute("INSERT INTO bench_loaded VALUES ('" + script + "')");
    }
  }

  /** Loads the tables that no earlier run loaded to the end. */
  void provide(List<SampleTable> needed) throws SQLException {
    if (database == Database.SPARK) {
      for (SampleTable table : needed) {
        ParquetTables.provide(raw, name, table);
      }
      return;
    }
    execute("CREATE TABLE IF NOT EXISTS bench_loaded (name VARCHAR(64))");
    List<List<Object>> loaded = Answer.of(raw, "SELECT name FROM bench_loaded").rows();
    for (SampleTable table : needed) {
      if (!loaded.contains(List.of(table.name()))) {
        execute("DROP TABLE IF EXISTS " + table.name());
        Loader.load(
            raw,
            List.of(table),
            indexes == Indexes.PK
                ? Loader.Indexes.PRIMARY_KEYS
                : Loader.Indexes.PRIMARY_AND_FOREIGN_KEYS);
        execute("INSERT INTO bench_loaded VALUES ('" + table.name() + "')");
      } else {
        // Otherwise the first contender would pay for reading it from disk.
        String last = table.columns().get(table.columns().size() - 1).name();
        execute("SELECT MAX(" + last + ") FROM " + table.name());
      }
    }
  }

  @Override
  public void close() throws SQLException {
    raw.close();
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = raw.createStatement()) {
      statement.execute(sql);
    }
  }

  private static String onServer(Database database, String name) throws SQLException {
    String server =
        Servers.url(database)
            .orElseThrow(() -> new SQLException(database.id() + " is not running"));
    try (Connection admin = DriverManager.getConnection(server);
        Statement statement = admin.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
    } catch (SQLException e) {
      boolean exists = Failures.hasState(e, "42P04", "42P06") || e.getErrorCode() == 1007;
      if (!exists) {
        throw e;
      }
    }
    return server.replaceFirst("/\\w+([?;])", "/" + name + "$1");
  }
}
