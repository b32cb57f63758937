package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Capabilities.Correlation;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Execution.Unnesting;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Use;
import dev.unknot.plan.cost.Costs;
import dev.unknot.rule.JoinByWindow;
import dev.unknot.rule.Pass;
import dev.unknot.rule.RuleName;
import dev.unknot.rule.Style;
import dev.unknot.rule.defuse.Defuser;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The correlated subqueries of one node, and the choice of what replaces each of them. */
final class Site {
  /** MySQL joins at most 61 tables. */
  private static final int MAX_JOINS = 24;

  /** Deeper down only one form is tried, which keeps planning polynomial. */
  static final int MAX_EXPLORED_DEPTH = 2;

  private static final double NESTED_PENALTY = 5;

  private static final String CHEAP =
      "an index, few outer rows or the database's own plan make a subquery cheap as it is";

  private final Pass pass;
  private final Context context;
  private final Costs costs;
  private final Rel host;
  private final Demand demand;
  private final double rows;
  private final SelfWindows windows;
  private final List<SelfWindows.Layout> layouts = new ArrayList<>();
  private List<Expr> expressions = List.of();
  private boolean conditions;
  private final List<Replacement> replacements = new ArrayList<>();
  private final Map<Subquery, Expr> values = new IdentityHashMap<>();

  /** A way to replace siblings, with its estimate and the record of building it. */
  private record Option(
      Style style,
      double cost,
      Pass trial,
      Replacement replacement,
      SelfWindows.@Nullable Layout layout,
      boolean dropsDomain) {}

  /** The host's rows are those that the subqueries see; they run for about {@code rows} of them. */
  Site(Rel host, Demand demand, double rows, Pass pass) {
    this.pass = pass;
    this.context = pass.context();
    this.costs = pass.costs();
    this.host = host;
    this.demand = demand;
    this.rows = rows;
    this.windows = new SelfWindows(host, pass);
  }

  /** Decides on the subqueries of some values, or of some conjuncts if {@code conditions}. */
  void decide(List<Expr> expressions, boolean conditions, Set<Subquery> decided) {
    this.expressions = expressions;
    this.conditions = conditions;
    List<Use> uses = Use.in(expressions, conditions);
    Map<Subquery, Use> distinct = new IdentityHashMap<>();
    // An entry of the select list that is repeated by its alias is the same object in two places.
    uses.forEach(
        use ->
            distinct.merge(
                use.subquery(),
                use,
                (first, second) -> new Use(first.subquery(), true, false, false, first.root())));
    List<Probe> probes = new ArrayList<>();
    for (Use seen : uses) {
      Use use = distinct.remove(seen.subquery());
      if (use != null && isCandidate(use.subquery()) && decided.add(use.subquery())) {
        boolean certain =
            demand.exhaustive()
                && !(conditions && expressions.size() > 1)
                && use.isCertain(!context.has(Meaning.EAGER_OPERANDS));
        try {
          if (conditions
              && (expressions.size() > 1 || !(host instanceof Scan))
              && context.failures().mayHaveTooManyRows(use.subquery())) {
            throw new Declined(
                "whether a scalar subquery fails with several rows depends on the order of the conditions");
          }
          probes.add(Probes.of(use, host, certain, pass));
        } catch (Declined declined) {
          pass.note(declined.getMessage());
        }
      }
    }
    Siblings.of(probes, pass).forEach(this::choose);
  }

  private boolean isCandidate(Subquery subquery) {
    return subquery.isCorrelated()
        && host.columns().covers(subquery.free())
        && !Lists.any(
            Exprs.subqueries(subquery.operands()),
            inner -> inner.isCorrelated() && host.columns().covers(inner.free()))
        && !Probes.raisesError(subquery);
  }

  private void choose(Siblings siblings) {
    double kept = 0;
    for (Probe probe : siblings.probes()) {
      kept += costs.subqueries().of(probe.use(), rows);
    }
    // Within a rewrite, a subquery that stays makes PostgreSQL compile the plan, and comes on top
    // of MySQL's lookups. Both cost several times what is estimated.
    boolean dearer = context.has(Strategy.DEAR_NESTED_SUBQUERIES);
    kept *= demand.depth() > 0 && dearer ? NESTED_PENALTY : 1;
    if (!pass.pays(leastCost(), kept)) {
      pass.note(CHEAP);
      return;
    }
    List<Option> options = options(siblings);
    if (context.has(Unnesting.DECORRELATES) && !pass.isForced() && siblings.probes().size() == 1) {
      options.removeIf(option -> option.layout == null);
      pass.note(options.isEmpty() ? CHEAP : null);
    }
    Option best = null;
    for (Option option : options) {
      boolean asked = option.style == pass.style();
      if (best == null
          || (asked == (best.style == pass.style()) ? option.cost < best.cost : asked)) {
        best = option;
      }
    }
    if (best == null) {
      return;
    } else if (!pass.pays(best.cost, kept)) {
      pass.note(CHEAP);
      return;
    }
    if (siblings.probes().size() > 1) {
      pass.applied(RuleName.COMBINE_SUBQUERIES);
    }
    for (Option option : options) {
      if (option != best && pass.pays(option.cost, kept)) {
        pass.couldAlso(option.style);
      }
    }
    pass.adopt(best.trial);
    if (best.layout != null) {
      layouts.add(best.layout);
    }
    replacements.add(best.replacement);
    for (int i = 0; i < siblings.probes().size(); i++) {
      values.put(siblings.probes().get(i).use().subquery(), best.replacement.values().get(i));
    }
  }

  /** No replacement costs less than touching each outer row. */
  private double leastCost() {
    return rows * context.dialect().execution().speeds().group();
  }

  private List<Option> options(Siblings siblings) {
    List<Option> options = new ArrayList<>();
    // No filter from above passes a window, so a value that can fail would see more rows.
    if (demand.exhaustive() || !Lists.any(expressions, context.failures()::canFail)) {
      addWindow(siblings, options);
    }
    if (replacements.size() >= MAX_JOINS) {
      pass.note("a block has more than " + MAX_JOINS + " unrelated subqueries");
      return options;
    }
    List<Style> styles = new ArrayList<>();
    if (pass.allows(RuleName.DEPENDENT_JOIN) && pass.allows(RuleName.PUSH_DOMAIN)) {
      styles.addAll(
          demand.depth() < MAX_EXPLORED_DEPTH
              ? List.of(Style.GROUPED, Style.RESTRICTED, Style.DOMAIN, Style.UNJOINED)
              : List.of(Style.GROUPED));
    }
    // Forced, the point is to leave no outer reference behind.
    if (demand.depth() < MAX_EXPLORED_DEPTH
        && (!pass.isForced() || pass.style() == Style.LATERAL)) {
      styles.add(Style.LATERAL);
    } else if (siblings.probes().size() > 1 && context.has(Correlation.LATERAL)) {
      pass.couldAlso(Style.LATERAL);
    }
    boolean dropsDomain = false;
    for (Style style : styles) {
      // A form that needs its domain anyway is the same in these two styles.
      boolean repeats = (style == Style.RESTRICTED || style == Style.DOMAIN) && !dropsDomain;
      Option option = repeats ? null : joined(siblings, style);
      if (option != null) {
        options.add(option);
        dropsDomain |= style == Style.GROUPED && option.dropsDomain;
      }
    }
    return options;
  }

  private @Nullable Option joined(Siblings siblings, Style style) {
    Pass trial = pass.fork();
    Replacement built;
    try {
      built = new JoinForms(host, siblings, trial).build(style);
    } catch (Declined declined) {
      pass.note(style == Style.GROUPED ? declined.getMessage() : null);
      return null;
    }
    boolean dropped = trial.rules().contains(RuleName.DROP_DOMAIN.label());
    if (built == null) {
      return null;
    }
    Unnest inner = new Unnest(trial);
    Rel joined = built.joined();
    Replacement replacement =
        joined == null
            ? new Replacement(
                null,
                List.of(),
                Lists.map(built.values(), value -> inner.withinSubqueries(value, demand)))
            : new Replacement(inner.rewrite(joined, demand.nested()), built.on(), built.values());
    Rel attached = replacement.attachTo(host);
    double cost =
        JoinByWindow.cost(attached, trial).costOfFirst(rows) - costs.of(host).costOfFirst(rows);
    for (Use use : joined == null ? Use.in(replacement.values(), false) : List.<Use>of()) {
      cost +=
          costs.subqueries().of(new Use(use.subquery(), false, true, true, use.subquery()), rows);
    }
    return new Option(style, cost, trial, replacement, null, dropped);
  }

  private void addWindow(Siblings siblings, List<Option> options) {
    SelfWindows.Layout layout =
        pass.allows(RuleName.SUBQUERY_TO_WINDOW) ? windows.layout(siblings) : null;
    if (layout != null && Lists.all(layouts, layout::sharesInputWith)) {
      Pass trial = pass.fork();
      trial.applied(RuleName.SUBQUERY_TO_WINDOW);
      double cost =
          costs.of(windows.apply(List.of(layout))).cost() - costs.of(host).costOfFirst(rows);
      // Forced, the estimates are those of tables of any size, and one read is the better bet.
      options.add(
          new Option(
              Style.UNJOINED,
              pass.isForced() ? cost / 4 : cost,
              trial,
              new Replacement(null, List.of(), layout.values()),
              layout,
              false));
    }
  }

  boolean changed() {
    return !values.isEmpty();
  }

  /** The host, with the columns that the new values read. */
  Rel host() {
    Rel rel = layouts.isEmpty() ? host : windows.apply(layouts);
    for (Replacement replacement : replacements) {
      rel = replacement.attachTo(rel);
    }
    return rel;
  }

  /** The expression with its subqueries replaced. */
  Expr rewrite(Expr expression) {
    boolean shields = !demand.exhaustive() && context.failures().canFail(expression);
    return unordered(expression, replaced(expression, shields));
  }

  Expr rewriteCondition(Expr conjunct) {
    Expr replaced = replaced(conjunct, false);
    return replaced == conjunct ? conjunct : rejectingNull(unordered(conjunct, replaced));
  }

  /** A database may test the terms of AND and OR by their cost, which the replacement changes. */
  private Expr unordered(Expr original, Expr replaced) {
    boolean exposed =
        replaced != original
            && Lists.any(Use.in(List.of(original), false), Use::lazy)
            && context.failures().canFail(replaced);
    return exposed ? connectivesLast(replaced) : replaced;
  }

  private Expr connectivesLast(Expr value) {
    return Exprs.is(value, Op.Kind.AND) || Exprs.is(value, Op.Kind.OR)
        ? Defuser.failingLast(value, context)
        : Exprs.mapOperands(value, this::connectivesLast);
  }

  private Expr replaced(Expr expression, boolean shields) {
    Expr value = expression instanceof Subquery subquery ? values.get(subquery) : null;
    if (value == null) {
      return expression.hasSubquery()
          ? Exprs.mapOperands(expression, operand -> replaced(operand, shields))
          : expression;
    } else if (!conditions && isDeliveredOtherwise(value)) {
      return context.call("COALESCE", value, Literal.NULL);
    } else if (!shields || context.has(Errors.LENIENT)) {
      return value;
    }
    Map<Column, Expr> shielded = new HashMap<>();
    value
        .free()
        .minus(host.columns())
        .forEach(column -> shielded.put(column, context.call("COALESCE", column, column)));
    return value.hasSubquery() ? value : Exprs.substitute(value, shielded);
  }

  /**
   * Whether MySQL treats the value unlike a subquery or a function: its temporary tables widen
   * those but not a column, and it pads those to their scale but not a CASE.
   */
  private boolean isDeliveredOtherwise(Expr value) {
    return value instanceof Column column
        ? context.has(Meaning.RETYPES_STORED_INTEGERS)
            && (column.type().family() == SqlType.Family.INTEGER
                || column.type().family() == SqlType.Family.CHAR)
        : context.types().isPaddedWhenStored(value);
  }

  /**
   * Writes {@code COALESCE(n, 0) > 5} as {@code n > 5}, which lets the database reorder the join.
   */
  private static Expr rejectingNull(Expr conjunct) {
    if (conjunct instanceof Call call
        && call.kind() == Op.Kind.COMPARE
        && call.operand(0) instanceof Call left
        && left.op().name().equals("COALESCE")
        && left.operands().size() == 2
        && left.operand(0) instanceof Column count
        && count.type().family() == SqlType.Family.INTEGER
        && left.operand(1).equals(Literal.ZERO)) {
      Long bound = Literal.integer(call.operand(1));
      String symbol = call.op().name();
      if (bound != null && !symbol.contains(bound > 0 ? "<" : bound < 0 ? ">" : "=")) {
        return Exprs.compare(count, symbol, call.operand(1));
      }
    }
    return conjunct;
  }
}
