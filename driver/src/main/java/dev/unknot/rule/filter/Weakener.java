package dev.unknot.rule.filter;

import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a condition that can be evaluated elsewhere, which is true whenever the condition is.
 * One pass decides for each node and a second builds, so both take linear time. See SPARK-27105.
 */
final class Weakener {
  private final Leaves translation;

  /** Moves single tests. */
  interface Leaves {
    /**
     * A condition in the new place that is true whenever the leaf has this truth value, or null.
     */
    @Nullable Expr translate(Expr leaf, boolean truth);
  }

  /** The outcome for one node: a leaf's translation, or the children that contribute. */
  private record Decision(@Nullable Expr leaf, boolean conjunction, List<Decision> children) {}

  private Weakener(Leaves translation) {
    this.translation = translation;
  }

  /** Null if no part can be moved. */
  static @Nullable Expr weaken(Expr condition, Leaves translation) {
    Decision decision = new Weakener(translation).decide(condition, true);
    return decision == null ? null : build(decision);
  }

  private @Nullable Decision decide(Expr condition, boolean positive) {
    if (Exprs.is(condition, Kind.NOT)) {
      return decide(condition.operands().get(0), !positive);
    } else if (!Exprs.is(condition, Kind.AND) && !Exprs.is(condition, Kind.OR)) {
      Expr leaf = translation.translate(condition, positive);
      return leaf == null ? null : new Decision(leaf, false, List.of());
    }
    boolean conjunction = Exprs.is(condition, Kind.AND) == positive;
    List<Decision> children = new ArrayList<>();
    for (Expr operand : condition.operands()) {
      Decision child = decide(operand, positive);
      if (child != null) {
        children.add(child);
      } else if (!conjunction) {
        return null;
      }
    }
    return children.isEmpty() ? null : new Decision(null, conjunction, children);
  }

  private static Expr build(Decision decision) {
    if (decision.leaf != null) {
      return decision.leaf;
    }
    List<Expr> terms = Lists.map(decision.children, Weakener::build);
    return decision.conjunction ? Exprs.and(terms) : Exprs.or(terms);
  }
}
