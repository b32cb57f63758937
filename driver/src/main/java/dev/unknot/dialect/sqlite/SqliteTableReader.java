package dev.unknot.dialect.sqlite;

import dev.unknot.catalog.ForeignKey;
import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the columns and indexes of one SQLite table or view. */
final class SqliteTableReader {
  private static final String BINARY = "binary";
  private static final List<String> ROWID_NAMES = List.of("rowid", "_rowid_", "oid");
  private static final SqlType ROWID = new SqlType(Family.INTEGER, "rowid", 64, 0, "", true);

  /** With any of these under a view, a column's declared type may not tell how it compares. */
  private static final List<String> OPAQUE_IN_VIEWS =
      List.of("collate", "union", "intersect", "except", "values", "virtual", "any");

  // Values of table_xinfo's column "hidden".
  private static final int HIDDEN = 1;
  private static final int GENERATED_ON_READ = 2;

  private final Queries queries;
  private final SqliteObject object;
  private final DdlText ddl;

  SqliteTableReader(Queries queries, SqliteObject object) {
    this.queries = queries;
    this.object = object;
    this.ddl = new DdlText(object.sql());
  }

  Optional<Table> read() throws SQLException {
    List<Row> columns = queries.plain(object.pragma("table_xinfo", object.name()));
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(object.view() || ddl.isVirtualTable() ? derived(columns) : stored(columns));
  }

  private Table derived(List<Row> columns) {
    boolean typed =
        object.view()
            && Stream.concat(Stream.of(ddl), object.sources().stream().map(DdlText::new))
                .noneMatch(text -> OPAQUE_IN_VIEWS.stream().anyMatch(text::hasKeyword));
    List<Table.Field> fields = new ArrayList<>();
    for (Row column : columns) {
      SqlType type = typed ? type(column.text(2), BINARY, false) : SqlType.UNKNOWN;
      fields.add(new Table.Field(column.text(1), type, false, column.size(6) == HIDDEN, true, -1));
    }
    if (!object.view()) {
      addRowidNames(fields, SqlType.UNKNOWN, -1);
    }
    return new Table(
        identity(object.name()),
        object.view() ? Table.Kind.VIEW : Table.Kind.VOLATILE,
        List.copyOf(fields),
        List.of(),
        -1,
        object.view() && !object.shadowed() ? ddl.viewSelect() : null);
  }

  private Table stored(List<Row> columns) throws SQLException {
    boolean hasRowid = !ddl.hasTableOption("without");
    Map<Integer, String> collations = ddl.collations();
    List<Row> indexList = queries.plain(object.pragma("index_list", object.name()));
    // Any other primary key needs an index of its own.
    boolean keyIsRowid = hasRowid && indexList.stream().noneMatch(row -> row.text(3).equals("pk"));
    List<String> names = columns.stream().map(column -> DdlText.fold(column.text(1))).toList();
    Optional<String> rowid =
        ROWID_NAMES.stream().filter(name -> hasRowid && !names.contains(name)).findFirst();
    SqliteStatistics statistics = SqliteStatistics.read(queries, object, rowid);

    List<Table.Index> indexes = new ArrayList<>();
    List<Table.NarrowIndex> narrow = new ArrayList<>();
    Map<Integer, Long> distinct = new HashMap<>();
    for (Row listed : indexList) {
      Table.Index index = index(listed, collations);
      List<Integer> computedFrom = readByExpressions(listed, names);
      if (!computedFrom.isEmpty()) {
        narrow.add(new Table.NarrowIndex(computedFrom));
      } else if (listed.isTrue(4)) {
        narrow.add(new Table.NarrowIndex(index.fields()));
      }
      if (!listed.isTrue(4) && !index.fields().isEmpty()) {
        indexes.add(index);
        boolean key = index.unique() && index.fields().size() == 1;
        long values = key ? statistics.rows() : statistics.leadingValues(listed.text(1));
        distinct.merge(index.fields().get(0), values, Math::max);
      }
    }

    List<Table.Field> fields = new ArrayList<>();
    for (Row column : columns) {
      int position = fields.size();
      if (keyIsRowid && column.number(5) > 0) {
        indexes.add(0, new Table.Index(List.of(position), true));
        fields.add(new Table.Field(column.text(1), ROWID, true, false, false, statistics.rows()));
      } else {
        String collation = collations.getOrDefault(position, BINARY);
        boolean computed = column.size(6) == GENERATED_ON_READ;
        fields.add(
            new Table.Field(
                column.text(1),
                type(column.text(2), collation, ddl.hasTableOption("strict")),
                column.isTrue(3) && !computed,
                false,
                computed,
                distinct.getOrDefault(position, -1L)));
      }
    }
    if (hasRowid) {
      addRowidNames(fields, ROWID, statistics.rows());
      if (rowid.isPresent()) {
        indexes.add(new Table.Index(List.of(columns.size()), true));
      }
    }
    return new Table(
        identity(object.name()),
        Table.Kind.STORED,
        List.copyOf(fields),
        List.copyOf(indexes),
        statistics.rows(),
        null,
        Table.Access.OPEN,
        List.copyOf(narrow),
        columns.stream()
            .filter(column -> column.number(5) > 0)
            .sorted(Comparator.comparing(column -> column.number(5)))
            .map(columns::indexOf)
            .toList(),
        foreignKeys(names));
  }

  /** In the letter case that all spellings share, since a foreign key keeps its own. */
  private String identity(String name) {
    return DdlText.fold(Queries.quote(object.schema(), '"') + "." + Queries.quote(name, '"'));
  }

  /** Each connection decides whether to check, so no key is more than declared. */
  private List<ForeignKey> foreignKeys(List<String> names) throws SQLException {
    // No pragma tells which key is deferred.
    ForeignKey.Standing standing =
        ddl.hasKeyword("deferred") ? ForeignKey.Standing.DEFERRABLE : ForeignKey.Standing.DECLARED;
    return Row.groupedBy(0, queries.plain(object.pragma("foreign_key_list", object.name())))
        .stream()
        .map(
            parts ->
                new ForeignKey(
                    parts.stream().map(part -> names.indexOf(DdlText.fold(part.text(3)))).toList(),
                    identity(parts.get(0).text(2)),
                    parts.stream()
                        .filter(part -> !part.isNull(4))
                        .map(part -> part.text(4))
                        .toList(),
                    standing))
        .filter(key -> !key.fields().contains(-1))
        .toList();
  }

  /** The columns that an index's expressions mention; none if it has only plain columns. */
  private List<Integer> readByExpressions(Row listed, List<String> names) {
    return object.indexes().stream()
        .map(DdlText::new)
        .filter(index -> index.isIndex(listed.text(1)))
        .flatMap(index -> index.wordsInExpressions().stream())
        .map(names::indexOf)
        .filter(field -> field >= 0)
        .distinct()
        .toList();
  }

  /** In a subquery these names mean its own table's rowid, not an outer column of that name. */
  private static void addRowidNames(List<Table.Field> fields, SqlType type, long rows) {
    for (String name : ROWID_NAMES) {
      if (fields.stream().noneMatch(field -> DdlText.fold(field.name()).equals(name))) {
        fields.add(new Table.Field(name, type, type.equals(ROWID), true, false, rows));
      }
    }
  }

  /** The leading columns that the index orders by their own collation. */
  private Table.Index index(Row listed, Map<Integer, String> collations) throws SQLException {
    List<Integer> fields = new ArrayList<>();
    for (Row part : queries.plain(object.pragma("index_xinfo", listed.text(1)))) {
      int column = part.size(1);
      if (!part.isTrue(5)) {
        break;
      }
      if (column < 0
          || !DdlText.fold(part.text(4)).equals(collations.getOrDefault(column, BINARY))) {
        return new Table.Index(List.copyOf(fields), false);
      }
      fields.add(column);
    }
    return new Table.Index(List.copyOf(fields), listed.isTrue(2));
  }

  private static SqlType type(String declared, String collation, boolean strict) {
    String name = DdlText.fold(declared);
    Family family = strict && name.equals("any") ? Family.UNKNOWN : affinity(name);
    boolean binary = collation.equals(BINARY);
    // A column of any affinity can hold text, so a collation counts wherever one is named.
    return new SqlType(
        family,
        (strict ? "strict " : "") + name.replaceFirst("(?s)\\s*\\(.*", ""),
        family == Family.INTEGER ? 64 : -1,
        family == Family.INTEGER ? 0 : -1,
        binary && family != Family.TEXT ? "" : collation,
        binary && (family == Family.INTEGER || family == Family.TEXT));
  }

  private static Family affinity(String type) {
    if (type.contains("int")) {
      return Family.INTEGER;
    }
    if (type.contains("char") || type.contains("clob") || type.contains("text")) {
      return Family.TEXT;
    }
    if (type.isEmpty() || type.contains("blob")) {
      return Family.UNKNOWN;
    }
    boolean real = type.contains("real") || type.contains("floa") || type.contains("doub");
    return real ? Family.FLOAT : Family.DECIMAL;
  }
}
