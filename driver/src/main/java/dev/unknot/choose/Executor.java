package dev.unknot.choose;

import dev.unknot.choose.cost.Estimator;
import dev.unknot.choose.cost.Statistics;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.rule.Offer;
import dev.unknot.rule.Pass;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks among the offers of one pass. No other code compares them. */
final class Executor implements Pass {
  /** A member that costs less than this share of the slowest is answered by an index. */
  private static final double NEGLIGIBLE = 0.2;

  private static final double SELECTIVE = 0.35;
  private static final int FEW_VALUES = 2_000;

  private final Context context;
  private final Estimator estimator;
  private final Set<String> disabled;
  private final Wish wish;
  private final List<String> steps = new ArrayList<>();

  /** For each kind of site, how many have been met. */
  private final Map<String, Integer> sites = new HashMap<>();

  private final Set<String> applied = new LinkedHashSet<>();
  private final Set<String> chosenRules = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<Wish.Choice, Double> passedOver = new LinkedHashMap<>();
  private boolean cutsOpenOrder;

  Executor(Context context, Estimator estimator, Set<String> disabled, Wish wish) {
    this.context = context;
    this.estimator = estimator;
    this.disabled = disabled;
    this.wish = wish;
  }

  @Override
  public <T> @Nullable T choose(String site, Work asItIs, Supplier<List<Offer<T>>> source) {
    int number = sites.merge(site, 1, Integer::sum);
    String wished = wish.at(site, number);
    if (Wish.AS_WRITTEN.equals(wished)) {
      return null;
    } else if (wished == null && !wish.bold() && estimator.isUnbeatable(asItIs)) {
      passOver(site, number, Wish.ANY, Double.MAX_VALUE);
      return keep(site);
    }
    List<Offer<T>> offers = source.get();
    if (offers.isEmpty()) {
      return null;
    } else if (offers.get(0).stance() == Stance.SURE) {
      return take(site + " " + number, offers.get(0));
    }
    double before = estimator.of(asItIs);
    double bar = before - estimator.leastGain(asItIs);
    List<Double> costs = Lists.map(offers, offer -> estimator.of(offer.work()));
    int best = -1;
    int bestClaim = 0;
    for (int i = 0; i < offers.size(); i++) {
      int claim = claim(offers.get(i), wished, costs.get(i) < bar);
      if (claim > bestClaim
          || (claim > 0 && claim == bestClaim && costs.get(i) < costs.get(best))) {
        best = i;
        bestClaim = claim;
      }
    }
    double taken = best < 0 ? before : costs.get(best);
    for (int i = 0; i < offers.size(); i++) {
      if (i != best) {
        passOver(site, number, offers.get(i).variant(), costs.get(i) - taken);
      }
    }
    if (best < 0) {
      return keep(site);
    }
    passOver(site, number, Wish.AS_WRITTEN, before - taken);
    return take(site + " " + number, offers.get(best));
  }

  /** How strong an offer's claim is, before estimates break ties; 0 if it has none. */
  private int claim(Offer<?> offer, @Nullable String wished, boolean pays) {
    if (offer.variant().equals(wished)) {
      return 3;
    } else if (offer.stance() == Stance.SPARE) {
      return 0;
    } else if (Wish.ANY.equals(wished) || (wish.bold() && offer.stance() == Stance.BOLD)) {
      return 2;
    }
    return pays ? 1 : 0;
  }

  private <T> @Nullable T keep(String site) {

    note(site + ": an index, few rows or the database's own plan make it cheap as it is");
    return null;
  }

  private <T> T take(String site, Offer<T> offer) {
    steps.add(site + ": " + offer.variant());
    Pass record = offer.record();
    if (record != null) {
      adopt(record);
      chosenRules.addAll(record.rules());
    }
    return offer.result();
  }

  private void passOver(String site, int number, String variant, double regret) {
    if (wish.at(site, number) == null) {
      passedOver.merge(new Wish.Choice(site, variant), regret, Math::min);
      passedOver.put(new Wish.Choice(site + " " + number, variant), regret);
    }
  }

  @Override
  public boolean takes(String site, String variant, Stance stance) {
    String wished = wish.at(site, 1);
    boolean taken = wished == null ? wish.bold() && stance == Stance.BOLD : wished.equals(variant);
    String step = site + " 1: " + variant;
    if (taken && !steps.contains(step)) {
      steps.add(step);
    } else if (wished == null && stance == Stance.SPARE) {
      passedOver.put(new Wish.Choice(site, variant), 0.0);
    }
    return taken;
  }

  @Override
  public boolean isCheaper(Work first, Work second) {
    return estimator.of(first) < estimator.of(second);
  }

  @Override
  public List<Rel> slowest(List<Rel> plans) {
    double most = Collections.max(Lists.map(plans, estimator::of));
    return Lists.filter(plans, plan -> estimator.of(plan) >= NEGLIGIBLE * most);
  }

  @Override
  public boolean isSelective(Expr condition) {
    return estimator.statistics().selectivity(condition) < SELECTIVE;
  }

  @Override
  public boolean hasFewValues(List<Column> columns) {
    Statistics statistics = estimator.statistics();
    return Lists.all(columns, column -> statistics.distinctValues(column) > 0)
        && statistics.groups(columns, Double.MAX_VALUE) <= FEW_VALUES;
  }

  @Override
  public Context context() {
    return context;
  }

  @Override
  public boolean fetchesAll() {
    return estimator.fetchesAll();
  }

  @Override
  public boolean allows(String rule) {
    return !disabled.contains(rule);
  }

  @Override
  public Executor fork() {
    Executor fork = new Executor(context, estimator, disabled, wish);
    fork.sites.putAll(sites);
    return fork;
  }

  @Override
  public void adopt(Pass trial) {
    Executor other = (Executor) trial;
    steps.addAll(Lists.filter(other.steps, step -> !steps.contains(step)));
    other.sites.forEach((site, count) -> sites.merge(site, count, Math::max));
    applied.addAll(other.applied);
    chosenRules.addAll(other.chosenRules);
    notes.addAll(other.notes);
    other.passedOver.forEach((choice, regret) -> passedOver.merge(choice, regret, Math::min));
    cutsOpenOrder |= other.cutsOpenOrder;
  }

  @Override
  public void applied(String rule) {
    applied.add(rule);
  }

  @Override
  public List<String> rules() {
    return List.copyOf(applied);
  }

  @Override
  public void note(@Nullable String reason) {
    if (reason != null) {
      notes.add(reason);
    }
  }

  @Override
  public void cutOpenOrder() {
    cutsOpenOrder = true;
  }

  boolean cutsOpenOrder() {
    return cutsOpenOrder;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  /** The choices that were not made, with how much more each was estimated to cost. */
  Map<Wish.Choice, Double> passedOver() {
    Map<Wish.Choice, Double> choices = new LinkedHashMap<>(passedOver);
    // Where a kind has one site, the choice for the kind says it all.
    sites.forEach(
        (site, count) -> {
          if (count == 1) {
            choices.keySet().removeIf(choice -> choice.site().equals(site + " 1"));
          }
        });
    return choices;
  }

  /** What was taken at each site, and then the rules that had no choice to make. */
  String recipe() {
    return String.join(
        "; ", Lists.concat(steps, Lists.filter(applied, rule -> !chosenRules.contains(rule))));
  }
}
