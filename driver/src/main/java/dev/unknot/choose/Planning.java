package dev.unknot.choose;

import dev.unknot.choose.cost.Estimator;
import dev.unknot.choose.writes.WriteFrame;
import dev.unknot.plan.Assumptions;
import dev.unknot.plan.BoundValues;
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
import dev.unknot.quirk.Quirks;
import dev.unknot.rule.PruneColumns;
import dev.unknot.rule.custom.RuleFailure;
import dev.unknot.rule.custom.Slots;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Statement;
import dev.unknot.write.Writer;
import dev.unknot.write.Written;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One statement, bound, and the forms on offer for it. */
final class Planning {
  /** A statement estimated to take less than this is not worth any risk. */
  private static final double WORTHWHILE_NANOS = 1_000_000;

  /** Before its first run, a statement gets one more pass for each such time that it may take. */
  private static final double NANOS_PER_PASS = 8_000_000;

  /** Beyond this, each pass takes too long for that. */
  private static final int MOST_SEARCHED_TOKENS = 400;

  /** A form is favoured if its estimate is below this share of the original's. */
  private static final double FAVOURED = 0.85;

  private static final String CUSTOM = "what a custom rule changes is sent whatever its estimate";

  private final Request request;
  private final Context context;
  private final Bound bound;
  private final int markers;
  private final int tokens;
  private final boolean large;
  private final Slots custom;
  private final @Nullable WritePlanner write;
  private boolean exhausted;

  /** The statement is the query within a write, if there is a planner for that. */
  Planning(Request request, Statement statement, @Nullable WritePlanner write) throws SQLException {
    this.write = write;
    this.context =
        new Context(
            request.dialect(),
            new Budget(statement.tokenCount()),
            new Assumptions(request.values()));
    // The forms outlive the execution, and must not keep its values.
    this.request = request.withValues(BoundValues.UNKNOWN);
    Statement.Parsed parsed = statement.parseWithTables();
    request.catalog().expect(parsed.tables());
    // Custom rules match a view by its name.
    Bound query =
        Binder.bind(
            parsed.query(), context, request.catalog(), request.customRules().names().isEmpty());
    this.bound = write == null ? query : write.query(query, context);
    this.markers = statement.markerCount();
    this.tokens = statement.tokenCount();
    this.large = statement.isLarge();
    this.custom = new Slots(request.customRules(), request.sql(), context, request.catalog());
  }

  boolean isUncorrelated() {
    return !Lists.any(bound.plan().trees(), Rels::hasCorrelation);
  }

  Outcome roundTrip() {
    Form form = form(bound.plan(), "", List.of(), plan -> 0);
    return outcome(List.of(form), true, "no rule was applied", 0, false);
  }

  Outcome choose() {
    try {
      String hazard = bound.hazard() == null ? Quirks.hazard(bound, context) : bound.hazard();
      return choose(custom.first(bound.plan(), hazard == null), hazard);
    } finally {
      custom.detach();
      context.assumptions().close();
    }
  }

  /** The start is the bound plan, unless a custom rule has changed it. */
  private Outcome choose(Plan start, @Nullable String ownHazard) {
    String hazard = ownHazard == null ? custom.hazard() : ownHazard;
    if (hazard != null && custom.isEmpty()) {
      return outcome(List.of(), false, hazard, 0, false);
    }
    double wanted = request.maxRows() > 0 ? request.maxRows() : Double.POSITIVE_INFINITY;
    Estimator estimator = new Estimator(context, start, wanted);
    double before = estimator.of(start);
    Outcome builtIn =
        hazard == null
            ? byEstimates(start, estimator, before)
            : outcome(List.of(), false, hazard, before, cutsOpenOrder());
    Form form = builtIn.rewrite() || custom.isEmpty() ? null : customized(start, estimator);
    return form == null
        ? builtIn
        : outcome(List.of(form), true, CUSTOM, before, builtIn.cutsOpenOrder());
  }

  private Outcome byEstimates(Plan start, Estimator estimator, double before) {
    Search search = new Search(wish -> pass(start, estimator, wish, before));
    Supplier<List<Form>> others = () -> deep(() -> others(search, start, estimator));
    String recipe = request.recipe();
    Search.Result named = recipe == null ? null : search.named(recipe);
    if (named != null) {
      boolean open = named.pass().cutsOpenOrder() || cutsOpenOrder();
      return outcome(new LazyForms(named.form(), others), true, "its form is known", before, open);
    }
    if (!request.forced() && nanos(before) < WORTHWHILE_NANOS && markers == 0) {
      String reason = "it is estimated to take under a millisecond as it is";
      return outcome(new LazyForms(null, others), false, reason, before, cutsOpenOrder());
    }
    Search.Result first = search.of(request.forced() ? Wish.BOLDEST : Wish.CHEAPEST);
    if (!request.forced() && tokens <= MOST_SEARCHED_TOKENS && !exhausted) {
      first = search.cheapest((int) (nanos(first.cost()) / NANOS_PER_PASS));
    }
    List<Form> forms = new LazyForms(first.form(), others);
    boolean open = first.pass().cutsOpenOrder() || cutsOpenOrder();
    String notes = String.join("; ", first.pass().notes());
    if (first.form() == null && (!request.forced() || forms.isEmpty())) {
      return outcome(forms, false, notes.isEmpty() ? "no rule applies" : notes, before, open);
    }
    Form form = forms.get(0);
    boolean onlyCustom = custom.among(form.rules()).equals(form.rules());
    boolean pays = form.cost() < before * FAVOURED && nanos(before) >= WORTHWHILE_NANOS;
    String estimate =
        "the estimated work is "
            + Math.round(form.cost())
            + " rows read, against "
            + Math.round(before)
            + " as written";
    String reason =
        onlyCustom
            ? CUSTOM
            : request.forced()
                ? "unknot.mode is always; " + estimate
                : pays ? estimate : "a rewrite would gain too little: " + estimate;
    return outcome(
        forms,
        request.forced() || onlyCustom || pays,
        notes.isEmpty() ? reason : reason + "; left alone: " + notes,
        before,
        open);
  }

  private List<Form> others(Search search, Plan start, Estimator estimator) {
    List<Form> forms = search.all(!large && !exhausted);
    if (Lists.any(forms, form -> !custom.among(form.rules()).isEmpty())) {
      // What custom rules change is still sent if the database describes the others differently.
      Executor pass = executor(estimator, Wish.CHEAPEST);
      Form last = rewrite(pass, estimator, () -> Optimizer.customize(start, pass, custom));
      forms.addAll(last == null ? List.of() : List.of(last));
    }
    return forms;
  }

  private Search.Result pass(Plan start, Estimator estimator, Wish wish, double before) {
    Executor pass = executor(estimator, wish);
    Form form = rewrite(pass, estimator, () -> Optimizer.optimize(start, pass, custom));
    return new Search.Result(form, form == null ? before : form.cost(), pass);
  }

  private Executor executor(Estimator estimator, Wish wish) {
    context.budget().renew();
    return new Executor(context, estimator, request.disabledRules(), wish);
  }

  /** The form with only what custom rules change; null if they change nothing. */
  private @Nullable Form customized(Plan start, Estimator estimator) {
    Executor pass = executor(estimator, Wish.CHEAPEST);
    Plan plan = Optimizer.customize(start, pass, custom);
    if (pass.rules().isEmpty()) {
      return null;
    }
    try {
      return form(plan, pass.recipe(), pass.rules(), estimator::of);
    } catch (RuntimeException e) {
      throw new RuleFailure(pass.rules(), "left a plan that cannot be written as SQL", e);
    }
  }

  /** Null if no rule applies, or the result cannot be written. */
  private @Nullable Form rewrite(Executor pass, Estimator estimator, Supplier<Plan> rules) {
    try {
      Plan plan = rules.get();
      return pass.rules().isEmpty() ? null : form(plan, pass.recipe(), pass.rules(), estimator::of);
    } catch (Declined | Budget.Exhausted declined) {
      exhausted |= declined instanceof Budget.Exhausted;
      pass.note(declined.getMessage());
      return null;
    }
  }

  private Form form(Plan plan, String recipe, List<String> rules, ToDoubleFunction<Plan> cost) {
    if (write != null) {
      WriteFrame.Framed framed = write.framed(plan);
      Written text = framed.write();
      double work = cost.applyAsDouble(framed.plan());
      return new Form(
          recipe, text.sql(), text.parameters(), false, rules, work, describe(framed.plan()));
    }
    Plan mended = Quirks.mend(bound.plan(), plan, context);
    Plan pruned = context.views().named(mended, PruneColumns::apply);
    Written written = Writer.write(pruned, bound, !rules.isEmpty(), context);

    return new Form(
        recipe,
        written.sql(),
        written.parameters(),
        written.foretellsTypes(),
        rules,
        cost.applyAsDouble(mended),
        describe(pruned));
  }

  private Outcome outcome(
      List<Form> forms, boolean rewrite, String reason, double cost, boolean cutsOpenOrder) {
    return new Outcome(
        forms,
        rewrite,
        reason,
        markers,
        cost,
        cutsOpenOrder,
        Quirks.forbidsTimer(bound, context),
        describe(bound.plan()),
        context.assumptions());
  }

  private double nanos(double cost) {
    return cost * request.dialect().execution().speeds().nanosPerRow();
  }

  private boolean cutsOpenOrder() {
    Plan plan = bound.plan();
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

  private Supplier<String> describe(Plan plan) {
    return () -> deep(plan::toString);
  }

  private <T> T deep(Supplier<T> work) {
    try {
      return large ? DeepStack.run(work::get) : work.get();
    } catch (SQLException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
