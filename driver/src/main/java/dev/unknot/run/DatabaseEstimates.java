package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.dialect.Estimator;
import java.sql.SQLException;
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

  /** Whether the first form is expected to beat the original, and the original's cost. */
  record Opinion(boolean rewrite, String reason, double originalCost) {
    Opinion(Outcome outcome) {
      this(outcome.rewrite(), outcome.reason(), outcome.originalCost());
    }
  }

  private DatabaseEstimates() {}

  /** Our opinion, or another if the database clearly disagrees with it. */
  static Opinion review(Runner runner, Query query, Outcome ours) throws SQLException {
    Values values = query.values();
    if (query.maxRows() > 0
        || (values != null && !values.cover(ours.parameterCount()))
        || (!ours.rewrite() && ours.originalCost() < WORTH_ASKING)) {
      return new Opinion(ours);
    }
    double original = cost(runner, query, query.sql(), Values.inOrder(ours.parameterCount()));
    boolean underestimated = !ours.rewrite() && original > CLEARLY * CLEARLY * ours.originalCost();
    if (Double.isNaN(original)
        || !(ours.rewrite() || (underestimated && !ours.forms().isEmpty()))) {
      return new Opinion(ours);
    }
    Form form = ours.forms().get(0);
    double rewritten = cost(runner, query, form.sql(), form.parameters());
    boolean overrules =
        underestimated ? original > CLEARLY * CLEARLY * rewritten : rewritten > CLEARLY * original;
    String reason =
        "the database estimates the work at "
            + Math.round(rewritten)
            + " rows read, against "
            + Math.round(original)
            + " as written";
    return overrules ? new Opinion(underestimated, reason, original) : new Opinion(ours);
  }

  /** NaN if the database has no opinion, or refuses; running the text will then say why. */
  private static double cost(Runner runner, Query query, String sql, List<Integer> markers)
      throws SQLException {
    if (!(runner.engine instanceof Estimator estimator)) {
      return Double.NaN;
    }
    try (OwnText.Sender sender = new OwnText(query, sql, markers).sender(runner.raw)) {
      return estimator.cost(sql, sender);
    } catch (SQLException e) {
      if (!runner.engine.allowsFallback(e)) {
        throw e;
      }
      return Double.NaN;
    }
  }
}
