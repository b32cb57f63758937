package dev.unknot.rule.custom;

import dev.unknot.api.Expression;
import dev.unknot.api.PlanNode;
import dev.unknot.dialect.Engine;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.bind.Fragments;
import dev.unknot.sql.Declined;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of one rule: the views that it is given, which stop working when it is over. */
final class Visit {
  private final Context context;
  private final Fragments fragments;
  private volatile boolean over;
  private volatile @Nullable SQLException unreadable;

  Visit(Context context, Fragments fragments) {
    this.context = context;
    this.fragments = fragments;
  }

  /** Waits for a read of the catalogue, since that uses the caller's connection. */
  synchronized void end() {
    over = true;
  }

  /** The failure of a read of the catalogue, which is not the rule's to handle. */
  @Nullable SQLException unreadable() {
    return unreadable;
  }

  Context context() {
    checkOpen();
    return context;
  }

  PlanNode view(Rel rel) {
    checkOpen();
    return new NodeView(rel, this);
  }

  Expression view(Expr expr) {
    checkOpen();
    return new ExpressionView(expr, this);
  }

  List<PlanNode> nodes(Collection<Rel> rels) {
    return Collections.unmodifiableList(Lists.map(rels, this::view));
  }

  List<Expression> expressions(Collection<? extends Expr> exprs) {
    return Collections.unmodifiableList(Lists.map(exprs, expr -> view(expr)));
  }

  Rel rel(@Nullable PlanNode node) {
    if (node instanceof NodeView view && view.visit() == this && !over) {
      return view.rel();
    }
    throw new IllegalArgumentException("The node does not come from this call of the rule.");
  }

  Expr expr(@Nullable Expression expression) {
    if (expression instanceof ExpressionView view && view.visit() == this && !over) {
      return view.expr();
    }
    throw new IllegalArgumentException("The expression does not come from this call of the rule.");
  }

  Expr expression(String sql, List<Expr> operands) {
    return bind(sql, () -> fragments.expression(sql, operands));
  }

  Scan table(String name) {
    return bind(name, () -> fragments.table(name));
  }

  private synchronized <T> T bind(String text, Engine.Work<T> work) {
    checkOpen();
    try {
      return work.run();
    } catch (Declined declined) {
      throw new IllegalArgumentException("Cannot use " + text + ": " + declined.getMessage());
    } catch (SQLException failure) {
      unreadable = failure;
      throw new IllegalStateException("The catalogue could not be read.", failure);
    }
  }

  private void checkOpen() {
    if (over) {
      throw new IllegalStateException("A plan is valid only during the call of the rule.");
    }
  }
}
