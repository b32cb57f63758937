package dev.unknot.choose.cost;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Execution.Unnesting;
import dev.unknot.plan.Context;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Use;
import dev.unknot.rule.Demand;
import dev.unknot.rule.JoinByWindow;
import dev.unknot.rule.Work;

/** Puts a figure on each kind of {@link Work}, in units of one row read in a scan. */
public final class Estimator {
  /** A guess at a join must save this share, to make up for the chance that it is wrong. */
  private static final double MARGIN = 0.3;

  /** One scan less is a surer gain. */
  private static final double SCAN_MARGIN = 0.1;

  /** What one more level of derived tables adds to preparing a statement. */
  private static final double PREPARING = 2_500;

  /** A guess at what each further key costs whoever looks it up. */
  private static final double WORK_PER_KEY = 60;

  /**
   * Within a rewrite, a subquery that stays makes PostgreSQL compile the plan, and comes on top of
   * MySQL's lookups. Both cost several times what is estimated.
   */
  private static final double NESTED_PENALTY = 5;

  private final Context context;
  private final Costs costs;
  private final double wantedRows;

  /** For a statement of which the caller fetches at most so many rows. */
  public Estimator(Context context, Plan plan, double wantedRows) {
    this.context = context;
    this.costs = new Costs(context, plan);
    this.wantedRows = wantedRows;
  }

  public Statistics statistics() {
    return costs.statistics;
  }

  public boolean fetchesAll() {
    return Double.isInfinite(wantedRows);
  }

  public double of(Plan plan) {
    return costs.total(plan, wantedRows);
  }

  public double of(Rel rel) {
    return costs.of(rel).cost();
  }

  public double of(Work work) {
    if (work instanceof Work.InPlace inPlace) {
      return costs.of(inPlace.place().rootWith(inPlace.node())).costOfFirst(wantedRows);
    } else if (work instanceof Work.Joining joining) {
      return of(joining.plan()) + joining.addedLevels() * PREPARING;
    } else if (work instanceof Work.Keys keys) {
      Estimate read = costs.of(keys.plan());
      return read.cost() + statistics().groups(keys.values(), read.rows()) * WORK_PER_KEY;
    }
    return work instanceof Work.Scans scans ? of(scans) : of((Work.Subqueries) work);
  }

  /** How much an offer must save to be worth taking in place of this. */
  public double leastGain(Work asItIs) {
    double all = of(asItIs);
    if (asItIs instanceof Work.InPlace inPlace && !inPlace.place().isInSubquery()) {
      // A statement may have several slow parts, none of which is most of it.
      return MARGIN * Math.min(all, of(inPlace.node()));
    }
    return all * (asItIs instanceof Work.Scans ? SCAN_MARGIN : MARGIN);
  }

  /** Whether offers need not even be built: none costs less than touching each outer row. */
  public boolean isUnbeatable(Work asItIs) {
    return asItIs instanceof Work.Subqueries work
        && rows(work) * costs.speeds.group() >= of(work) * (1 - MARGIN);
  }

  private double of(Work.Scans scans) {
    double lazyShare = context.has(Strategy.MERGES_ALIKE_SUBQUERIES) ? 1 : SubqueryCosts.LAZY_SHARE;
    double cost = 0;
    for (Rel plan : scans.plans()) {
      cost += of(plan);
    }
    for (Rel plan : scans.lazy()) {
      cost -= of(plan) * (1 - lazyShare);
    }
    return cost;
  }

  private double of(Work.Subqueries work) {
    double rows = rows(work);
    double cost = 0;
    for (Use use : work.uses()) {
      cost += costs.subqueries().of(use, rows);
    }
    if (work.extended() == work.host()) {
      boolean dear =
          work.demand().depth() > 0
              && context.has(Strategy.DEAR_NESTED_SUBQUERIES)
              && Lists.any(work.uses(), use -> use.subquery().isCorrelated());
      return cost * (dear ? NESTED_PENALTY : 1);
    } else if (work.extended() instanceof Join
        && work.siblings() == 1
        && context.has(Unnesting.DECORRELATES)) {
      // The database makes this very join by itself.
      return Double.MAX_VALUE / 2;
    }
    Estimate plain = costs.of(work.extended());
    Estimate best = costs.of(Rels.transform(work.extended(), this::bestJoin));
    return cost
        + new Estimate(plain.rows(), best.cost(), best.startup()).costOfFirst(rows)
        - costs.of(work.host()).costOfFirst(rows);
  }

  /** Looks ahead to the rule that stands in for a hash join. */
  private Rel bestJoin(Rel rel) {
    Rel emulated = rel instanceof Join join ? JoinByWindow.emulate(join, context) : null;
    return emulated != null
            && of(emulated) + JoinByWindow.LEVELS * PREPARING < of(rel) * (1 - MARGIN)
        ? emulated
        : rel;
  }

  /** The rows for which the subqueries run. */
  private double rows(Work.Subqueries work) {
    Rel reader = work.reader();
    if (reader instanceof Project) {
      double projected = costs.projectedRows(reader.input(), costs.of(reader.input()).rows());
      return Math.min(wanted(work.demand()), projected);
    }
    double all = costs.of(work.host()).rows();
    return reader instanceof Filter ? Math.min(all, wanted(work.demand().below(reader))) : all;
  }

  /** The most rows that are likely to be read. */
  private double wanted(Demand demand) {
    Rel reader = demand.reader();
    Demand above = demand.above();
    if (reader == null || above == null) {
      return demand.fetched() ? wantedRows : Double.POSITIVE_INFINITY;
    } else if (reader instanceof Order order && costs.streams(order)) {
      return Math.min(wanted(above), Costs.rowsWanted(order));
    } else if (reader instanceof Project || reader instanceof Fence) {
      return wanted(above);
    }
    return reader instanceof Filter
        ? wanted(above) / Math.max(0.001, statistics().selectivity(reader.expressions()))
        : Double.POSITIVE_INFINITY;
  }
}
