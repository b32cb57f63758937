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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** One statement, bound, and the choice among its forms by their estimates. */
final class Planning {
  /** A statement estimated to take less than this is not worth any risk. */
  private static final double WORTHWHILE_NANOS = 1_000_000;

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
    double wanted = request.maxRows() > 0 ? request.maxRows() : Double.POSITIVE_INFINITY;
    double before = costs.total(plan, wanted);
    Map<String, Form> forms = new LinkedHashMap<>();
    Set<String> notes = new LinkedHashSet<>();
    boolean open = cutsOpenOrder(plan);
    for (Style style : large ? List.of(Style.CHEAPEST) : List.of(Style.values())) {
      Pass pass =
          new Pass(
              context,
              costs,
              new Pass.Settings(request.forced(), style, request.disabledRules(), wanted));
      Plan rewritten = Optimizer.optimize(plan, pass);
      notes.addAll(style == Style.CHEAPEST ? pass.notes() : List.of());
      if (pass.rules().isEmpty()) {
        break;
      }
      try {
        Form form = form(rewritten, pass.rules(), costs.total(rewritten, wanted));
        forms.putIfAbsent(form.sql(), form);
        open |= pass.cutsOpenOrder();
      } catch (Declined declined) {
        notes.add(Objects.requireNonNull(declined.getMessage()));
      }
    }
    List<Form> found = List.copyOf(forms.values());
    if (found.isEmpty()) {
      return new Outcome(
          found,
          false,
          notes.isEmpty() ? "no rule applies" : String.join("; ", notes),
          markers,
          before,
          open,
          describe(plan));
    }
    double after = found.get(0).cost();
    boolean pays =
        after < before * 0.85
            && before * request.dialect().speeds().nanosPerRow() > WORTHWHILE_NANOS;
    String estimate =
        String.format(
            Locale.ROOT,
            "the estimated work is %.0f rows read, against %.0f as written",
            after,
            before);
    String reason =
        request.forced()
            ? "unknot.mode is always; " + estimate
            : pays ? estimate : "a rewrite would gain too little: " + estimate;
    String rest = notes.isEmpty() ? "" : "; left alone: " + String.join("; ", notes);
    return new Outcome(
        found, request.forced() || pays, reason + rest, markers, before, open, describe(plan));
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
