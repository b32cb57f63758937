package dev.unknot.rule;

import dev.unknot.catalog.Table;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Reference;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A join that finds exactly one row of a table for each row whose referring columns are not NULL.
 *
 * @param equalities the join's conditions
 * @param referring the columns that it looks up
 * @param known for those columns of the table that others hold too, the others
 */
public record Lookup(List<Expr> equalities, List<Column> referring, Map<Column, Expr> known) {
  /** The lookup of a parent along a trusted foreign key of one of some tables; null if none. */
  public static @Nullable Lookup ofParent(
      Scan parent, List<Scan> children, List<Expr> conjuncts, Context context) {
    for (Scan child : Lists.filter(children, other -> other != parent)) {
      for (Reference reference : Reference.between(child, parent, context)) {
        List<Item> pairs = Item.zip(reference.parent(), reference.child());
        List<Expr> equalities = equalities(pairs, conjuncts);
        if (equalities != null) {
          List<Item> alike =
              Lists.filter(
                  pairs,
                  pair ->
                      context
                          .types()
                          .interchangeable(pair.column().type(), context.types().of(pair.value())));
          return new Lookup(equalities, reference.child(), Item.definitions(alike));
        }
      }
    }
    return null;
  }

  /** The lookup of the very row that another scan of the same table has; null if none. */
  public static @Nullable Lookup ofSameRow(
      Scan again, List<Scan> others, List<Expr> conjuncts, Context context) {
    for (Scan first : others) {
      if (first == again
          || !first.label().equals(again.label())
          || first.table().kind() != Table.Kind.STORED
          || first.output().size() != again.output().size()) {
        continue;
      }
      List<Item> all = Item.zip(again.output(), first.output());
      for (Columns key : again.uniqueKeys()) {
        List<Item> pairs = Lists.filter(all, pair -> key.contains(pair.column()));
        List<Expr> equalities = equalities(pairs, conjuncts);
        if (equalities != null
            && Lists.all(key, column -> context.types().comparesLike(column, column))) {
          List<Column> referring = Lists.map(pairs, pair -> (Column) pair.value());
          return new Lookup(equalities, referring, Item.definitions(all));
        }
      }
    }
    return null;
  }

  /**
   * If a key of a scan equals the same key of another scan among some tables, both have one row.
   *
   * @return for each column of the first scan, the other's; null if that is not so
   */
  public static @Nullable Map<Column, Expr> sameRow(
      Scan again, Column key, Expr value, List<Rel> tables, Context context) {
    List<Scan> others = Lists.map(Lists.filter(tables, Scan.class::isInstance), Scan.class::cast);
    Lookup lookup = ofSameRow(again, others, List.of(Exprs.equal(key, value)), context);
    return lookup == null ? null : lookup.known;
  }

  private static @Nullable List<Expr> equalities(List<Item> pairs, List<Expr> conjuncts) {
    List<Expr> found = new ArrayList<>();
    for (Item pair : pairs) {
      List<Expr> matches =
          Lists.filter(
              conjuncts, each -> pair.value().equals(Proofs.equatedWith(pair.column(), each)));
      if (matches.isEmpty()) {
        return null;
      }
      found.addAll(matches);
    }
    return found;
  }

  /** The tables with this join's conditions replaced by what they ask of the referring columns. */
  public Tables unjoined(Tables tables, List<Scan> owners, Context context) {
    List<Expr> present =
        Proofs.notNull(referring, Region.build(List.copyOf(owners), List.of()), context);
    return tables
        .withConjuncts(Lists.filter(tables.conjuncts(), each -> !equalities.contains(each)))
        .and(present);
  }
}
