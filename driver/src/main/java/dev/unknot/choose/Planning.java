package dev.unknot.choose;

import dev.unknot.plan.Budget;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.bind.Binder;
import dev.unknot.plan.bind.Bound;
import dev.unknot.plan.cost.Costs;
import dev.unknot.quirk.Quirks;
import dev.unknot.rule.Pass;
import dev.unknot.rule.PruneColumns;
import dev.unknot.rule.Style;
import dev.unknot.rule.custom.RuleFailure;
import dev.unknot.rule.custom.Slots;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Screen;
import dev.unknot.sql.Statement;
import dev.unknot.write.Writer;
import dev.unknot.write.Written;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One statement, bound, and the choice among its forms by their estimates. */
final class Planning {
  /** A statement estimated to take less than this is not worth any risk. */
  private static final double WORTHWHILE_NANOS = 1_000_000;

  private static final String CUSTOM = "what a custom rule changes is sent whatever its estimate";

  private final Request request;
  private final Context context;
  private final Bound bound;
  private final int markers;
  private final boolean large;
  private final Slots custom;

  /** Whether all rules have seen the plan, and none has changed it. */
  private boolean seenUnchanged;

  private boolean exhausted;

  Planning(Request request, Statement statement) throws SQLException {
    this.request = request;
    this.context = new Context(request.dialect(), new Budget(statement.tokenCount()));
    // Custom rules match a view by its name.
    this.bound =
        Binder.bind(
            statement.parse(), context, request.catalog(), request.customRules().names().isEmpty());
    this.markers = statement.markerCount();
    this.large = statement.isLarge();
    this.custom = new Slots(request.customRules(), request.sql(), context, request.catalog());
  }

  boolean isUncorrelated() {
    return !Lists.any(bound.plan().trees(), Rels::hasCorrelation);
  }

  Outcome roundTrip() {
    return new Outcome(
        List.of(form(bound.plan(), List.of(), plan -> 0)),
        true,
        "no rule was applied",
        markers,
        0,
        false,
        describe(bound.plan()));
  }

  Outcome choose() {
    try {
      String hazard = bound.hazard() == null ? Quirks.hazard(bound, context) : bound.hazard();
      return choose(custom.first(bound.plan(), hazard == null), hazard);
    } finally {
      custom.detach();
    }
  }

  /** The start is the bound plan, unless a custom rule has changed it. */
  private Outcome choose(Plan start, @Nullable String ownHazard) {
    Plan plan = bound.plan();
    String hazard = ownHazard == null ? custom.hazard() : ownHazard;
    if (hazard != null && custom.isEmpty()) {
      return leftAlone(hazard, 0, false);
    }
    Costs costs = new Costs(context, start);
    double before = costs.total(start, wantedRows());
    String obstacle = hazard == null ? obstacle(start, before) : hazard;
    Outcome builtIn =
        obstacle == null
            ? byEstimates(start, costs, before)
            : leftAlone(obstacle, before, cutsOpenOrder(plan));
    Form form =
        builtIn.rewrite() || seenUnchanged || custom.isEmpty() ? null : customized(start, costs);
    return form == null
        ? builtIn
        : new Outcome(
            List.of(form), true, CUSTOM, markers, before, builtIn.cutsOpenOrder(), describe(plan));
  }

  private Outcome leftAlone(String reason, double cost, boolean cutsOpenOrder) {
    return new Outcome(
        List.of(), false, reason, markers, cost, cutsOpenOrder, describe(bound.plan()));
  }

  /** Why the built-in rules are not tried; null if they are. */
  private @Nullable String obstacle(Plan start, double cost) {
    if (!custom.isEmpty() && start == bound.plan() && !Screen.mayBeRewritten(request.sql())) {
      return "no rule applies: there is no subquery";
    }
    return !request.forced()
            && cost * request.dialect().execution().speeds().nanosPerRow() < WORTHWHILE_NANOS
        ? "it is estimated to take under a millisecond as it is"
        : null;
  }

  private Outcome byEstimates(Plan start, Costs costs, double before) {
    Plan plan = bound.plan();
    Pass first = pass(costs, Style.CHEAPEST);
    Form cheapest = rewrite(first, () -> Optimizer.optimize(start, first, custom));
    context.budget().renew();
    seenUnchanged = first.rules().isEmpty() && !exhausted;
    List<Supplier<@Nullable Form>> suppliers = new ArrayList<>();
    suppliers.add(() -> cheapest);
    for (Style style : large || exhausted ? Set.<Style>of() : first.alternatives()) {
      Pass other = pass(costs, style);
      suppliers.add(() -> rewrite(other, () -> Optimizer.optimize(start, other, custom)));
    }
    if (cheapest != null && !custom.among(first.rules()).isEmpty()) {
      // What custom rules change is still sent if the database describes the others differently.
      Pass last = pass(costs, Style.CHEAPEST);
      suppliers.add(() -> rewrite(last, () -> Optimizer.customize(start, last, custom)));
    }
    List<Form> forms = new LazyForms(suppliers);
    boolean open = first.cutsOpenOrder() || cutsOpenOrder(plan);
    String notes = String.join("; ", first.notes());
    if (forms.isEmpty()) {
      return leftAlone(notes.isEmpty() ? "no rule applies" : notes, before, open);
    }
    double after = forms.get(0).cost();
    boolean onlyCustom = custom.among(forms.get(0).rules()).equals(forms.get(0).rules());
    boolean pays = onlyCustom || after < before * 0.85;
    String estimate =
        "the estimated work is "
            + Math.round(after)
            + " rows read, against "
            + Math.round(before)
            + " as written";
    String reason =
        request.forced()
            ? "unknot.mode is always; " + estimate
            : pays ? estimate : "a rewrite would gain too little: " + estimate;
    reason = onlyCustom ? CUSTOM : reason;
    return new Outcome(
        forms,
        request.forced() || pays,
        notes.isEmpty() ? reason : reason + "; left alone: " + notes,
        markers,
        before,
        open,
        describe(plan));
  }

  /** The form with only what custom rules change; null if they change nothing. */
  private @Nullable Form customized(Plan start, Costs costs) {
    Pass pass = pass(costs, Style.CHEAPEST);
    Plan plan = Optimizer.customize(start, pass, custom);
    if (pass.rules().isEmpty()) {
      return null;
    }
    try {
      return form(plan, pass.rules(), mended -> costs.total(mended, wantedRows()));
    } catch (RuntimeException e) {
      throw new RuleFailure(pass.rules(), "left a plan that cannot be written as SQL", e);
    }
  }

  private double wantedRows() {
    return request.maxRows() > 0 ? request.maxRows() : Double.POSITIVE_INFINITY;
  }

  private Pass pass(Costs costs, Style style) {
    return new Pass(
        context,
        costs,
        new Pass.Settings(request.forced(), style, request.disabledRules(), wantedRows()));
  }

  /** Null if no rule applies, or the result cannot be written. */
  private @Nullable Form rewrite(Pass pass, Supplier<Plan> rules) {
    try {
      Plan rewritten = rules.get();
      return pass.rules().isEmpty()
          ? null
          : form(rewritten, pass.rules(), mended -> pass.costs().total(mended, wantedRows()));
    } catch (Declined | Budget.Exhausted declined) {
      exhausted |= declined instanceof Budget.Exhausted;
      pass.note(declined.getMessage());
      return null;
    }
  }

  private boolean cutsOpenOrder(Plan plan) {
    Rel top = plan.root() instanceof Project ? plan.root().input() : plan.root();
    boolean cutByCaller =
        request.maxRows() > 0 && !(top instanceof Order order && context.keys().isTotal(order));
    return cutByCaller
        || Lists.any(
            plan.trees(),
            tree ->
                Rels.contains(
                    tree,
                    rel ->
                        rel instanceof Order order
                            && order.dropsRows()
                            && !context.keys().isTotal(order)));
  }

  private Form form(Plan plan, List<String> rules, ToDoubleFunction<Plan> cost) {
    Plan mended = Quirks.mend(bound.plan(), plan, context);
    Plan pruned = context.views().named(mended, PruneColumns::apply);
    Written written = Writer.write(pruned, bound, !rules.isEmpty(), context);
    return new Form(
        written.sql(), written.parameters(), rules, cost.applyAsDouble(mended), describe(pruned));
  }

  private Supplier<String> describe(Plan plan) {
    boolean deep = large;
    return () -> {
      try {
        return deep ? DeepStack.run(plan::toString) : plan.toString();
      } catch (SQLException impossible) {
        throw new IllegalStateException(impossible);
      }
    };
  }
}
