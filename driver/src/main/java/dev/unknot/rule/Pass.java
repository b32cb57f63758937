package dev.unknot.rule;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.cost.Costs;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of the rules over a statement: their settings, and the record of what they did. */
public final class Pass {
  /** A form is taken only if its estimate is below this share of the alternative's. */
  public static final double MARGIN = 0.7;

  private final Context context;
  private final Costs costs;
  private final Settings settings;
  private final Set<String> applied = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<Style> alternatives = EnumSet.noneOf(Style.class);
  private boolean cutsOpenOrder;

  /**
   * How to rewrite.
   *
   * @param forced whether to rewrite even where the estimates advise against it
   * @param wantedRows the most rows that the caller will fetch
   */
  public record Settings(
      boolean forced, Style style, Set<String> disabledRules, double wantedRows) {}

  public Pass(Context context, Costs costs, Settings settings) {
    this.context = context;
    this.costs = costs;
    this.settings = settings;
  }

  /** A pass for trying something out; {@link #adopt} it to keep its record. */
  public Pass fork() {
    return new Pass(context, costs, settings);
  }

  public void adopt(Pass trial) {
    applied.addAll(trial.applied);
    notes.addAll(trial.notes);
    alternatives.addAll(trial.alternatives);
    cutsOpenOrder |= trial.cutsOpenOrder;
  }

  public Context context() {
    return context;
  }

  public Costs costs() {
    return costs;
  }

  public boolean isForced() {
    return settings.forced;
  }

  public Style style() {
    return settings.style;
  }

  /** Whether an aggregate may be given a condition. Without FILTER, that takes a CASE. */
  public boolean mayFilter(Expr aggregate) {
    Call function = Exprs.function(aggregate);
    if (context.has(Feature.FILTER_CLAUSE) || function.operands().isEmpty()) {
      return true;
    }
    // CASE changes the type of an enum, a bit field or a document, and may widen an integer.
    SqlType type = context.types().of(function);
    boolean keepsType = function.op().name().equals("MIN") || function.op().name().equals("MAX");
    if (keepsType) {
      couldAlso(Style.SAME_TYPES);
    }
    return function.op().promises(Promise.SKIPS_NULLS)
        && !(function.operand(0) instanceof Column column
            && column.type().family() == SqlType.Family.UNKNOWN)
        && !(keepsType
            && style() == Style.SAME_TYPES
            && type.family() != SqlType.Family.DECIMAL
            && type.family() != SqlType.Family.DATE);
  }

  public double wantedRows() {
    return settings.wantedRows;
  }

  public boolean allows(RuleName rule) {
    return settings.disabledRules.isEmpty() || !settings.disabledRules.contains(rule.label());
  }

  /** Whether to take a form, given its estimate and that of leaving things as they are. */
  public boolean pays(double after, double before) {
    return settings.forced || after < before * MARGIN;
  }

  public void applied(RuleName rule) {
    applied.add(rule.label());
  }

  /** Records a custom rule. */
  public void applied(String name) {
    applied.add(name);
  }

  /** Records why something was left alone. */
  public void note(@Nullable String reason) {
    if (reason != null) {
      notes.add(reason);
    }
  }

  /** Records that a pass in another style would have chosen otherwise. */
  public void couldAlso(Style style) {
    alternatives.add(style);
  }

  public Set<Style> alternatives() {
    return alternatives;
  }

  public void cutOpenOrder() {
    cutsOpenOrder = true;
  }

  public List<String> rules() {
    return List.copyOf(applied);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Whether a rewritten subquery picks among rows whose order may have ties. */
  public boolean cutsOpenOrder() {
    return cutsOpenOrder;
  }
}
