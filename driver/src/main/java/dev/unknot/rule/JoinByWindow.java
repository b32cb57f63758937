package dev.unknot.rule;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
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
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A hash join for databases that have only nested loops, where each left row has at most one match.
 *
 * <pre>
 * L left join R on l = r
 *   =&gt;  the rows of L in: (L union all R) with MAX(R's columns) OVER (PARTITION BY the key)
 * </pre>
 */
public final class JoinByWindow {
  public static final String NAME = "join-by-window";
  public static final Rule RULE = new PlanRule(List.of(NAME), Trigger.NESTING, JoinByWindow::apply);

  /** The levels of derived tables that it adds. */
  public static final int LEVELS = 2;

  private JoinByWindow() {}

  private static Plan apply(Plan plan, Pass pass) {
    return isNeeded(pass)
        ? plan.map(root -> within(root, false, pass), body -> within(body, true, pass))
        : plan;
  }

  /** No filter passes a window, so in a derived table a value that can fail would see more rows. */
  private static Rel within(Rel rel, boolean derived, Pass pass) {
    if (derived && Lists.any(rel.expressions(), pass.context().failures()::canFail)) {
      return rel;
    }
    boolean below = derived || rel instanceof Fence || rel instanceof SetOp || rel instanceof Join;
    return better(rel.mapChildren(child -> within(child, below, pass)), pass);
  }

  private static boolean isNeeded(Pass pass) {
    return !pass.context().has(Strategy.INDEXES_DERIVED_TABLES) && pass.allows(NAME);
  }

  private static Rel better(Rel rel, Pass pass) {
    Rel emulated = rel instanceof Join join ? emulate(join, pass.context()) : null;
    if (emulated == null) {
      return rel;
    }
    Pass record = pass.fork();
    record.applied(NAME);
    Offer<Rel> offer =
        new Offer<>(
            "by-window", Stance.CAUTIOUS, emulated, new Work.Joining(emulated, LEVELS), record);
    return Objects.requireNonNullElse(
        pass.choose("hash join", new Work.Joining(rel, 0), () -> List.of(offer)), rel);
  }

  /** Null if the database needs none, or the join has no such form. */
  public static @Nullable Rel emulate(Join join, Context context) {
    Rel right = join.right();
    if (context.has(Strategy.INDEXES_DERIVED_TABLES)
        || join.kind() == Join.Kind.FULL
        || !join.free().isEmpty()
        || join.isDependent()
        || Rels.hasSubquery(join)
        || context.failures().canFail(join)
        || !Lists.all(
            right.output(),
            column ->
                column.type().family() != SqlType.Family.UNKNOWN || column.origin() == null)) {
      return null;
    }
    List<Expr> leftKeys = new ArrayList<>();
    List<Expr> rightKeys = new ArrayList<>();
    List<Expr> matching = new ArrayList<>();
    List<Expr> rightFilters = new ArrayList<>();
    List<Expr> rest = new ArrayList<>();
    for (Expr condition : join.expressions()) {
      int side = keySide(condition, join, context.types());
      if (side >= 0) {
        leftKeys.add(condition.operands().get(side));
        rightKeys.add(condition.operands().get(1 - side));
        matching.add(condition);
        boolean nullable =
            !Nulls.neverNull(rightKeys.get(rightKeys.size() - 1), context.nulls().neverNull(right));
        rightFilters.addAll(
            Exprs.isEquality(condition) && nullable
                ? List.of(Exprs.isNotNull(condition.operands().get(1 - side)))
                : List.of());
      } else {
        (right.columns().covers(condition.free()) ? rightFilters : rest).add(condition);
      }
    }
    Rel filtered = Filter.of(right, rightFilters);
    if (matching.isEmpty() || !context.keys().atMostOneRow(Filter.of(filtered, matching))) {
      return null;
    }
    return build(join, filtered, leftKeys, rightKeys, rest, context);
  }

  /** Which operand of an equality between the sides is the left's; -1 if it is no such thing. */
  private static int keySide(Expr condition, Join join, Types types) {
    for (int side = 0; side < 2 && Exprs.equates(condition); side++) {
      Expr first = condition.operands().get(side);
      Expr second = condition.operands().get(1 - side);
      boolean integers =
          types.of(first).family() == SqlType.Family.INTEGER
              && types.of(second).family() == SqlType.Family.INTEGER;
      if (!first.free().isEmpty()
          && !second.free().isEmpty()
          && join.left().columns().covers(first.free())
          && join.right().columns().covers(second.free())
          && (integers || types.interchangeable(types.of(first), types.of(second)))) {
        return side;
      }
    }
    return -1;
  }

  private static Rel build(
      Join join,
      Rel right,
      List<Expr> leftKeys,
      List<Expr> rightKeys,
      List<Expr> rest,
      Context context) {
    List<Column> own = join.left().output();
    List<Expr> leftRow = new ArrayList<>(List.of(Literal.ZERO));
    List<Expr> rightRow = new ArrayList<>(List.of(Literal.ONE));
    leftRow.addAll(
        Lists.concat(
            leftKeys, Lists.concat(own, Collections.nCopies(right.output().size(), Literal.NULL))));
    rightRow.addAll(
        Lists.concat(
            rightKeys,
            Lists.concat(Collections.nCopies(own.size(), Literal.NULL), right.output())));
    Column side = context.item("side", Literal.ONE).column();
    List<Column> keys = Lists.map(leftKeys, key -> context.item(key).column());
    List<Column> mine = Lists.map(own, context::twin);
    List<Column> theirs = Lists.map(right.output(), context::twin);
    Rel union =
        new SetOp(
            SetOp.UNION_ALL,
            List.of(
                new Project(join.left(), Lists.map(leftRow, context::item)),
                new Project(right, Lists.map(rightRow, context::item))),
            Lists.concat(Lists.concat(List.of(side), keys), Lists.concat(mine, theirs)));
    Function<Column, Item> spread =
        column ->
            new Item(
                context.twin(column),
                new Call(
                    Op.over(keys.size(), List.of()),
                    Lists.concat(List.of(context.call("MAX", column)), keys)));
    Item matched = spread.apply(side);
    List<Item> found = Lists.map(theirs, spread);
    List<Item> items = Item.zip(join.output(), Lists.concat(mine, Item.columns(found)));
    List<Expr> others = Exprs.substitute(rest, Item.definitions(items));
    List<Expr> kept = new ArrayList<>(List.of(Exprs.equal(side, Literal.ZERO)));
    if (join.isInner()) {
      kept.addAll(Lists.concat(List.of(Exprs.equal(matched.column(), Literal.ONE)), others));
    } else if (!others.isEmpty()) {
      items =
          Lists.map(
              items,
              item ->
                  right.columns().contains(item.column())
                      ? new Item(item.column(), Exprs.when(Exprs.and(others), item.value()))
                      : item);
    }
    return new Project(
        Filter.of(new Window(union, Lists.concat(found, List.of(matched))), kept), items);
  }
}
