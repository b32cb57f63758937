package dev.unknot.dialect.mysql;

import dev.unknot.catalog.ForeignKey;
import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the definition and statistics of one table or view of MySQL or MariaDB. */
final class MySqlTableReader {
  /** These give a statement one snapshot, or lock the table for it, and enforce their keys. */
  private static final Set<String> STEADY_ENGINES = Set.of("innodb", "myisam", "aria", "memory");

  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "performance_schema", "mysql", "sys");

  private static final String NAME = "(?:(?:`[^`]*+`)++|(?:\"[^\"]*+\")++|[^ .,()]++)";
  private static final Pattern VIEW =
      Pattern.compile(
          "(?s)CREATE (?:.*? SQL SECURITY \\w+ )?VIEW #(?:\\.#)?(?: \\(#(?:, ?#)*+\\))? AS (.*)"
              .replace("#", NAME));

  /** A literal, or a function that may turn a number into a text. */
  private static final Pattern TEXT_MAKER =
      Pattern.compile(
          "'|\\b(?!(?:count|sum|avg|min|max|coalesce|on|in|exists|row_number|rank)\\()\\w+\\(");

  private static final String FOREIGN_KEYS =
      """
      SELECT CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME,
        REFERENCED_COLUMN_NAME
      FROM information_schema.KEY_COLUMN_USAGE
      WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND REFERENCED_TABLE_NAME IS NOT NULL
      ORDER BY CONSTRAINT_NAME, ORDINAL_POSITION
      """;

  /** SHOW obeys sql_select_limit; below this a table could seem to lack columns or key parts. */
  private static final int MAX_COLUMNS = 4096;

  private final Queries queries;
  private final MySqlCatalog.Shown shown;
  private final boolean mariaDb;

  MySqlTableReader(Queries queries, MySqlCatalog.Shown shown, boolean mariaDb) {
    this.queries = queries;
    this.shown = shown;
    this.mariaDb = mariaDb;
  }

  Optional<Table> read() throws SQLException {
    String sql =
        "SELECT DATABASE(), @@lower_case_table_names, @@sql_select_limit >= %s,"
            + " @@collation_connection LIMIT 1";
    Row session = queries.plain(sql.formatted(MAX_COLUMNS)).get(0);
    if (!session.isTrue(2)) {
      return Optional.empty();
    }
    String schema = shown.name().size() > 1 ? shown.name().get(0) : session.text(0);
    String name = shown.name().get(shown.name().size() - 1);
    boolean foldsCase = session.number(1) != 0;
    Table.Kind kind = kind(schema, name);
    boolean stored = kind == Table.Kind.STORED;

    List<Row> columns = queries.plain("SHOW FULL COLUMNS FROM " + shown.quotedName());
    List<String> names = columns.stream().map(column -> column.text(0)).toList();
    List<SqlType> types =
        columns.stream()
            .map(column -> MySqlColumnTypes.of(column.lowerCase(1), column.text(2), stored))
            .toList();
    long rows = stored ? rows() : -1;
    Collection<List<Row>> keys = stored ? usableIndexes() : List.of();
    if (stored && !mariaDb && !new CreateTable(shown.create()).agreesWith(columns, keys)) {
      return Optional.empty();
    }
    List<Table.Index> indexes =
        keys.stream()
            .map(parts -> index(parts, names, types))
            .filter(index -> !index.fields().isEmpty())
            .toList();
    Map<String, Long> distinct = distinctValues(keys, rows);

    List<Table.Field> fields = new ArrayList<>();
    for (Row column : columns) {
      SqlType type = types.get(fields.size());
      boolean computed = !stored || column.lowerCase(6).contains("virtual");
      fields.add(
          new Table.Field(
              column.text(0),
              type,
              !computed && !column.isTrue(3),
              column.lowerCase(6).contains("invisible"),
              computed,
              distinct.getOrDefault(column.text(0), -1L)));
    }
    return Optional.of(
        new Table(
            identity(schema, name, foldsCase) + (shown.shared() ? "" : " temporary"),
            kind,
            List.copyOf(fields),
            indexes,
            rows,
            kind == Table.Kind.VIEW ? viewSelect() : null,
            access(columns, session.text(3)),
            keys.stream().flatMap(parts -> narrowIndex(parts, names, types).stream()).toList(),
            List.of(),
            stored && shown.shared() && shown.create().contains(" FOREIGN KEY ")
                ? foreignKeys(schema, name, names, foldsCase)
                : List.of()));
  }

  private static String identity(String schema, String name, boolean foldsCase) {
    String identity = MySqlCatalog.quoted(List.of(schema, name));
    return foldsCase ? identity.toLowerCase(Locale.ROOT) : identity;
  }

  /** The literals of a view keep the collation of the session that created it. */
  private Table.Access access(List<Row> columns, String sessionCollation) {
    if (!shown.shared() || columns.stream().allMatch(column -> column.text(7).contains("select"))) {
      boolean alike =
          shown.collation().equals(sessionCollation) || !TEXT_MAKER.matcher(shown.create()).find();
      return !shown.view() || alike ? Table.Access.OPEN : Table.Access.SEALED;
    }
    return Table.Access.RESTRICTED;
  }

  /** Any session can switch the checks off, so no key is more than declared. */
  private List<ForeignKey> foreignKeys(
      String schema, String name, List<String> names, boolean foldsCase) throws SQLException {
    return Row.groupedBy(0, queries.prepared(FOREIGN_KEYS, schema, name)).stream()
        .map(
            parts ->
                new ForeignKey(
                    parts.stream().map(part -> names.indexOf(part.text(1))).toList(),
                    identity(parts.get(0).text(2), parts.get(0).text(3), foldsCase),
                    parts.stream().map(part -> part.text(4)).toList(),
                    ForeignKey.Standing.DECLARED))
        .filter(key -> !key.fields().contains(-1))
        .toList();
  }

  private static Optional<Table.NarrowIndex> narrowIndex(
      List<Row> parts, List<String> names, List<SqlType> types) {
    // Only MySQL has indexes on expressions, and a column for their text.
    String expressions =
        parts.stream()
            .filter(part -> part.isNull(4))
            .map(part -> part.text(14))
            .collect(Collectors.joining());
    if (!expressions.isEmpty()) {
      List<Integer> read =
          names.stream()
              .filter(name -> expressions.contains(Queries.quote(name, '`')))
              .map(names::indexOf)
              .toList();
      return Optional.of(new Table.NarrowIndex(read));
    }
    return parts.stream().allMatch(part -> part.isNull(7))
        ? Optional.empty()
        : Optional.of(new Table.NarrowIndex(index(parts, names, types).fields()));
  }

  private Table.Kind kind(String schema, String name) throws SQLException {
    // MySQL refuses to scan a temporary table twice, so a rewrite could add or hide that error.
    if (SYSTEM_SCHEMAS.contains(schema.toLowerCase(Locale.ROOT))
        || (!mariaDb && !shown.shared())
        || shown.create().contains(" SEQUENCE=1")) {
      return Table.Kind.VOLATILE;
    }
    if (shown.view()) {
      return Table.Kind.VIEW;
    }
    Optional<String> engine = shown.engine();
    if (engine.isEmpty() && shown.shared()) {
      String sql =
          "SELECT ENGINE FROM information_schema.TABLES"
              + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND TABLE_TYPE <> 'SEQUENCE'";
      engine = queries.prepared(sql, schema, name).stream().map(row -> row.text(0)).findFirst();
    }
    boolean steady = STEADY_ENGINES.contains(engine.orElse("").toLowerCase(Locale.ROOT));
    return steady ? Table.Kind.STORED : Table.Kind.VOLATILE;
  }

  private @Nullable String viewSelect() {
    Matcher view = VIEW.matcher(shown.create());
    // Texts are printed with backslash escapes, even if this session reads them without.
    if (!view.matches() || view.group(1).contains("\\")) {
      return null;
    }
    return view.group(1).replaceFirst(" WITH (CASCADED|LOCAL) CHECK OPTION$", "");
  }

  /** The optimizer's figure follows each insert, while MySQL caches TABLE_ROWS for a day. */
  long rows() throws SQLException {
    try {
      Row plan =
          queries.plain("EXPLAIN FORMAT=TRADITIONAL SELECT 1 FROM " + shown.quotedName()).get(0);
      return Math.max(0, plan.number(mariaDb ? 8 : 9));
    } catch (SQLException e) {
      if (MySqlEngine.isInterruption(e)) {
        throw e;
      }
      return -1;
    }
  }

  /** The rows of SHOW INDEX, by index. */
  private Collection<List<Row>> usableIndexes() throws SQLException {
    boolean memory = shown.engine().orElse("").equalsIgnoreCase("memory");
    return queries.plain("SHOW INDEX FROM " + shown.quotedName()).stream()
        // In other engines, HASH marks MariaDB's long unique keys, which serve no lookup.
        .filter(part -> memory || part.text(10).equals("BTREE"))
        .filter(part -> !part.text(11).equals("disabled"))
        // MySQL's column is "Visible", and MariaDB's is "Ignored".
        .filter(part -> part.values().size() <= 13 || part.isTrue(13) != mariaDb)
        .collect(
            Collectors.groupingBy(part -> part.text(2), LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private static Table.Index index(List<Row> parts, List<String> names, List<SqlType> types) {
    List<Integer> fields = new ArrayList<>();
    boolean unique = !parts.get(0).isTrue(1);
    for (Row part : parts) {
      int field = names.indexOf(part.text(4));
      if (field < 0) {
        return new Table.Index(List.copyOf(fields), false);
      }
      // When clocks go back, two instants read as the same local time.
      unique &= part.isNull(7) && types.get(field).family() != Family.TIMESTAMP_TZ;
      fields.add(field);
    }
    return new Table.Index(List.copyOf(fields), unique);
  }

  /** Cardinalities lag behind a load; a primary key that has too few gives that away. */
  private static Map<String, Long> distinctValues(Collection<List<Row>> indexes, long rows) {
    boolean stale =
        indexes.stream()
            .map(parts -> parts.get(parts.size() - 1))
            .anyMatch(last -> last.text(2).equals("PRIMARY") && last.number(6) < rows / 2);
    Map<String, Long> distinct = new HashMap<>();
    for (List<Row> parts : indexes) {
      Row first = parts.get(0);
      if (parts.size() == 1 && !first.isTrue(1)) {
        distinct.put(first.text(4), rows);
      } else if (!stale && first.number(6) > 0) {
        distinct.merge(first.text(4), Math.min(first.number(6), rows), Math::max);
      }
    }
    return distinct;
  }
}
