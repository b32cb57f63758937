package dev.unknot.dialect.mysql;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Facts that one statement checks, together with the session. It asks for all that their stamps are
 * made of, and its answer is compared with the one that it gave while they held.
 */
record Seal(Engine.Facts facts, String sql, List<String> expected) implements Engine.Facts {
  private static final Pattern NEXT_ID = Pattern.compile(" AUTO_INCREMENT=\\d+");

  /** Such names mean the same in a string under any sql_mode. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_$ -]+");

  private static final String ROUTINE =
      "ROUTINE_NAME, IS_DETERMINISTIC, SQL_DATA_ACCESS, ROUTINE_DEFINITION, DTD_IDENTIFIER,"
          + " COLLATION_NAME";

  /** What the statement answered: the session's row, and all else as text. */
  record Reading(Row session, List<String> definitions) {}

  @Override
  public Map<QualifiedName, Optional<CatalogReader.Stamp>> tables() {
    return facts.tables();
  }

  @Override
  public Map<QualifiedName, CatalogReader.RoutineStamp> routines() {
    return facts.routines();
  }

  /**
   * The statement for these facts; null if there is none.
   *
   * @param session the select list that reads the session
   */
  static @Nullable String statement(Engine.Facts facts, String session, boolean mariaDb) {
    List<MySqlCatalog.Shown> tables = new ArrayList<>();
    facts
        .tables()
        .values()
        .forEach(stamp -> stamp.map(MySqlCatalog.Shown.class::cast).ifPresent(tables::add));
    List<List<String>> routines =
        facts.routines().keySet().stream()
            .map(name -> name.parts().stream().map(Name::value).toList())
            .toList();
    List<List<String>> names = tables.stream().map(MySqlCatalog.Shown::name).toList();
    if (tables.isEmpty()
        || tables.size() < facts.tables().size()
        || !arePlain(routines)
        || (!mariaDb && !arePlain(names))) {
      return null;
    }
    List<String> sums = new ArrayList<>();
    if (!routines.isEmpty()) {
      sums.add(sum("ROUTINES", ROUTINE, "ROUTINE", routines));
    }
    return mariaDb ? block(tables, session, sums) : select(tables, names, session, sums);
  }

  private static String block(List<MySqlCatalog.Shown> tables, String session, List<String> sums) {
    StringJoiner block = new StringJoiner("; ", "BEGIN NOT ATOMIC ", "; END");
    block.add("SET STATEMENT lock_wait_timeout = 0 FOR " + opening(tables, 1));
    for (MySqlCatalog.Shown table : tables) {
      block.add("SHOW CREATE TABLE " + table.quotedName());
      if (!table.columns().isEmpty()) {
        block.add("SHOW FULL COLUMNS FROM " + table.quotedName());
      }
    }
    return block.add("SELECT " + session + ", " + joined(sums) + " LIMIT 1").toString();
  }

  /**
   * MySQL has no compound statement. Its information_schema does not show a temporary table that
   * has come to hide another, but such a table cannot be opened twice.
   */
  private static String select(
      List<MySqlCatalog.Shown> tables,
      List<List<String>> names,
      String session,
      List<String> sums) {
    sums.add("(" + opening(tables, 2) + ")");
    sums.add(sum("TABLES", "TABLE_NAME, TABLE_TYPE, ENGINE", "TABLE", names));
    String columns =
        "TABLE_NAME, COLUMN_NAME, ORDINAL_POSITION, COLUMN_TYPE, IS_NULLABLE, COLLATION_NAME,"
            + " EXTRA, GENERATION_EXPRESSION, PRIVILEGES";
    sums.add(sum("COLUMNS", columns, "TABLE", names));
    String keys = "TABLE_NAME, INDEX_NAME, SEQ_IN_INDEX, COLUMN_NAME, NON_UNIQUE, SUB_PART";
    sums.add(sum("STATISTICS", keys, "TABLE", names));
    if (tables.stream().anyMatch(MySqlCatalog.Shown::view)) {
      sums.add(sum("VIEWS", "TABLE_NAME, VIEW_DEFINITION, SECURITY_TYPE, DEFINER", "TABLE", names));
    }
    if (tables.stream().anyMatch(table -> table.create().contains("FOREIGN KEY"))) {
      String references =
          "TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_SCHEMA,"
              + " REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME";
      sums.add(sum("KEY_COLUMN_USAGE", references, "TABLE", names));
    }
    return "SELECT /*+ MAX_EXECUTION_TIME(250) */ " + session + ", " + joined(sums) + " LIMIT 1";
  }

  /** Takes the locks that the query takes, which in a transaction hold off DDL until its end. */
  private static String opening(List<MySqlCatalog.Shown> tables, int times) {
    StringJoiner open = new StringJoiner(", ", "SELECT 1 FROM ", " LIMIT 0");
    for (int i = 0; i < times * tables.size(); i++) {
      open.add(tables.get(i / times).quotedName() + " AS unknot_" + i);
    }
    return open.toString();
  }

  private static String sum(String view, String columns, String kind, List<List<String>> names) {
    String values =
        Pattern.compile(", ")
            .splitAsStream(columns)
            .map(column -> "HEX(" + column + ")")
            .collect(Collectors.joining(", ',', "));
    Map<String, String> bySchema =
        names.stream()
            .collect(
                Collectors.groupingBy(
                    name -> name.size() > 1 ? "'" + name.get(0) + "'" : "DATABASE()",
                    Collectors.mapping(
                        name -> "'" + name.get(name.size() - 1) + "'", Collectors.joining(", "))));
    List<String> sums = new ArrayList<>();
    bySchema.forEach(
        (schema, list) ->
            sums.add(
                "(SELECT SUM(CRC32(CONCAT_WS('.', %s))) FROM information_schema.%s"
                        .formatted(values, view)
                    + " WHERE %s_SCHEMA = %s AND %s_NAME IN (%s))"
                        .formatted(kind, schema, kind, list)));
    return String.join(", ", sums);
  }

  private static String joined(List<String> sums) {
    return sums.isEmpty() ? "0" : "CONCAT_WS(' ', " + String.join(", ", sums) + ")";
  }

  private static boolean arePlain(Collection<List<String>> names) {
    return names.stream()
        .flatMap(List::stream)
        .allMatch(part -> PLAIN_NAME.matcher(part).matches());
  }

  static Reading read(Queries queries, String sql) throws SQLException {
    List<List<Row>> results = queries.several(sql);
    Row session = results.get(results.size() - 1).get(0);
    List<String> definitions = new ArrayList<>();
    definitions.add(session.text(session.values().size() - 1));
    for (List<Row> result : results.subList(0, results.size() - 1)) {
      definitions.add(NEXT_ID.matcher(result.toString()).replaceAll(""));
    }
    return new Reading(session, definitions);
  }
}
