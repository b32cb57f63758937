package dev.unknot.rule.unnest;

import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.rule.Pass;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.List;

/**
 * Evaluates a correlated plan for all bindings of its outer columns at once, by pushing their
 * duplicate-free domain down until nothing is correlated. After Neumann and Kemper, "Unnesting
 * Arbitrary Queries" (2015), and top-down as in Neumann's "Improving Unnesting of Complex Queries"
 * (2025): a nested subquery is left correlated with the domain, and is unnested afterwards.
 */
final class DomainPush {
  private final Pass pass;
  private final Context context;
  private final Domain domain;
  private final List<Column> outer;
  private final Columns outerSet;

  /**
   * A plan's rows for every binding.
   *
   * @param keys the columns that tell which binding a row belongs to
   * @param strict the outer columns whose NULL gives no rows
   */
  record Pushed(Rel rel, List<Column> keys, Columns strict) {}

  DomainPush(Domain domain, Pass pass) {
    this.pass = pass;
    this.context = pass.context();
    this.domain = domain;
    this.outer = domain.outer();
    this.outerSet = Columns.of(outer);
  }

  Pushed push(Rel rel) {
    if (outer.isEmpty()) {
      return new Pushed(rel, List.of(), Columns.NONE);
    }
    Region region = Region.of(rel);
    if (!isCorrelated(rel) || !region.leaves().equals(List.of(rel))) {
      return region(rel, region);
    } else if (rel instanceof Join join) {
      return join(join);
    } else if (rel instanceof SetOp setOp) {
      return setOperation(setOp);
    } else if (rel instanceof Fence && context.types().hasHiddenDigits(rel.input())) {
      return rounding(rel.input());
    }
    Pushed input = push(rel.input());
    List<Expr> expressions = bind(rel.expressions(), input.keys);
    if (rel instanceof Aggregate aggregate) {
      return aggregate(aggregate, expressions, input);
    } else if (rel instanceof Order order) {
      return cut(order, expressions, input);
    } else if (rel instanceof Window) {
      expressions = Lists.map(expressions, over -> partitioned(over, input.keys));
    } else if (rel instanceof Project) {
      Rel project =
          new Project(
              input.rel,
              Lists.concat(Item.zip(rel.output(), expressions), Item.passing(input.keys)));
      return new Pushed(project, input.keys, input.strict);
    }
    return new Pushed(
        rel.with(List.of(input.rel), expressions, rel.defined()), input.keys, input.strict);
  }

  /**
   * A derived table that rounds its quotients must go on doing so, and only after its own block.
   */
  private Pushed rounding(Rel block) {
    Rel below = block;
    boolean computes = false;
    for (; below instanceof Project || below instanceof Filter; below = below.input()) {
      computes |= !Lists.all(below.expressions(), value -> value instanceof Column);
    }
    if (!(below instanceof Aggregate aggregate)
        || context.types().hasHiddenDigits(below.input())
        || (aggregate.isUngrouped() && computes && context.types().hasHiddenDigits(below))) {
      throw new Declined("a correlated derived table rounds its quotients");
    }
    Pushed pushed = push(block);

    return new Pushed(new Fence(pushed.rel, Fence.Reason.STORED), pushed.keys, pushed.strict);
  }

  private boolean isCorrelated(Rel rel) {
    return rel.free().intersects(outerSet);
  }

  private List<Expr> bind(List<Expr> expressions, List<? extends Expr> keys) {
    return Exprs.substitute(expressions, Item.definitions(Item.zip(outer, keys)));
  }

  private Pushed region(Rel rel, Region region) {
    List<Rel> leaves = new ArrayList<>();
    List<Expr> conjuncts = new ArrayList<>(region.conjuncts());
    Columns strict = Nulls.rejected(conjuncts).within(outerSet);
    List<? extends Expr> keys = null;
    for (Rel leaf : region.leaves()) {
      Pushed pushed = isCorrelated(leaf) ? push(leaf) : null;
      leaves.add(pushed == null ? leaf : pushed.rel);
      if (pushed != null) {
        strict = strict.plus(pushed.strict);
        conjuncts.addAll(keys == null ? List.of() : sameBinding(keys, pushed.keys, strict));
        keys = keys == null ? pushed.keys : keys;
      }
    }
    if (keys == null) {
      keys = domain.substitutes(region, conjuncts);
    }
    if (keys == null) {
      Rel values = domain.plan();
      leaves.add(0, values);
      keys = values.output();
    }
    List<Item> carried = Lists.map(keys, context::item);
    List<Item> items = Item.zip(rel.output(), bind(region.resolve(rel.output()), keys));
    return new Pushed(
        new Project(Region.build(leaves, bind(conjuncts, keys)), Lists.concat(items, carried)),
        Item.columns(carried),
        strict);
  }

  /** Plain equality wherever a NULL binding cannot occur or has no rows anyway. */
  List<Expr> sameBinding(List<? extends Expr> left, List<Column> right, Columns strict) {
    List<Expr> conditions = new ArrayList<>();
    for (int i = 0; i < outer.size(); i++) {
      boolean plain = strict.contains(outer.get(i)) || domain.isNeverNull(i);
      conditions.add(new Call(plain ? Op.EQUALS : Op.SAME_KEY, left.get(i), right.get(i)));
    }
    return conditions;
  }

  private Pushed join(Join join) {
    Pushed left = push(join.left());
    boolean full = join.kind() == Join.Kind.FULL;
    List<Expr> conditions = bind(join.expressions(), left.keys);
    if (!full && (join.isDependent() || !isCorrelated(join.right()))) {
      Rel right = Rels.substitute(join.right(), Item.definitions(Item.zip(outer, left.keys)));
      return new Pushed(join.with(left.rel, right, conditions), left.keys, left.strict);
    }
    Pushed right = push(join.right());
    Rel joined =
        join.with(
            left.rel,
            right.rel,
            Lists.concat(
                sameBinding(left.keys, right.keys, left.strict.plus(right.strict)), conditions));
    if (!full) {
      return new Pushed(joined, left.keys, left.strict);
    }
    List<Item> keys = new ArrayList<>();
    for (int i = 0; i < outer.size(); i++) {
      if (!context.types().interchangeable(left.keys.get(i).type(), right.keys.get(i).type())
          || context.has(Meaning.AFFINITY)) {
        throw new Declined("a correlated full join would change the type of an outer value");
      }
      keys.add(
          new Item(
              context.twin(left.keys.get(i)),
              context.call("COALESCE", left.keys.get(i), right.keys.get(i))));
    }
    return new Pushed(
        Project.extending(joined, keys), Item.columns(keys), left.strict.within(right.strict));
  }

  private Pushed setOperation(SetOp setOp) {
    List<Rel> branches = new ArrayList<>();
    Columns strict = outerSet;
    for (Rel branch : setOp.inputs()) {
      Pushed pushed = push(branch);
      branches.add(Project.narrowing(pushed.rel, Lists.concat(branch.output(), pushed.keys)));
      strict = strict.within(pushed.strict);
    }
    List<Column> keys =
        Lists.map(outer, column -> context.column(column.name(), column.type(), null));
    return new Pushed(
        new SetOp(setOp.operator(), branches, Lists.concat(setOp.output(), keys)), keys, strict);
  }

  private Pushed aggregate(Aggregate aggregate, List<Expr> expressions, Pushed input) {
    Aggregate bound =
        (Aggregate) aggregate.with(List.of(input.rel), expressions, aggregate.output());
    if (aggregate.hasGroupingSets()) {
      Rel values = domain.plan();
      return GroupingSets.perBinding(
          bound, values, sameBinding(values.output(), input.keys, input.strict), context);
    }
    List<Item> keys = Lists.map(input.keys, context::item);
    if (!aggregate.isUngrouped()) {
      return new Pushed(
          new Aggregate(input.rel, Lists.concat(keys, bound.keys()), bound.calls()),
          Item.columns(keys),
          input.strict);
    }
    // An empty input still owes its row, so every binding is joined to its group, if it has one.
    List<Item> calls =
        Lists.map(bound.calls(), call -> new Item(context.twin(call.column()), call.value()));
    Rel values = domain.plan();
    Rel joined =
        new Join(
            Join.Kind.LEFT,
            values,
            new Aggregate(input.rel, keys, calls),
            sameBinding(values.output(), Item.columns(keys), input.strict));
    List<Item> items =
        Item.zip(aggregate.output(), Lists.map(calls, call -> orEmptyValue(call, context)));
    return new Pushed(
        new Project(joined, Lists.concat(items, Item.passing(values.output()))),
        values.output(),
        Columns.NONE);
  }

  /** An aggregate's column after an outer join, with its value for no rows where none matched. */
  static Expr orEmptyValue(Item call, Context context) {
    Op function = Exprs.function(call.value()).op();
    if (function.promises(Promise.ZERO_ON_EMPTY)) {
      boolean counts = Types.isExactNumber(call.column().type());
      return context.call(
          "COALESCE",
          call.column(),
          counts ? Literal.ZERO : new Literal("0.0", ConstantKind.DECIMAL));
    } else if (!function.promises(Promise.NULL_ON_EMPTY)) {
      throw new Declined("an aggregate's value for no rows is not known");
    }
    return call.column();
  }

  private static Expr partitioned(Expr over, List<Column> keys) {
    List<Expr> operands = new ArrayList<>(over.operands());
    operands.addAll(1, keys);
    return new Call(((Call) over).op().partitionedAlsoBy(keys.size()), operands);
  }

  private Pushed cut(Order order, List<Expr> sortKeys, Pushed input) {
    return order.dropsRows()
        ? new Pushed(
            RowNumbers.cut(order, sortKeys, input.rel, input.keys, pass), input.keys, input.strict)
        : input;
  }
}
