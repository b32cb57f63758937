package dev.unknot.dialect.mysql;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Stamps the tables of MySQL and MariaDB by SHOW CREATE TABLE. Unlike information_schema it is
 * fast, sees temporary tables, and is refused rather than leaving out columns that the user may not
 * read; without those, one could not tell what a name or {@code *} means.
 */
final class MySqlCatalog implements CatalogReader<MySqlCatalog.Shown> {
  private static final String ROUTINE =
      """
      SELECT IS_DETERMINISTIC, SQL_DATA_ACCESS, ROUTINE_DEFINITION, DTD_IDENTIFIER, COLLATION_NAME
      FROM information_schema.ROUTINES
      WHERE ROUTINE_TYPE = 'FUNCTION' AND ROUTINE_NAME = ? AND ROUTINE_SCHEMA = %s LIMIT 1
      """;

  private static final Pattern ENGINE = Pattern.compile("\n\\) [^\n]*?ENGINE=(\\w+)");
  private static final Pattern NEXT_ID = Pattern.compile(" AUTO_INCREMENT=\\d+");
  private static final Pattern FETCHES_GROUP = Pattern.compile("(?is)\\bFETCH\\b.*\\bGROUP\\b");

  private final Queries queries;
  private final boolean mariaDb;

  MySqlCatalog(Queries queries, boolean mariaDb) {
    this.queries = queries;
    this.mariaDb = mariaDb;
  }

  /**
   * A table or view.
   *
   * @param name its parts as written, without quotes
   * @param columns SHOW FULL COLUMNS, where the CREATE statement does not determine them
   */
  record Shown(List<String> name, boolean view, String create, List<Row> columns) implements Stamp {
    @Override
    public boolean shared() {
      return !create.startsWith("CREATE TEMPORARY ");
    }

    @Override
    public long weight() {
      return create.length() + 500L * columns.size();
    }

    /** Empty for a view, and under the sql_modes that imitate other databases. */
    Optional<String> engine() {
      Matcher engine = ENGINE.matcher(create);
      return !view && engine.find() ? Optional.of(engine.group(1)) : Optional.empty();
    }

    String quotedName() {
      return quoted(name);
    }
  }

  /** An unqualified name always means the built-in function, if there is one. */
  @Override
  public boolean allowsShadowingBuiltIns() {
    return false;
  }

  @Override
  public Stamps<Shown> stamps(List<QualifiedName> tables, List<QualifiedName> routines)
      throws SQLException {
    Stamps<Shown> stamps = new Stamps<>(new HashMap<>(), new HashMap<>());
    for (QualifiedName name : tables) {
      try {
        stamps.tables().put(name, show(name.parts().stream().map(Name::value).toList()));
      } catch (SQLException e) {
        // Otherwise it is missing or forbidden, which the caller's own statement will report.
        if (MySqlEngine.isInterruption(e)) {
          throw e;
        }
      }
    }
    for (QualifiedName name : routines) {
      addRoutine(name, stamps.routines());
    }
    return stamps;
  }

  private Shown show(List<String> name) throws SQLException {
    Row row = queries.plain("SHOW CREATE TABLE " + quoted(name)).get(0);
    boolean view = row.values().size() > 2;
    String create = view ? row.text(1) : NEXT_ID.matcher(row.text(1)).replaceAll("");
    Shown shown = new Shown(name, view, create, List.of());
    return shown.engine().isPresent()
        ? shown
        : new Shown(name, view, create, queries.plain("SHOW FULL COLUMNS FROM " + quoted(name)));
  }

  @Override
  public Optional<Table> read(Shown shown) throws SQLException {
    try {
      return new MySqlTableReader(queries, shown, mariaDb).read();
    } catch (SQLException e) {
      if (MySqlEngine.isInterruption(e)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private void addRoutine(QualifiedName name, Map<QualifiedName, RoutineStamp> stamps)
      throws SQLException {
    String function = name.last().value();
    boolean qualified = name.parts().size() > 1;
    List<Row> found =
        qualified
            ? queries.prepared(ROUTINE.formatted("?"), function, name.parts().get(0).value())
            : queries.prepared(ROUTINE.formatted("DATABASE()"), function);
    if (!found.isEmpty()) {
      stamps.put(name, new RoutineStamp(kind(found.get(0)), "" + found.hashCode()));
    } else if (qualified) {
      stamps.put(name, new RoutineStamp(Routine.UNKNOWN, ""));
    }
  }

  private Routine kind(Row routine) {
    // Only its body shows that a function of MariaDB is an aggregate.
    if (mariaDb && (routine.isNull(2) || FETCHES_GROUP.matcher(routine.text(2)).find())) {
      return Routine.UNKNOWN;
    }
    boolean stable = routine.isTrue(0) && !routine.text(1).startsWith("MODIFIES");
    return stable ? Routine.STABLE_SCALAR : Routine.VOLATILE_SCALAR;
  }

  static String quoted(List<String> name) {
    return name.stream().map(part -> Queries.quote(part, '`')).collect(Collectors.joining("."));
  }
}
