package dev.unknot.plan;

import dev.unknot.catalog.ForeignKey;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All rows of a table or view. */
public final class Scan extends Rel {
  private final Source source;
  private @Nullable Map<Table.Index, List<Column>> indexed;

  /**
   * What is read.
   *
   * @param alias a suggestion to the writer
   * @param view the plan of a view's definition, for estimates only
   * @param canFail whether reading a row evaluates an expression that can fail
   */
  public record Source(
      QualifiedName name, String alias, Table table, @Nullable Rel view, boolean canFail) {}

  public Scan(Source source, List<Column> columns) {
    super(List.of(), List.of(), columns);
    this.source = source;
  }

  public Source source() {
    return source;
  }

  public Table table() {
    return source.table;
  }

  public static Table.Field field(Column column) {
    return Objects.requireNonNull(column.origin());
  }

  /** The leading columns of an index, as far as this scan has them. */
  public List<Column> columnsOf(Table.Index index) {
    if (indexed == null) {
      indexed = new IdentityHashMap<>(table().indexes().size());
    }
    return indexed.computeIfAbsent(index, unseen -> columnsAt(index.fields()));
  }

  /** The columns at these positions of the table, up to the first that this scan lacks. */
  public List<Column> columnsAt(List<Integer> positions) {
    List<Column> found = new ArrayList<>();
    for (int position : positions) {
      Table.Field field = table().fields().get(position);
      List<Column> match = Lists.filter(defined(), column -> column.origin() == field);
      if (match.isEmpty()) {
        break;
      }
      found.add(match.get(0));
    }
    return List.copyOf(found);
  }

  /** The foreign keys that a rewrite may rest on. {@link Reference} applies them to a parent. */
  public List<ForeignKey> trustedForeignKeys() {
    return Lists.filter(table().foreignKeys(), ForeignKey::isTrusted);
  }

  /** The sets of columns on which no two rows are equal and not NULL. */
  public List<Columns> uniqueKeys() {
    List<Columns> keys = new ArrayList<>();
    for (Table.Index index : table().indexes()) {
      List<Column> key = index.unique() ? columnsOf(index) : List.of();
      if (!key.isEmpty() && key.size() == index.fields().size()) {
        keys.add(Columns.of(key));
      }
    }
    return keys;
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Scan(source, defined);
  }

  @Override
  public String label() {
    return "Scan " + table().identity();
  }
}
