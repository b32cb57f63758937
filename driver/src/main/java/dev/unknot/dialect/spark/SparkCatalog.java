package dev.unknot.dialect.spark;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.CatalogReader.RoutineStamp;
import dev.unknot.dialect.CatalogReader.Stamp;
import dev.unknot.dialect.CatalogReader.Stamps;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spark's tables, views and functions. Each takes a command, and none of those starts a job. */
final class SparkCatalog implements CatalogReader<SparkCatalog.Described> {
  /**
   * Formats whose rows do not depend on the columns that are read. In CSV and JSON they do, since
   * only those are parsed and can be malformed.
   */
  private static final Set<String> STABLE_FORMATS =
      Set.of("parquet", "orc", "avro", "delta", "iceberg", "hive");

  private static final Pattern ANALYZED_ROWS = Pattern.compile("(\\d{1,18}) rows");
  private static final Pattern SIZE = Pattern.compile("sizeInBytes=([\\d.]+) ([KMGTP]?)i?B");

  /** What a value takes in a compressed, columnar file. */
  private static final int BYTES_PER_VALUE = 3;

  private static final String NO_SUCH_FUNCTION = "42883";
  private static final String STABLE_FUNCTION = "\"sqlFunction.deterministic\":\"true\"";
  private static final String SCALAR_FUNCTION = "\"sqlFunction.isTableFunc\":\"false\"";

  private final Queries queries;
  private final SparkSettings.Reader settings;

  /**
   * A table or view.
   *
   * @param spelling a name for it in this session
   * @param columns the name and the type of each
   * @param analyzedRows as ANALYZE TABLE counted them, or -1
   */
  record Described(
      String identity,
      String spelling,
      Table.Kind kind,
      boolean shared,
      List<List<String>> columns,
      long analyzedRows,
      @Nullable String definition)
      implements Stamp {
    @Override
    public long weight() {
      return 400 + 200L * columns.size() + (definition == null ? 0 : definition.length());
    }
  }

  SparkCatalog(Queries queries, SparkSettings.Reader settings) {
    this.queries = queries;
    this.settings = settings;
  }

  @Override
  public Stamps<Described> stamps(List<QualifiedName> tables, List<QualifiedName> routines)
      throws SQLException {
    Map<QualifiedName, Described> described = new HashMap<>();
    for (QualifiedName name : tables) {
      try {
        described.put(name, describe(name));
      } catch (SQLException e) {
        rethrowInterruption(e);
      }
    }
    Map<QualifiedName, RoutineStamp> functions = new HashMap<>();
    for (QualifiedName name : routines) {
      functions.put(name, function(name));
    }
    return new Stamps<>(described, functions);
  }

  @Override
  public Optional<Table> read(Described stamp) throws SQLException {
    // No format is made to keep NOT NULL, and there are neither keys nor indexes.
    List<Table.Field> fields = new ArrayList<>();
    for (List<String> column : stamp.columns) {
      fields.add(
          new Table.Field(
              column.get(0), SparkColumnTypes.of(column.get(1)), false, false, false, -1));
    }
    boolean bySize = stamp.analyzedRows < 0 && stamp.kind == Table.Kind.STORED;
    long rows = bySize ? rowsBySize(stamp) : stamp.analyzedRows;
    // A view keeps the settings of the session that created it.
    return Optional.of(
        new Table(
                stamp.identity, stamp.kind, List.copyOf(fields), List.of(), rows, stamp.definition)
            .withAccess(stamp.kind == Table.Kind.VIEW ? Table.Access.SEALED : Table.Access.OPEN));
  }

  /** Tables grow in batches, and asking costs as much as reading them again. */
  @Override
  public long rows(Described stamp, Table known) {
    return known.rows();
  }

  /** Only CREATE OR REPLACE TEMPORARY FUNCTION can, which is not worth a command for each call. */
  @Override
  public boolean allowsShadowingBuiltIns() {
    return false;
  }

  @Override
  public boolean hasPrivateRoutines() {
    return true;
  }

  private Described describe(QualifiedName name) throws SQLException {
    String spelling = name.spelling();
    List<List<String>> columns = new ArrayList<>();
    Map<String, String> details = new HashMap<>();
    String section = "";
    for (Row row : queries.plain("DESCRIBE TABLE EXTENDED " + spelling)) {
      if (row.text(1).isEmpty() && row.text(0).startsWith("# ")) {
        section = row.text(0);
      } else if (section.isEmpty() && !row.text(1).isEmpty()) {
        columns.add(List.of(row.text(0), row.text(1)));
      } else if (section.equals("# Detailed Table Information")) {
        details.putIfAbsent(row.text(0), row.text(1));
      }
    }
    if (details.isEmpty()) {
      return temporaryView(name, columns);
    }
    String identity =
        details.getOrDefault(
            "Name",
            details.get("Catalog") + "." + details.get("Database") + "." + details.get("Table"));
    if ("VIEW".equals(details.get("Type"))) {
      String text = readable(details.get("View Text"), details.get("View Catalog and Namespace"));
      return new Described(identity, spelling, Table.Kind.VIEW, true, columns, -1, text);
    }
    boolean stable =
        STABLE_FORMATS.contains(details.getOrDefault("Provider", "").toLowerCase(Locale.ROOT))
            && !details.getOrDefault("Table Properties", "").contains("storage_handler");
    Matcher rows = ANALYZED_ROWS.matcher(details.getOrDefault("Statistics", ""));
    return new Described(
        identity,
        spelling,
        stable ? Table.Kind.STORED : Table.Kind.VOLATILE,
        true,
        columns,
        rows.find() ? Long.parseLong(rows.group(1)) : -1,
        null);
  }

  /** Only the JSON form tells more of a temporary view than its columns. */
  private Described temporaryView(QualifiedName name, List<List<String>> columns)
      throws SQLException {
    String spelling = name.spelling();
    String json = queries.plain("DESCRIBE TABLE EXTENDED " + spelling + " AS JSON").get(0).text(0);
    String text =
        readable(
            JsonText.field(json, "view_text"), JsonText.field(json, "view_catalog_and_namespace"));
    String own = settings.latest().dialect().tableKey(name.last().value());
    String identity = (name.parts().size() > 1 ? "global view " : "temporary view ") + own;
    return new Described(identity, spelling, Table.Kind.VIEW, false, columns, -1, text);
  }

  /** A view's text, if its names mean in this session what they meant where it was made. */
  private @Nullable String readable(@Nullable String text, @Nullable String namespace)
      throws SQLException {
    if (text == null || !settings.latest().namespace().equalsIgnoreCase(namespace)) {
      return null;
    }
    for (Row view : queries.plain("SHOW VIEWS")) {
      String word = "(?iu)(?<!\\w)" + Pattern.quote(view.text(1)) + "(?!\\w)";
      if (view.isTrue(2) && Pattern.compile(word).matcher(text).find()) {
        return null;
      }
    }
    return text;
  }

  /** From the size that the optimizer assumes, which is 8 EiB where it does not know. */
  private long rowsBySize(Described stamp) throws SQLException {
    try {
      Matcher size =
          SIZE.matcher(
              queries.plain("EXPLAIN COST SELECT * FROM " + stamp.spelling).get(0).text(0));
      if (size.find()) {
        int unit = size.group(2).isEmpty() ? 0 : "KMGTP".indexOf(size.group(2)) + 1;
        double bytes = Math.scalb(Double.parseDouble(size.group(1)), 10 * unit);
        return (long) (bytes / BYTES_PER_VALUE / Math.max(1, stamp.columns.size()));
      }
    } catch (SQLException e) {
      rethrowInterruption(e);
    }
    return -1;
  }

  private RoutineStamp function(QualifiedName name) throws SQLException {
    List<Row> rows;
    try {
      rows = queries.plain("DESCRIBE FUNCTION EXTENDED " + name.spelling());
    } catch (SQLException e) {
      rethrowInterruption(e);
      return NO_SUCH_FUNCTION.equals(e.getSQLState())
          ? RoutineStamp.NONE
          : new RoutineStamp(Routine.UNKNOWN, "");
    }
    if (rows.size() > 1
        && rows.get(1).text(0).startsWith("Class: org.apache.spark.sql.catalyst.")) {
      return RoutineStamp.NONE;
    }
    String text = rows.stream().map(row -> row.text(0)).collect(Collectors.joining("\n"));
    if (!text.contains(SCALAR_FUNCTION)) {
      return new RoutineStamp(Routine.UNKNOWN, text);
    }
    boolean stable = text.contains(STABLE_FUNCTION);
    return new RoutineStamp(stable ? Routine.STABLE_SCALAR : Routine.VOLATILE_SCALAR, text);
  }

  private static void rethrowInterruption(SQLException failure) throws SQLException {
    if (SparkEngine.isInterruption(failure)) {
      throw failure;
    }
  }
}
