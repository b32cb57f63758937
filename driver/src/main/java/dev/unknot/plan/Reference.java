package dev.unknot.plan;

import dev.unknot.catalog.ForeignKey;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;

/**
 * A trusted foreign key between two scans: each row of the child that has no NULL in these columns
 * equals exactly one row of the parent's table on them.
 *
 * @param child the referring columns
 * @param parent the columns that they refer to, in the same order
 */
public record Reference(List<Column> child, List<Column> parent) {
  /** Those keys from one scan to another whose columns both have, and compare as the key does. */
  public static List<Reference> between(Scan child, Scan parent, Context context) {
    List<Reference> found = new ArrayList<>();
    for (ForeignKey key : child.trustedForeignKeys()) {
      // Without the right to read the parent, the original fails, and so must its rewrite.
      if (key.parent().equals(parent.table().identity())
          && parent.table().access() == Table.Access.OPEN) {
        Reference reference =
            new Reference(
                child.columnsAt(key.fields()),
                parent.columnsAt(referred(key, parent.table(), context)));
        if (reference.child.size() == key.fields().size()
            && reference.findsOneRow(parent, context.types())) {
          found.add(reference);
        }
      }
    }
    return found;
  }

  /** Positions in the parent; none if a name is not found. */
  private static List<Integer> referred(ForeignKey key, Table parent, Context context) {
    Dialect dialect = context.dialect();
    List<String> names = Lists.map(parent.fields(), field -> dialect.columnKey(field.name()));
    List<Integer> positions =
        key.parentFields().isEmpty()
            ? parent.primaryKey()
            : Lists.map(key.parentFields(), name -> names.indexOf(dialect.columnKey(name)));
    return positions.contains(-1) ? List.of() : positions;
  }

  /** MySQL lets a key refer to columns that are not unique, and SQLite to those of other types. */
  private boolean findsOneRow(Scan scan, Types types) {
    return child.size() == parent.size()
        && Lists.any(scan.uniqueKeys(), Columns.of(parent)::covers)
        && Lists.all(
            Item.zip(child, parent), pair -> types.comparesLike(pair.column(), pair.value()));
  }
}
