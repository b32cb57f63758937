package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Estimator;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Lets the database overrule our estimates. It knows how values are distributed, and sees the
 * literals and the bound values, where we only guess at a filter's selectivity.
 */
final class DatabaseEstimates {

  /** It takes this factor to overrule, as the database misjudges too. */
  private static final double CLEARLY = 2;

  /** Asking takes about as long as reading so many rows, several times over. */
  private static final double WORTH_ASKING = 30_000;

  private final Connection raw;
  private final Engine engine;

  /** Plans with every valid rewrite. */
  interface Forced {
    Outcome plan() throws SQLException;
  }

  DatabaseEstimates(Connection raw, Engine engine) {
    this.raw = raw;
    this.engine = engine;
  }

  /** The outcome, or another if the database clearly disagrees with it. */
  Outcome review(Query query, Outcome ours, Forced forced) throws SQLException {
    Query.Values values = query.values();
    if (!(engine instanceof Estimator estimator)
        || query.maxRows() > 0
        || (values != null && !values.cover(ours.parameterCount()))
        || (!ours.rewrite() && ours.originalCost() < WORTH_ASKING)) {
      return ours;
    }
    double original =
        cost(estimator, query, query.sql(), Decider.markersInOrder(ours.parameterCount()));
    boolean underestimated = !ours.rewrite() && original > CLEARLY * CLEARLY * ours.originalCost();
    Outcome offer = underestimated ? forced.plan() : ours;
    if (!offer.rewrite()) {
      return ours;
    }
    Form form = offer.forms().get(0);
    double rewritten = cost(estimator, query, form.sql(), form.parameters());
    if (!(underestimated
        ? original > CLEARLY * CLEARLY * rewritten
        : rewritten > CLEARLY * original)) {
      return ours;
    }
    String reason =
        "the database estimates the work at "
            + Math.round(rewritten)
            + " rows read, against "
            + Math.round(original)
            + " as written";
    return new Outcome(
        offer.forms(),
        underestimated,
        reason,
        ours.parameterCount(),
        original,
        offer.cutsOpenOrder(),
        ours.planBefore(),
        ours.assumptions());
  }

  /** NaN if the database refuses; running the text will then say why. */
  private double cost(Estimator estimator, Query query, String sql, List<Integer> markers)
      throws SQLException {
    try {
      return estimator.cost(
          engine.guarded(() -> firstLine(query, estimator.explaining(sql), markers)));
    } catch (SQLException e) {
      if (!engine.allowsFallback(e)) {
        throw e;
      }
      return Double.NaN;
    }
  }

  private String firstLine(Query query, String sql, List<Integer> markers) throws SQLException {
    Query.Values values = query.values();
    try (Statement statement = values == null ? raw.createStatement() : raw.prepareStatement(sql)) {
      query.caller().watch(statement);
      if (values != null) {
        values.bindTo((PreparedStatement) statement, markers);
      }
      ResultSet lines =
          values == null
              ? statement.executeQuery(sql)
              : ((PreparedStatement) statement).executeQuery();
      return lines.next() ? lines.getString(1) : "";
    }
  }
}
