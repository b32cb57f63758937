package dev.unknot.sample;

import static java.util.Collections.nCopies;

import dev.unknot.dialect.Product;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates, fills and analyses tables on H2, PostgreSQL, MySQL, MariaDB or SQLite. */
public final class Loader {
  /** Which indexes to build. */
  public enum Indexes {
    PRIMARY_KEYS,
    PRIMARY_AND_FOREIGN_KEYS
  }

  // Many rows in one INSERT are fast with every driver; a JDBC batch is only with some.
  private static final int VALUES_PER_INSERT = 2000;

  private final Connection connection;
  private final Product product;

  private Loader(Connection connection) throws SQLException {
    this.connection = connection;
    this.product = Product.of(connection);
  }

  /** Loads tables that do not exist yet, and commits. The connection ends in auto-commit mode. */
  public static void load(Connection connection, List<SampleTable> tables, Indexes indexes)
      throws SQLException {
    Loader loader = new Loader(connection);
    connection.setAutoCommit(true);
    for (SampleTable table : tables) {
      loader.create(table);
      loader.fill(table);
      if (indexes == Indexes.PRIMARY_AND_FOREIGN_KEYS) {
        loader.indexForeignKeys(table);
      }
      loader.analyse(table);
    }
  }

  /** Replaces the rows of tables that were loaded before, and commits. */
  public static void reload(Connection connection, List<SampleTable> tables) throws SQLException {
    Loader loader = new Loader(connection);
    for (SampleTable table : tables) {
      connection.setAutoCommit(false);
      loader.execute("DELETE FROM " + table.name());
      loader.fill(table);
      loader.analyse(table);
    }
  }

  private void create(SampleTable table) throws SQLException {
    List<String> parts = new ArrayList<>();
    for (SampleTable.Column column : table.columns()) {
      parts.add(column.name() + " " + column.type() + (column.nullable() ? "" : " NOT NULL"));
    }
    parts.add("PRIMARY KEY (" + String.join(", ", table.primaryKey()) + ")");
    execute("CREATE TABLE " + table.name() + " (" + String.join(", ", parts) + ")");
  }

  private void fill(SampleTable table) throws SQLException {
    int rowsPerInsert = VALUES_PER_INSERT / table.columns().size();
    List<List<@Nullable Object>> pending = new ArrayList<>();
    connection.setAutoCommit(false);
    try (PreparedStatement full = prepareInsert(table, rowsPerInsert)) {
      for (List<@Nullable Object> row : table.rows()) {
        pending.add(row);
        if (pending.size() == rowsPerInsert) {
          insert(full, pending);
          pending.clear();
        }
      }
    }
    if (!pending.isEmpty()) {
      try (PreparedStatement rest = prepareInsert(table, pending.size())) {
        insert(rest, pending);
      }
    }
    connection.commit();
    connection.setAutoCommit(true);
  }

  private PreparedStatement prepareInsert(SampleTable table, int rows) throws SQLException {
    String row = "(" + String.join(",", nCopies(table.columns().size(), "?")) + ")";
    return connection.prepareStatement(
        "INSERT INTO " + table.name() + " VALUES " + String.join(",", nCopies(rows, row)));
  }

  private void insert(PreparedStatement insert, List<List<@Nullable Object>> rows)
      throws SQLException {
    // SQLite has no date type; its date functions and comparisons work on ISO text.
    boolean datesAsText = product == Product.SQLITE;
    int index = 1;
    for (List<@Nullable Object> row : rows) {
      for (Object value : row) {
        insert.setObject(
            index++, datesAsText && value instanceof LocalDate date ? date.toString() : value);
      }
    }
    insert.executeUpdate();
  }

  private void indexForeignKeys(SampleTable table) throws SQLException {
    for (List<String> key : table.foreignKeys()) {
      execute(
          "CREATE INDEX by_%s ON %s (%s)"
              .formatted(String.join("_", key), table.name(), String.join(", ", key)));
    }
  }

  private void analyse(SampleTable table) throws SQLException {
    execute(
        switch (product) {
          case POSTGRES -> "VACUUM ANALYZE " + table.name();
          case SQLITE -> "ANALYZE " + table.name();
          default -> "ANALYZE TABLE " + table.name();
        });
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
