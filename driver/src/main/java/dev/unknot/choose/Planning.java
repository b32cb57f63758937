package dev.unknot.choose;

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
import dev.unknot.rule.Pass;
import dev.unknot.rule.PruneColumns;
import dev.unknot.rule.Style;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Statement;
import dev.unknot.write.Writer;
import dev.unknot.write.Written;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement, bound, and the choice among its forms by their estimates. */
final class Planning {
  /** A statement estimated to take less than this is not worth any risk. */
  private static final double WORTHWHILE_NANOS = 1_000_000;

  private static final int MAX_REPLANNED_DEPTH = 7;

  private final Request request;
  private final Context context;
  private final Bound bound;
  private final int markers;
  private final boolean large;

  Planning(Request request, Statement statement) throws SQLException {
    this.request = request;
    this.context = new Context(request.dialect());
    this.bound = Binder.bind(statement.parse(), context, request.catalog());
    this.markers = statement.markerCount();
    this.large = statement.isLarge();
  }

  boolean isUncorrelated() {
    return !Lists.any(bound.plan().trees(), Rels::hasCorrelation);
  }

  Outcome roundTrip() {
    return new Outcome(
        List.of(form(bound.plan(), List.of(), 0)),
        true,
        "no rule was applied",
        markers,
        0,
        false,
        describe(bound.plan()));
  }

  Outcome choose() {
    Plan plan = bound.plan();
    String hazard = bound.hazard();
    if (hazard != null) {
      return new Outcome(List.of(), false, hazard, markers, 0, false, describe(plan));
    }
    Costs costs = new Costs(context, plan);
    double before = costs.total(plan, wantedRows());
    if (!request.forced() && before * request.dialect().speeds().nanosPerRow() < WORTHWHILE_NANOS) {
      return new Outcome(
          List.of(),
          false,
          "it is estimated to take under a millisecond as it is",
          markers,
          before,
          cutsOpenOrder(plan),
          describe(plan));
    }
    Pass first = pass(costs, Style.CHEAPEST);
    Form cheapest = rewrite(first);
    List<Supplier<@Nullable Form>> suppliers = new ArrayList<>();
    suppliers.add(() -> cheapest);
    for (Style style : large ? Set.<Style>of() : first.alternatives()) {
      suppliers.add(() -> rewrite(pass(costs, style)));
    }
    List<Form> forms = new LazyForms(suppliers);
    boolean open = first.cutsOpenOrder() || cutsOpenOrder(plan);
    String notes = String.join("; ", first.notes());
    if (forms.isEmpty()) {
      return new Outcome(
          List.of(),
          false,
          notes.isEmpty() ? "no rule applies" : notes,
          markers,
          before,
          open,
          describe(plan));
    }
    double after = forms.get(0).cost();
    boolean pays = after < before * 0.85;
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
    return new Outcome(
        forms,
        request.forced() || pays,
        notes.isEmpty() ? reason : reason + "; left alone: " + notes,
        markers,
        before,
        open,
        describe(plan));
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
  private @Nullable Form rewrite(Pass pass) {
    try {
      Plan rewritten = Optimizer.optimize(bound.plan(), pass);
      return pass.rules().isEmpty()
          ? null
          : form(rewritten, pass.rules(), pass.costs().total(rewritten, wantedRows()));
    } catch (Declined declined) {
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

  private Form form(Plan plan, List<String> rules, double cost) {
    Plan pruned = PruneColumns.apply(plan);
    Written written = Writer.write(pruned, bound.labels(), context);
    if (!rules.isEmpty() && written.replannedDepth() > MAX_REPLANNED_DEPTH) {
      throw new Declined(
          "the rewrite would nest more than "
              + MAX_REPLANNED_DEPTH
              + " derived tables, which takes too long to prepare");
    }
    return new Form(written.sql(), written.parameters(), rules, cost, describe(pruned));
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
