package dev.unknot.rule.custom;

import dev.unknot.api.Expression;
import dev.unknot.api.PlanNode;
import dev.unknot.catalog.Name;
import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Dialect;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A node as custom rules see it. */
record NodeView(Rel rel, Visit visit) implements PlanNode {
  private static final Map<Class<? extends Rel>, Kind> KINDS =
      Map.of(
          Scan.class, Kind.SCAN,
          Filter.class, Kind.FILTER,
          Project.class, Kind.PROJECT,
          Aggregate.class, Kind.AGGREGATE,
          Window.class, Kind.WINDOW,
          Order.class, Kind.ORDER,
          SetOp.class, Kind.SET_OPERATION);

  @Override
  public Kind kind() {
    if (rel instanceof Join join) {
      return switch (join.kind()) {
        case INNER, PINNED -> Kind.INNER_JOIN;
        case LEFT -> Kind.LEFT_JOIN;
        case FULL -> Kind.FULL_JOIN;
      };
    }
    return KINDS.getOrDefault(rel.getClass(), Kind.OTHER);
  }

  @Override
  public List<PlanNode> inputs() {
    return visit.nodes(rel.inputs());
  }

  @Override
  public List<Expression> columns() {
    return visit.expressions(rel.output());
  }

  @Override
  public Optional<Expression> column(String name) {
    List<Column> named = Lists.filter(rel.output(), column -> column.name().equalsIgnoreCase(name));
    return named.size() == 1 ? Optional.of(visit.view(named.get(0))) : Optional.empty();
  }

  @Override
  public List<Expression> expressions() {
    return visit.expressions(rel.expressions());
  }

  @Override
  public Optional<String> table() {
    return rel instanceof Scan scan
        ? Optional.of(String.join(".", Lists.map(scan.source().name().parts(), Name::value)))
        : Optional.empty();
  }

  @Override
  public boolean matchesAtMostOneRow() {
    return rel instanceof Join join && visit.context().keys().matchesAtMostOne(join);
  }

  @Override
  public PlanNode filter(Expression condition) {
    return visit.view(Filter.of(rel, visit.expr(condition)));
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    List<Rel> others = Lists.map(inputs, visit::rel);
    checkCount(others.size(), rel.inputs().size(), "inputs");
    return others.equals(rel.inputs())
        ? this
        : visit.view(rel.with(others, rel.expressions(), rel.defined()));
  }

  @Override
  public PlanNode withExpressions(List<Expression> expressions) {
    List<Expr> others = Lists.map(expressions, visit::expr);
    if (!(rel instanceof Filter || rel instanceof Join)) {
      checkCount(others.size(), rel.expressions().size(), "expressions");
    }
    return others.equals(rel.expressions())
        ? this
        : visit.view(rel.with(rel.inputs(), others, rel.defined()));
  }

  private void checkCount(int given, int needed, String what) {
    if (given != needed) {
      throw new IllegalArgumentException(
          "This " + kind() + " takes " + needed + " " + what + ", not " + given + ".");
    }
  }

  @Override
  public PlanNode withTable(String name) {
    if (!(rel instanceof Scan scan)) {
      throw new IllegalArgumentException("Only a SCAN has a table, and this is " + kind() + ".");
    }
    Scan other = visit.table(name);
    if (other.table().identity().equals(scan.table().identity())) {
      return this;
    }
    Dialect dialect = visit.context().dialect();
    List<Item> items = new ArrayList<>();
    for (Column column : rel.output()) {
      for (Column candidate : other.output()) {
        if (dialect.columnKey(column.name()).equals(dialect.columnKey(candidate.name()))
            && areAlike(column.type(), candidate.type())) {
          items.add(new Item(column, candidate));
        }
      }
    }
    return visit.view(new Project(other, items));
  }

  /** Later rules reason from the old column's type, so only the length of a text may differ. */
  private static boolean areAlike(SqlType first, SqlType second) {
    return first.equals(second)
        || (first.family() == SqlType.Family.TEXT
            && second.family() == SqlType.Family.TEXT
            && first.collation().equals(second.collation()));
  }

  @Override
  public String toString() {
    return rel.toString();
  }
}
