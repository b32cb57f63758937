package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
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
import dev.unknot.rule.Demand;
import dev.unknot.rule.Offer;
import dev.unknot.rule.Pass;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Work;
import dev.unknot.rule.combine.CombineSubqueries;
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

  private final Pass pass;
  private final Context context;
  private final Rel reader;
  private final Rel host;
  private final Demand demand;

  private final SelfWindows windows;
  private final List<SelfWindows.Layout> layouts = new ArrayList<>();
  private List<Expr> expressions = List.of();
  private boolean conditions;
  private final List<Replacement> replacements = new ArrayList<>();
  private final Map<Subquery, Expr> values = new IdentityHashMap<>();

  /** What replaces siblings, with the layout of its window if it has one. */
  private record Option(Replacement replacement, SelfWindows.@Nullable Layout layout) {}

  /** The reader's expressions hold the subqueries, and the host's rows are those that they see. */
  Site(Rel reader, Rel host, Demand demand, Pass pass) {
    this.pass = pass;
    this.context = pass.context();
    this.reader = reader;
    this.host = host;
    this.demand = demand;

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
        && !context.staysCorrelated(subquery)
        && host.columns().covers(subquery.free())
        && !Lists.any(
            Exprs.subqueries(subquery.operands()),
            inner -> inner.isCorrelated() && host.columns().covers(inner.free()))
        && !Probes.raisesError(subquery);
  }

  private void choose(Siblings siblings) {
    Work kept = work(siblings, host, Lists.map(siblings.probes(), Probe::use));
    Option best = pass.choose("subquery", kept, () -> offers(siblings));
    if (best == null) {
      return;
    } else if (best.layout != null) {
      layouts.add(best.layout);
    }
    replacements.add(best.replacement);
    for (int i = 0; i < siblings.probes().size(); i++) {
      values.put(siblings.probes().get(i).use().subquery(), best.replacement.values().get(i));
    }
  }

  private Work work(Siblings siblings, Rel extended, List<Use> uses) {
    return new Work.Subqueries(reader, demand, host, extended, uses, siblings.probes().size());
  }

  private List<Offer<Option>> offers(Siblings siblings) {
    List<Offer<Option>> offers = new ArrayList<>();
    // No filter from above passes a window, so a value that can fail would see more rows.
    if (demand.exhaustive() || !Lists.any(expressions, context.failures()::canFail)) {
      addWindow(siblings, offers);
    }
    if (replacements.size() >= MAX_JOINS) {
      pass.note("a block has more than " + MAX_JOINS + " unrelated subqueries");
      return offers;
    }
    boolean explores = demand.depth() < MAX_EXPLORED_DEPTH;
    if (pass.allows(Unnest.DEPENDENT_JOIN) && pass.allows(Unnest.PUSH_DOMAIN)) {
      Pass grouped = addJoin(siblings, Variant.GROUPED_JOIN, offers);
      // A form that needs its domain anyway is the same in the next two variants.
      if (explores && grouped.rules().contains(Unnest.DROP_DOMAIN)) {
        addJoin(siblings, Variant.RESTRICTED_JOIN, offers);
        addJoin(siblings, Variant.DOMAIN_JOIN, offers);
      }
      if (explores) {
        addJoin(siblings, Variant.IN, offers);
      }
    }
    if (explores) {
      addJoin(siblings, Variant.LATERAL, offers);
    }
    return offers;
  }

  /** Returns the record of building the join, without what lies within it. */
  private Pass addJoin(Siblings siblings, Variant variant, List<Offer<Option>> offers) {
    Pass own = pass.fork();
    Replacement built;
    try {
      built = new JoinForms(host, siblings, own).build(variant);
    } catch (Declined declined) {
      pass.note(variant == Variant.GROUPED_JOIN ? declined.getMessage() : null);
      return pass.fork();
    }
    if (built == null) {
      return own;
    }
    Pass record = record(siblings);
    record.adopt(own);
    Unnest inner = new Unnest(record);
    Rel joined = built.joined();
    Replacement replacement =
        joined == null
            ? new Replacement(
                null,
                List.of(),
                Lists.map(built.values(), value -> inner.withinSubqueries(value, demand)))
            : new Replacement(inner.rewrite(joined, demand.nested()), built.on(), built.values());
    List<Use> left =
        Lists.map(
            joined == null ? Use.in(replacement.values(), false) : List.<Use>of(),
            use -> new Use(use.subquery(), false, true, true, use.subquery()));
    offers.add(
        new Offer<>(
            variant.label(),
            variant == Variant.LATERAL ? Stance.CAUTIOUS : Stance.BOLD,
            new Option(replacement, null),
            work(siblings, replacement.attachTo(host), left),
            record));
    return own;
  }

  private void addWindow(Siblings siblings, List<Offer<Option>> offers) {
    SelfWindows.Layout layout =
        pass.allows(Unnest.SUBQUERY_TO_WINDOW) ? windows.layout(siblings) : null;
    if (layout != null && Lists.all(layouts, layout::sharesInputWith)) {
      Pass record = record(siblings);
      record.applied(Unnest.SUBQUERY_TO_WINDOW);
      offers.add(
          new Offer<>(
              Variant.WINDOW.label(),
              Stance.BOLD,
              new Option(new Replacement(null, List.of(), layout.values()), layout),
              work(siblings, windows.apply(List.of(layout)), List.of()),
              record));
    }
  }

  private Pass record(Siblings siblings) {
    Pass record = pass.fork();
    if (siblings.probes().size() > 1) {
      record.applied(CombineSubqueries.NAME);
    }
    return record;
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
