package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.sql.Declined;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that one query block can see, and the scope of the block around it. */
final class Scope {
  /** Columns that tables have without listing them, and that would win over an outer table's. */
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of(
          "rowid", "oid", "_rowid_", "_rowid", "ctid", "xmin", "xmax", "cmin", "cmax", "tableoid");

  /**
   * One visible column.
   *
   * @param table the key of the name that qualifies it; empty if none does
   * @param qualifiers what stood before the table's name in FROM, unless it has an alias
   * @param key its name's key; empty if the name is not known
   * @param bare whether it is found without a qualifier
   * @param starred whether {@code *} includes it
   */
  record Entry(
      String table,
      List<Name> qualifiers,
      String key,
      Optional<Name> name,
      Expr value,
      boolean bare,
      boolean starred) {
    /** Stands for columns of which not even the number is known. */
    static final Entry FURTHER =
        new Entry("", List.of(), "", Optional.empty(), Literal.NULL, false, false);

    Entry qualifiedOnly() {
      return new Entry(table, qualifiers, key, name, value, false, starred);
    }
  }

  /**
   * The row of a table as one value.
   *
   * @param present whether there is such a row, and not the NULL of an outer join
   * @param single whether it is the value of its one column, and no record
   */
  record WholeRow(Expr present, boolean single) {}

  private final Dialect dialect;
  private final @Nullable Scope outer;
  private final List<Entry> entries;
  private final Set<String> aliases;
  private final Map<String, WholeRow> wholeRows;

  /** While its select list is being bound: the columns that have got an alias so far. */
  final Map<String, Expr> listed = new HashMap<>();

  /** The block's aggregates that stand in its subqueries, by the columns put in their place. */
  final Map<Column, Expr> aggregatesInSubqueries = new HashMap<>();

  private @Nullable Map<String, List<Entry>> byKey;

  /** The aliases are the keys of those select-list names that could hide an outer column. */
  Scope(
      Dialect dialect,
      @Nullable Scope outer,
      List<Entry> entries,
      Set<String> aliases,
      Map<String, WholeRow> wholeRows) {
    this.wholeRows = wholeRows;
    this.dialect = dialect;
    this.outer = outer;
    this.entries = entries;
    this.aliases = aliases;
  }

  List<Entry> entries() {
    return entries;
  }

  Expr resolve(List<Name> parts) {
    Name last = parts.get(parts.size() - 1);
    for (Scope scope = this; scope != null; scope = scope.outer) {
      Expr found = scope.find(parts);
      if (found == null && scope != this && parts.size() == 1 && !scope.mayKnow(last, false)) {
        found = scope.listed.get(dialect.columnKey(last.value()));
      }
      if (found != null) {
        return found;
      } else if (scope.mayHide(parts)) {
        throw new Declined("it is unclear what " + last.spelling() + " means");
      }
    }
    Scope home = parts.size() == 1 ? withTable(last) : null;
    WholeRow row = home == null ? null : home.wholeRow(last);
    if (home == null || row == null || !row.single) {
      throw new Declined("there is no column " + last.spelling());
    }
    return home.columnsOf(last).get(0).value;
  }

  /** Whether a column of that name may be in sight, further out or also in this block. */
  boolean mayKnow(Name column, boolean here) {
    List<Name> parts = List.of(column);
    return (here && (find(parts) != null || mayHide(parts)))
        || (outer != null && outer.mayKnow(column, true));
  }

  /** The nearest block that has a table of this name. */
  @Nullable Scope withTable(Name table) {
    return !columnsOf(table).isEmpty() ? this : outer == null ? null : outer.withTable(table);
  }

  List<Entry> columnsOf(Name table) {
    return Lists.filter(
        entries, entry -> entry.starred && entry.table.equals(dialect.tableKey(table.value())));
  }

  @Nullable WholeRow wholeRow(Name table) {
    return wholeRows.get(dialect.tableKey(table.value()));
  }

  /** The enclosing block that has all of these columns. */
  @Nullable Scope owning(Columns columns) {
    Scope scope = outer;
    while (scope != null
        && !Columns.readBy(Lists.map(scope.entries, Entry::value)).covers(columns)) {
      scope = scope.outer;
    }
    return scope;
  }

  /** The column of this block that a name means. */
  @Nullable Expr find(List<Name> parts) {
    if (byKey == null) {
      Map<String, List<Entry>> index = new HashMap<>();
      entries.forEach(entry -> index.merge(entry.key, List.of(entry), Lists::concat));
      byKey = index;
    }
    Name last = parts.get(parts.size() - 1);
    List<Entry> matches =
        Lists.filter(
            byKey.getOrDefault(dialect.columnKey(last.value()), List.of()),
            entry -> parts.size() == 1 ? entry.bare : qualifies(parts, entry));
    if (matches.size() > 1) {
      throw new Declined("the column " + last.spelling() + " is ambiguous");
    }
    return matches.isEmpty() ? null : matches.get(0).value;
  }

  private boolean qualifies(List<Name> parts, Entry entry) {
    if (!hasTable(parts, entry)) {
      return false;
    }
    List<String> written = Lists.map(parts.subList(0, parts.size() - 2), Name::value);
    if (!written.isEmpty() && !written.equals(Lists.map(entry.qualifiers, Name::value))) {
      throw new Declined("a column names its schema differently from its table");
    }
    return true;
  }

  private boolean hasTable(List<Name> parts, Entry entry) {
    return entry.table.equals(dialect.tableKey(parts.get(parts.size() - 2).value()));
  }

  /** Whether the database might find here what we did not. */
  private boolean mayHide(List<Name> parts) {
    if (parts.size() > 1) {
      // The qualifier may also name a column that has fields.
      String first = dialect.columnKey(parts.get(0).value());
      return Lists.any(
          entries,
          entry ->
              hasTable(parts, entry)
                  || (entry.key.equals(first)
                      && entry.value instanceof Column column
                      && column.type().family() == SqlType.Family.UNKNOWN
                      && !dialect.has(Meaning.AFFINITY)));
    }
    String key = dialect.columnKey(parts.get(0).value());
    return aliases.contains(key)
        || entries.contains(Entry.FURTHER)
        || SYSTEM_COLUMNS.contains(key.toLowerCase(Locale.ROOT))
        || (outer != null && Lists.any(entries, entry -> entry.key.isEmpty()));
  }
}
