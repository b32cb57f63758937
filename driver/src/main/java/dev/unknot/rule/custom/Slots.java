package dev.unknot.rule.custom;

import dev.unknot.api.QueryPlan;
import dev.unknot.api.Slot;
import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Signature;
import dev.unknot.plan.bind.Fragments;
import dev.unknot.rule.Pass;
import dev.unknot.sql.Declined;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs the custom rules that want to see one statement. Each failure is a {@link RuleFailure}. */
public final class Slots {
  private static final int MAX_ROUNDS = 16;

  private final List<CustomRule> rules;
  private final Context context;
  private final Catalog catalog;
  private final List<String> appliedFirst = new ArrayList<>();
  private @Nullable Fragments fragments;
  private volatile boolean detached;

  /** Carries a failure of the catalogue out of planning. */
  public static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final SQLException failure;

    Unreadable(SQLException failure) {
      super(failure);
      this.failure = failure;
    }

    public SQLException failure() {
      return failure;
    }
  }

  public Slots(CustomRules rules, String sql, Context context, Catalog catalog) {
    this.rules = rules.forStatement(sql);
    this.context = context;
    this.catalog = catalog;
  }

  public boolean isEmpty() {
    return rules.isEmpty();
  }

  /** The custom ones among some rules' names. */
  public List<String> among(List<String> names) {
    return Lists.filter(names, name -> Lists.any(rules, rule -> rule.name().equals(name)));
  }

  /** Why what the rules have added may not be rewritten further; null if it may be. */
  public @Nullable String hazard() {
    return fragments == null ? null : fragments.hazard();
  }

  /** Keeps later calls from the catalogue: the connection may be busy by then, or closed. */
  public void detach() {
    detached = true;
  }

  /**
   * Runs the two slots whose result all forms start from.
   *
   * @param movable whether the statement's conditions may be moved
   */
  public Plan first(Plan bound, boolean movable) {
    Plan plan = run(Slot.BOUND, bound, appliedFirst::add);
    if (!Lists.any(rules, rule -> rule.slot() == Slot.EARLY)) {
      return plan;
    }
    Plan normal = movable && hazard() == null ? JoinConditions.gather(plan, context) : plan;
    Plan changed = run(Slot.EARLY, normal, appliedFirst::add);
    // Merely being observed must not change what is sent.
    return changed == normal ? plan : changed;
  }

  /** The rules that changed the plan in {@link #first}. */
  public List<String> appliedFirst() {
    return appliedFirst;
  }

  /** Runs the built-in step, and again after each round in which a custom rule changes the plan. */
  public Plan fixedPoint(Plan start, UnaryOperator<Plan> builtIn, Pass pass) {
    Plan plan = builtIn.apply(start);
    for (int round = 1; ; round++) {
      List<String> active = new ArrayList<>();
      Plan changed = run(Slot.FIXED_POINT, plan, active::add);
      if (active.isEmpty()) {
        return plan;
      }
      active.forEach(pass::applied);
      Plan next = builtIn.apply(changed);
      // A rule may keep adding a condition that is then pruned as redundant.
      if (next != changed && signatures(next).equals(signatures(plan))) {
        return plan;
      } else if (round == MAX_ROUNDS) {
        throw new RuleFailure(
            active, "still changed the plan after " + MAX_ROUNDS + " rounds", null);
      }
      plan = next;
    }
  }

  public Plan late(Plan plan, Pass pass) {
    return run(Slot.LATE, plan, pass::applied);
  }

  private static List<String> signatures(Plan plan) {
    return Lists.map(plan.trees(), Signature::of);
  }

  private Plan run(Slot slot, Plan start, Consumer<String> applied) {
    Plan plan = start;
    for (CustomRule rule : rules) {
      Plan changed = rule.slot() == slot ? call(rule, plan) : plan;
      if (!changed.equals(plan)) {
        Validity.check(rule.name(), plan, changed);
        applied.accept(rule.name());
        plan = changed;
      }
    }
    return plan;
  }

  private Plan call(CustomRule rule, Plan plan) {
    if (fragments == null) {
      fragments = new Fragments(context, new AttachedCatalog());
    }
    Visit visit = new Visit(context, fragments);
    QueryPlan result;
    try {
      result = rule.apply(new PlanView(plan, visit));
    } catch (RuleFailure failure) {
      end(visit);
      // Only now, as an interrupt during a read of the catalogue could close the database's files.
      rule.interruptOverdue();
      throw failure;
    }
    end(visit);
    if (result instanceof PlanView view && view.visit() == visit) {
      return view.plan();
    }
    throw new RuleFailure(
        rule.name(), result == null ? "returned null" : "returned a plan from another call");
  }

  private void end(Visit visit) {
    visit.end();
    SQLException failure = visit.unreadable();
    if (failure != null) {
      throw detached ? new Declined("a custom rule needs the catalogue") : new Unreadable(failure);
    }
  }

  private final class AttachedCatalog implements Catalog {
    @Override
    public Optional<Table> table(QualifiedName name) throws SQLException {
      return attached().table(name);
    }

    @Override
    public Routine routine(QualifiedName name) throws SQLException {
      return attached().routine(name);
    }

    private Catalog attached() throws SQLException {
      if (detached) {
        throw new SQLException("The catalogue is read only while the first form is planned.");
      }
      return catalog;
    }
  }
}
