package dev.unknot.it.engine;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Databases;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.dialect.h2.H2Dialect;
import dev.unknot.dialect.postgres.PostgresDialect;
import dev.unknot.it.Jdbc;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** A raw connection and its engine, with names given as they would be written in SQL. */
record Client(Connection raw, Engine engine) implements AutoCloseable {
  private static final Databases SHARED = new Databases();

  static Client of(Scratch scratch) throws SQLException {
    return of(scratch.raw(), scratch.name());
  }

  static Client of(Connection raw, String database) throws SQLException {
    return new Client(
        raw, Engines.open(raw, new Databases.Entry(SHARED, database), null).orElseThrow());
  }

  void execute(String... statements) throws SQLException {
    Jdbc.run(raw, statements);
  }

  String value(String sql) throws SQLException {
    try (Statement statement = raw.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      result.next();
      return result.getString(1);
    }
  }

  Engine.Lookup lookup() throws SQLException {
    return engine.lookup(engine.session());
  }

  Optional<Table> find(String name) throws SQLException {
    return lookup().table(name(name));
  }

  Table table(String name) throws SQLException {
    return find(name).orElseThrow(() -> new AssertionError("no table " + name));
  }

  Table.Field field(String table, String column) throws SQLException {
    return table(table).fields().stream()
        .filter(field -> field.name().equalsIgnoreCase(column))
        .findFirst()
        .orElseThrow();
  }

  /** The columns of {@code *}, in lower case. */
  List<String> columns(String table) throws SQLException {
    return table(table).fields().stream()
        .filter(field -> !field.hidden())
        .map(field -> field.name().toLowerCase(Locale.ROOT))
        .toList();
  }

  /** Unique indexes on visible columns, each as in "a,b". */
  List<String> keys(String table) throws SQLException {
    return indexes(table(table), true);
  }

  List<String> plainIndexes(String table) throws SQLException {
    return indexes(table(table), false);
  }

  Routine routine(String name) throws SQLException {
    return lookup().routine(name(name));
  }

  Engine.Facts factsOf(String... tables) throws SQLException {
    Engine.Lookup lookup = lookup();
    for (String table : tables) {
      lookup.table(name(table));
    }
    return lookup.facts();
  }

  Engine.Facts factsOfRoutine(String name) throws SQLException {
    Engine.Lookup lookup = lookup();
    lookup.routine(name(name));
    return lookup.facts();
  }

  boolean holds(Engine.Facts facts) throws SQLException {
    return engine.check(facts) != null;
  }

  String risk() throws SQLException {
    return engine.session().concurrencyRisk();
  }

  @Override
  public void close() throws SQLException {
    raw.close();
  }

  private static List<String> indexes(Table table, boolean unique) {
    return table.indexes().stream()
        .filter(index -> index.unique() == unique)
        .filter(index -> !table.fields().get(index.fields().get(0)).hidden())
        .map(
            index ->
                index.fields().stream()
                    .map(field -> table.fields().get(field).name().toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(",")))
        .toList();
  }

  private QualifiedName name(String written) throws SQLException {
    List<Name> parts = new ArrayList<>();
    for (String part : written.split("\\.")) {
      String quote = part.substring(0, 1);
      boolean quoted = "\"`".contains(quote);
      String value =
          quoted ? part.substring(1, part.length() - 1).replace(quote + quote, quote) : fold(part);
      parts.add(new Name(value, part));
    }
    return new QualifiedName(parts);
  }

  private String fold(String name) throws SQLException {
    var dialect = engine.session().dialect();
    if (dialect instanceof H2Dialect h2 && h2.toUpper()) {
      return name.toUpperCase(Locale.ROOT);
    }
    boolean lower =
        dialect instanceof PostgresDialect || (dialect instanceof H2Dialect h2 && h2.toLower());
    return lower ? name.toLowerCase(Locale.ROOT) : name;
  }
}
