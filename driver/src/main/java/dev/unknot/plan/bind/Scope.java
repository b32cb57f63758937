package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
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
    Entry qualifiedOnly() {
      return new Entry(table, qualifiers, key, name, value, false, starred);
    }
  }

  private final Dialect dialect;
  private final @Nullable Scope outer;
  private final List<Entry> entries;
  private final Set<String> aliases;
  private @Nullable Map<String, List<Entry>> byKey;

  /** The aliases are the keys of those select-list names that could hide an outer column. */
  Scope(Dialect dialect, @Nullable Scope outer, List<Entry> entries, Set<String> aliases) {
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
      if (found != null) {
        return found;
      } else if (scope.mayHide(parts)) {
        throw new Declined("it is unclear what " + last.spelling() + " means");
      }
    }
    throw new Declined("there is no column " + last.spelling());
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
        || SYSTEM_COLUMNS.contains(key.toLowerCase(Locale.ROOT))
        || (outer != null && Lists.any(entries, entry -> entry.key.isEmpty()));
  }
}
