package dev.unknot.dialect.h2;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.ForeignKey;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.CatalogReader.RoutineStamp;
import dev.unknot.dialect.CatalogReader.Stamp;
import dev.unknot.dialect.CatalogReader.Stamps;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads H2's INFORMATION_SCHEMA. It keeps no versions, so a stamp is the definition itself. */
final class H2Catalog implements CatalogReader<H2Catalog.Definition> {
  private static final String TABLE = about("TABLES", "TABLE_TYPE, TABLE_CLASS");
  private static final String VIEW = about("VIEWS", "VIEW_DEFINITION");
  private static final String COLUMNS =
      about(
          "COLUMNS",
          "COLUMN_NAME, IS_NULLABLE, IS_VISIBLE, DATA_TYPE,"
              + " COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, DATETIME_PRECISION),"
              + " NUMERIC_SCALE");
  private static final String INDEX_COLUMNS =
      about("INDEX_COLUMNS", "INDEX_NAME, COLUMN_NAME, IS_UNIQUE");
  private static final String ROW_COUNT = about("TABLES", "ROW_COUNT_ESTIMATE");
  private static final String SELECTIVITY = about("COLUMNS", "SELECTIVITY");
  private static final String SELECT_TRIGGERS =
      """
      SELECT EVENT_OBJECT_SCHEMA, EVENT_OBJECT_TABLE FROM INFORMATION_SCHEMA.TRIGGERS
      WHERE EVENT_OBJECT_TABLE = ? AND EVENT_OBJECT_SCHEMA = ? AND ? IS NOT NULL
        AND EVENT_MANIPULATION IN ('SELECT', 'select')
      """;
  private static final String ROUTINES =
      """
      SELECT ROUTINE_NAME, ROUTINE_SCHEMA, ROUTINE_TYPE, IS_DETERMINISTIC, DATA_TYPE, EXTERNAL_NAME
      FROM INFORMATION_SCHEMA.ROUTINES WHERE ? IS NOT NULL
      """;

  /** What H2 reports for a column that was never analysed. */
  private static final int DEFAULT_SELECTIVITY = 50;

  private final Connection raw;
  private final Queries queries;
  private final H2Settings.Reader settings;
  private long reads;

  H2Catalog(Connection raw, Queries queries, H2Settings.Reader settings) {
    this.raw = raw;
    this.queries = queries;
    this.settings = settings;
  }

  record Definition(
      String schema,
      String name,
      Row table,
      List<Row> columns,
      List<Row> indexes,
      List<Row> foreignKeys,
      List<Row> view,
      boolean triggeredBySelect)
      implements Stamp {
    @Override
    public boolean shared() {
      return !table.lowerCase(0).equals("local temporary");
    }

    @Override
    public long weight() {
      return 400L * (columns.size() + indexes.size() + foreignKeys.size())
          + view.toString().length();
    }
  }

  @Override
  public Stamps<Definition> stamps(List<QualifiedName> tables, List<QualifiedName> routines)
      throws SQLException {
    Map<QualifiedName, Definition> definitions = new HashMap<>();
    for (QualifiedName name : tables) {
      try {
        define(name).ifPresent(definition -> definitions.put(name, definition));
      } catch (SQLException e) {
        // Otherwise it is missing or forbidden, which the caller's own statement will report.
        if (Failures.isInterruption(e)) {
          throw e;
        }
      }
    }
    return new Stamps<>(definitions, routines.isEmpty() ? Map.of() : routineStamps(routines));
  }

  private Optional<Definition> define(QualifiedName written) throws SQLException {
    String schema;
    String name;
    // Compiling lets H2 apply its own search path, synonyms and case rules.
    try (PreparedStatement probe = raw.prepareStatement("SELECT * FROM " + written.spelling())) {
      ResultSetMetaData described = probe.getMetaData();
      if (described.getColumnCount() == 0) {
        return Optional.empty();
      }
      schema = described.getSchemaName(1);
      name = described.getTableName(1);
    }
    List<Row> tables = select(TABLE, schema, name);
    // There are two when a temporary table has the name of one that was created later.
    if (tables.size() != 1) {
      return Optional.empty();
    }
    boolean view = tables.get(0).lowerCase(0).equals("view");
    return Optional.of(
        new Definition(
            schema,
            name,
            tables.get(0),
            select(COLUMNS, schema, name),
            view ? List.of() : select(INDEX_COLUMNS, schema, name),
            view ? List.of() : Row.allOf(raw.getMetaData().getImportedKeys(null, schema, name)),
            view ? select(VIEW, schema, name) : List.of(),
            !select(SELECT_TRIGGERS, schema, name).isEmpty()));
  }

  @Override
  public Optional<Table> read(Definition definition) throws SQLException {
    Table.Kind kind = kind(definition);
    boolean stored = kind == Table.Kind.STORED;
    List<Row> counted = select(ROW_COUNT, definition.schema, definition.name);
    List<Row> selectivities = select(SELECTIVITY, definition.schema, definition.name);
    if (counted.size() != 1 || selectivities.size() != definition.columns.size()) {
      return Optional.empty();
    }
    long rows = stored ? counted.get(0).number(0) : -1;
    List<Table.Index> indexes = stored ? indexes(definition) : List.of();
    H2Settings now = settings.read();
    List<Table.Field> fields = new ArrayList<>();
    for (Row column : definition.columns) {
      int position = fields.size();
      boolean key = indexes.contains(new Table.Index(List.of(position), true));
      fields.add(
          new Table.Field(
              column.text(0),
              H2ColumnTypes.of(column.lowerCase(3), column.size(4), column.size(5), stored, now),
              stored && !column.isTrue(1),
              !column.isTrue(2),
              !stored,
              key ? rows : distinctValues(rows, selectivities.get(position).number(0))));
    }
    String identity = identity(definition.schema, definition.name);
    boolean defined = kind == Table.Kind.VIEW && definition.view.size() == 1;
    String select = defined ? definition.view.get(0).values().get(0) : null;
    return Optional.of(
        new Table(identity, kind, List.copyOf(fields), indexes, rows, select)
            .withForeignKeys(stored ? foreignKeys(definition) : List.of()));
  }

  private static String identity(String schema, String name) {
    return Queries.quote(schema, '"') + Queries.quote(name, '"');
  }

  /** NOCHECK leaves no trace in the catalogue, so no key is more than declared. */
  private static List<ForeignKey> foreignKeys(Definition definition) {
    List<String> names = definition.columns.stream().map(column -> column.text(0)).toList();
    return Row.groupedBy(11, definition.foreignKeys).stream()
        .map(
            parts ->
                new ForeignKey(
                    parts.stream().map(part -> names.indexOf(part.text(7))).toList(),
                    identity(parts.get(0).text(1), parts.get(0).text(2)),
                    parts.stream().map(part -> part.text(3)).toList(),
                    ForeignKey.Standing.DECLARED))
        .filter(key -> !key.fields().contains(-1))
        .toList();
  }

  @Override
  public long rows(Definition definition, Table known) throws SQLException {
    List<Row> counted = select(ROW_COUNT, definition.schema, definition.name);
    return counted.size() == 1 ? counted.get(0).number(0) : -1;
  }

  private static Table.Kind kind(Definition definition) {
    if (definition.triggeredBySelect || definition.schema.equalsIgnoreCase("INFORMATION_SCHEMA")) {
      return Table.Kind.VOLATILE;
    }
    return switch (definition.table.text(1)) {
      case "org.h2.mvstore.db.MVTable" -> Table.Kind.STORED;
      case "org.h2.table.TableView" -> Table.Kind.VIEW;
      default -> Table.Kind.VOLATILE;
    };
  }

  /** Selectivity is the share of distinct values in percent, and never less than 1. */
  private static long distinctValues(long rows, long selectivity) {
    boolean known = rows >= 0 && selectivity > 0 && selectivity != DEFAULT_SELECTIVITY;
    long most = Math.max(Math.min(rows, 1), rows * selectivity / 100);
    // At 1 it is only a bound, so the geometric middle is taken.
    return !known ? -1 : selectivity == 1 ? Math.round(Math.sqrt((double) most)) : most;
  }

  private static List<Table.Index> indexes(Definition definition) {
    List<String> names = definition.columns.stream().map(column -> column.text(0)).toList();
    List<Table.Index> indexes = new ArrayList<>();
    for (List<Row> parts : Row.groupedBy(0, definition.indexes)) {
      List<Integer> fields = parts.stream().map(part -> names.indexOf(part.text(1))).toList();
      // A unique index can go on with columns that take no part in its uniqueness.
      int unique = (int) parts.stream().takeWhile(part -> part.isTrue(2)).count();
      if (!fields.contains(-1)) {
        if (unique > 0) {
          indexes.add(new Table.Index(fields.subList(0, unique), true));
        }
        if (unique < fields.size()) {
          indexes.add(new Table.Index(fields, false));
        }
      }
    }
    return List.copyOf(indexes);
  }

  /** Matches in every schema and letter case: to find too many is safe. */
  private Map<QualifiedName, RoutineStamp> routineStamps(List<QualifiedName> names)
      throws SQLException {
    Map<QualifiedName, RoutineStamp> stamps = new HashMap<>();
    for (Row routine : queries.repeated(ROUTINES, nextRead())) {
      for (QualifiedName name : names) {
        if (name.last().value().equalsIgnoreCase(routine.text(0))) {
          stamps.merge(name, new RoutineStamp(kind(routine), routine.toString()), RoutineStamp::or);
        }
      }
    }
    return stamps;
  }

  private static Routine kind(Row routine) {
    if (routine.lowerCase(2).equals("aggregate")) {
      return Routine.AGGREGATE;
    }
    if (routine.lowerCase(4).equals("row")) {
      return Routine.UNKNOWN;
    }
    return routine.isTrue(3) ? Routine.STABLE_SCALAR : Routine.VOLATILE_SCALAR;
  }

  private static String about(String view, String columns) {
    return "SELECT %s, TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.%s".formatted(columns, view)
        + " WHERE TABLE_NAME = ? AND TABLE_SCHEMA = ? AND ? IS NOT NULL";
  }

  private List<Row> select(String sql, String schema, String name) throws SQLException {
    List<Row> rows = queries.repeated(sql, name, schema, nextRead());
    // The comparison in SQL follows the database's collation, which can match other tables.
    rows.removeIf(
        row -> {
          int last = row.values().size() - 1;
          return !row.text(last).equals(name) || !row.text(last - 1).equals(schema);
        });
    return rows;
  }

  /** A parameter that differs each time, or H2 could answer from the statement's last result. */
  private String nextRead() {
    return Long.toString(reads++);
  }
}
