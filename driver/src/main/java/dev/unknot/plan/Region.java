package dev.unknot.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A tree of inner joins, filters and projections, flattened: the product of its leaves, filtered by
 * its conjuncts.
 *
 * @param values the columns that its projections define, in terms of the leaves
 */
public record Region(List<Rel> leaves, List<Expr> conjuncts, Map<Column, Expr> values) {
  /** A projection is not inlined if one of its expressions would grow beyond this. */
  private static final int MAX_INLINED_SIZE = 2_000;

  public static Region of(Rel rel) {
    Region region = rel.region;
    if (region == null) {
      region = new Region(new ArrayList<>(), new ArrayList<>(), new HashMap<>());
      region.add(rel);
      rel.region = region;
    }
    return region;
  }

  private void add(Rel rel) {
    if (rel instanceof Filter
        || (rel instanceof Join join && join.kind() == Join.Kind.INNER && !join.isDependent())) {
      rel.inputs().forEach(this::add);
      conjuncts.addAll(Exprs.conjuncts(resolve(rel.expressions())));
    } else if (rel instanceof Project project && !Rels.hasSubquery(rel)) {
      int leafCount = leaves.size();
      int conjunctCount = conjuncts.size();
      add(rel.input());
      List<Expr> resolved = resolve(rel.expressions());
      if (Lists.all(resolved, value -> value.size() <= MAX_INLINED_SIZE)) {
        values.putAll(Item.definitions(Item.zip(project.defined(), resolved)));
      } else {
        leaves.subList(leafCount, leaves.size()).clear();
        conjuncts.subList(conjunctCount, conjuncts.size()).clear();
        rel.output().forEach(values::remove);
        leaves.add(rel);
      }
    } else if (!(rel instanceof OneRow)) {
      leaves.add(rel);
    }
  }

  /** An expression over the original tree's output, in terms of the leaves. */
  public Expr resolve(Expr expression) {
    return Exprs.substitute(expression, values);
  }

  public List<Expr> resolve(List<? extends Expr> expressions) {
    return Lists.map(expressions, this::resolve);
  }

  /** The columns of all leaves. */
  public Columns columns() {
    List<Column> columns = new ArrayList<>();
    leaves.forEach(leaf -> columns.addAll(leaf.output()));
    return Columns.of(columns);
  }

  /** The items that give columns of the original tree again. */
  public List<Item> restoring(List<Column> columns) {
    return Item.zip(columns, resolve(columns));
  }

  public static Rel build(List<Rel> leaves, List<? extends Expr> conjuncts) {
    Rel product = OneRow.INSTANCE;
    for (Rel leaf : leaves) {
      product = Join.cross(product, leaf);
    }
    return Filter.of(product, conjuncts);
  }
}
