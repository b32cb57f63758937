package dev.unknot.dialect.sqlite;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Resolves names against SQLite's temporary, main and attached databases. */
final class SqliteCatalog implements CatalogReader<SqliteObject> {
  private static final String ADDED_FUNCTIONS =
      "SELECT name, type, flags, narg FROM pragma_function_list"
          + " WHERE NOT builtin AND instr(?, name)";

  private static final int DETERMINISTIC = 0x800;

  private final Queries queries;

  SqliteCatalog(Queries queries) {
    this.queries = queries;
  }

  private record Schema(String name, String file) {
    boolean isTemporary() {
      return name.equals("temp");
    }

    String master() {
      return Queries.quote(name, '"') + ".sqlite_master";
    }
  }

  @Override
  public boolean hasPrivateRoutines() {
    return true;
  }

  @Override
  public Stamps<SqliteObject> stamps(List<QualifiedName> tables, List<QualifiedName> routines)
      throws SQLException {
    Map<QualifiedName, SqliteObject> objects = new HashMap<>();
    List<Schema> schemas = tables.isEmpty() ? List.of() : searchOrder();
    for (QualifiedName name : tables) {
      resolve(name, schemas).ifPresent(object -> objects.put(name, object));
    }
    return new Stamps<>(objects, routines.isEmpty() ? Map.of() : routineStamps(routines));
  }

  @Override
  public Optional<Table> read(SqliteObject object) throws SQLException {
    try {
      return new SqliteTableReader(queries, object).read();
    } catch (SQLException e) {
      // A view over a missing table, or a virtual table without its module.
      if (SqliteEngine.blamesStatement(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private List<Schema> searchOrder() throws SQLException {
    return queries.plain("PRAGMA database_list").stream()
        .map(row -> new Schema(row.text(1), row.text(2)))
        .sorted(Comparator.comparing(schema -> !schema.isTemporary()))
        .toList();
  }

  private Optional<SqliteObject> resolve(QualifiedName name, List<Schema> schemas)
      throws SQLException {
    int parts = name.parts().size();
    String qualifier = DdlText.fold(name.parts().get(0).value());
    for (Schema schema : schemas) {
      if (parts == 1 || (parts == 2 && DdlText.fold(schema.name).equals(qualifier))) {
        Optional<SqliteObject> found = find(name.last().value(), schema, schemas);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<SqliteObject> find(String name, Schema schema, List<Schema> schemas)
      throws SQLException {
    String sql =
        "SELECT type, name, sql FROM "
            + schema.master()
            + " WHERE tbl_name = ? COLLATE NOCASE AND type <> 'trigger' ORDER BY type DESC, name";
    boolean permanent = schema.isTemporary() || schema.name.equals("main");
    List<Row> rows = permanent ? queries.repeated(sql, name) : queries.prepared(sql, name);
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Row head = rows.get(0);
    if (head.text(0).equals("view")) {
      return Optional.of(view(head, schema, schemas));
    }
    List<String> indexes = rows.stream().skip(1).map(index -> index.text(2)).toList();
    return Optional.of(
        new SqliteObject(
            schema.name,
            schema.file,
            head.text(1),
            false,
            head.text(2),
            indexes,
            List.of(),
            false));
  }

  /** A view's columns are those of its sources at the time of use, so they are part of it. */
  private SqliteObject view(Row view, Schema home, List<Schema> schemas) throws SQLException {
    Map<String, List<String>> definitions = new HashMap<>();
    Set<String> earlier = new HashSet<>();
    for (Schema schema : schemas) {
      boolean isEarlier = schemas.indexOf(schema) < schemas.indexOf(home);
      // Only a temporary view can read from another database.
      if (isEarlier || schema.equals(home) || home.isTemporary()) {
        String sql = "SELECT name, sql FROM %s WHERE type IN ('table', 'view')";
        for (Row row : queries.plain(sql.formatted(schema.master()))) {
          String name = DdlText.fold(row.text(0));
          if (isEarlier) {
            earlier.add(name);
          } else {
            definitions.computeIfAbsent(name, key -> new ArrayList<>()).add(row.text(1));
          }
        }
      }
    }
    List<String> words = new DdlText(new DdlText(view.text(2)).viewSelect()).words();
    List<String> sources = new ArrayList<>();
    for (Deque<String> pending = new ArrayDeque<>(words); !pending.isEmpty(); ) {
      String word = pending.remove();
      for (String source : definitions.getOrDefault(word, List.of())) {
        sources.add(source);
        pending.addAll(new DdlText(new DdlText(source).viewSelect()).words());
      }
      definitions.remove(word);
    }
    boolean shadowed = words.stream().anyMatch(earlier::contains);
    return new SqliteObject(
        home.name, home.file, view.text(1), true, view.text(2), List.of(), sources, shadowed);
  }

  private Map<QualifiedName, RoutineStamp> routineStamps(List<QualifiedName> names)
      throws SQLException {
    Map<QualifiedName, RoutineStamp> stamps = new HashMap<>();
    // The pragma gives names in lower case.
    String wanted =
        names.stream().map(name -> DdlText.fold(name.last().value())).toList().toString();
    for (Row function : queries.repeated(ADDED_FUNCTIONS, wanted)) {
      for (QualifiedName name : names) {
        if (name.last().value().equalsIgnoreCase(function.text(0))) {
          stamps.merge(name, new RoutineStamp(kind(function), function.text(3)), RoutineStamp::or);
        }
      }
    }
    return stamps;
  }

  private static Routine kind(Row function) {
    if (!function.text(1).equals("s")) {
      return Routine.AGGREGATE;
    }
    boolean deterministic = (function.number(2) & DETERMINISTIC) != 0;
    return deterministic ? Routine.STABLE_SCALAR : Routine.VOLATILE_SCALAR;
  }
}
