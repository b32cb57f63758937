package dev.unknot.rule.filter;

import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.rule.defuse.Defuser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Restates conditions over other columns, which hold the same values or equal ones. */
final class Translation {
  /** Without an absolute bound, a condition could double at each derived table that it passes. */
  private static final int MAX_GROWTH = 500;

  private final Context context;
  private final Columns target;
  private final Map<Expr, Expr> same = new HashMap<>();
  private final Map<Expr, Expr> equal = new HashMap<>();
  private boolean usedEquality;

  /** The results may read only the target's columns. */
  Translation(Context context, Columns target) {
    this.context = context;
    this.target = target;
  }

  /** Notes that a value is always the very same as one in the target. */
  void same(Expr value, Expr inTarget) {
    same.putIfAbsent(value, inTarget);
  }

  /** Notes that a value always compares as equal to one in the target. */
  void equal(Expr value, Expr inTarget) {
    Types types = context.types();
    if (types.comparesLike(types.of(value), types.of(inTarget))
        && !same.containsKey(value)
        && !types.hasHiddenDigits(value)) {
      equal.putIfAbsent(value, inTarget);
    }
  }

  /** Follows chains of equalities among the facts to values that the target has. */
  void follow(Collection<Expr> facts) {
    Map<Expr, List<Expr>> neighbours = new HashMap<>();
    Deque<Expr> open = new ArrayDeque<>();
    for (Expr fact : facts) {
      for (int side = 0; side < 2 && Exprs.equates(fact); side++) {
        Expr from = fact.operands().get(side);
        Expr to = fact.operands().get(1 - side);
        if (!from.free().isEmpty() && !to.free().isEmpty()) {
          neighbours.computeIfAbsent(from, unseen -> new ArrayList<>()).add(to);
          open.addAll(same.containsKey(from) ? List.of(from) : List.of());
        }
      }
    }
    while (!open.isEmpty()) {
      Expr from = open.remove();
      Expr inTarget = Objects.requireNonNull(same.getOrDefault(from, equal.get(from)));
      for (Expr to : neighbours.getOrDefault(from, List.of())) {
        if (!equal.containsKey(to)) {
          equal(to, inTarget);
          open.addAll(equal.containsKey(to) ? List.of(to) : List.of());
        }
      }
    }
  }

  /** Whether the last condition crossed an equality. */
  boolean usedEquality() {
    return usedEquality;
  }

  /** As much of a condition as can be tested on the target's rows, without ever failing. */
  @Nullable Expr condition(Expr condition) {
    usedEquality = false;
    return condition.free().isEmpty() || context.types().isMisreadInLists(condition)
        ? null
        : Weakener.weaken(condition, this::leaf);
  }

  private @Nullable Expr leaf(Expr leaf, boolean positive) {
    if (leaf.hasSubquery() && Lists.any(Exprs.subqueries(List.of(leaf)), Subquery::isCorrelated)) {
      return null;
    }
    Expr moved = value(leaf, false);
    if (moved == null
        || moved.size() > Math.min(leaf.size() * 4 + 200, leaf.size() + MAX_GROWTH)
        || (moved.hasSubquery() && !leaf.hasSubquery())
        || isTrivial(moved)) {
      return null;
    }
    Expr widened = context.failures().canFail(moved) ? Defuser.widened(moved, context) : moved;
    if (widened == null) {
      return RangeGuard.around(positive ? moved : Exprs.not(moved), context);
    }
    return positive ? widened : Exprs.not(widened);
  }

  /** A join's own equality turns into a comparison of a column with itself. */
  private static boolean isTrivial(Expr condition) {
    return Exprs.equates(condition)
        && condition.operands().get(0).equals(condition.operands().get(1));
  }

  private @Nullable Expr value(Expr value, boolean onlyCompared) {
    if (value.free().isEmpty()) {
      return value;
    }
    context.budget().spend(1);
    Expr found = same.get(value);
    Expr alike = found == null ? equal.get(value) : null;
    Types types = context.types();
    if (alike != null
        && (onlyCompared || types.interchangeable(types.of(value), types.of(alike)))) {
      usedEquality = true;
      found = alike;
    }
    if (found != null || value instanceof Column) {
      return found != null && target.covers(found.free()) ? found : null;
    }
    List<Expr> operands = value.operands();
    boolean compares =
        value instanceof Subquery subquery
            ? operands.size() == 1
                && types.comparesLike(operands.get(0), subquery.plan().output().get(0))
            : Types.isComparison(value)
                && Lists.all(
                    operands,
                    operand ->
                        operand.equals(Literal.NULL)
                            || types.comparesLike(typed(operands), operand));
    List<Expr> mapped = new ArrayList<>(operands.size());
    for (Expr operand : operands) {
      Expr moved = value(operand, compares);
      if (moved == null) {
        return null;
      }
      mapped.add(moved);
    }
    Iterator<Expr> next = mapped.iterator();
    return Exprs.mapOperands(value, operand -> next.next());
  }

  private static Expr typed(List<Expr> operands) {
    return operands.get(0).free().isEmpty() ? operands.get(operands.size() - 1) : operands.get(0);
  }
}
