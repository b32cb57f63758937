package dev.unknot.it.tpc;

import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.it.Database;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Comparison.Depth;
import dev.unknot.it.answer.Difference;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.it.tpc.SampleDatabase.Baseline;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;

/** Checks one suite's queries on one database. */
final class SuiteRun implements AutoCloseable {
  private static final TimeLimit NORMAL_LIMIT = new TimeLimit(3);
  private static final TimeLimit SMALL_LIMIT = new TimeLimit(60);

  private final Database database;
  private final SampleDatabase data;

  /**
   * What became of a query.
   *
   * @param roundTripFault what was wrong with the plan written back as SQL
   * @param rewriteFault what was wrong through the driver, with every valid rewrite applied
   */
  record Verdict(
      Baseline baseline,
      Optional<String> roundTripFault,
      boolean rewritten,
      Optional<String> rewriteFault) {}

  SuiteRun(Database database, Suite suite) throws SQLException {
    this.database = database;
    this.data = new SampleDatabase(database, suite);
  }

  /**
   * Checks a query that the database accepts.
   *
   * @throws SQLException if it does not
   * @throws TimeoutException if some form is too slow even on the small sample
   */
  Verdict check(Suite.Query query) throws SQLException, TimeoutException {
    if (!SlowQueries.includes(query, database)) {
      try {
        return new Check(query, Samples.Size.NORMAL, NORMAL_LIMIT).run();
      } catch (TimeoutException slow) {
        System.out.println(database.id() + " " + query.name() + ": slow; taking the small sample");
      }
    }
    return new Check(query, Samples.Size.SMALL, SMALL_LIMIT).run();
  }

  @Override
  public void close() throws SQLException {
    data.close();
  }

  /** One query on one sample. */
  private final class Check {
    private final String original;
    private final TimeLimit limit;
    private final Baseline baseline;
    private String sent = "(none)";
    private String reason = "(none)";
    private boolean rewritten;

    Check(Suite.Query query, Samples.Size size, TimeLimit limit)
        throws SQLException, TimeoutException {
      this.original = Respelling.of(query, database);
      this.limit = limit;
      this.baseline = data.loadFor(query, original, size, limit);
    }

    Verdict run() throws TimeoutException {
      Optional<String> roundTripFault = faultOf("Round trip", this::roundTrip);
      Optional<String> rewriteFault = faultOf("With mode=always", this::throughDriver);
      return new Verdict(baseline, roundTripFault, rewritten, rewriteFault);
    }

    private Optional<String> roundTrip() throws SQLException, TimeoutException {
      Engine engine =
          Engines.open(data.raw(), data.scratch().url(), null)
              .orElseThrow(() -> new SQLException("the database has no dialect"));
      Engine.Session session = engine.session();
      Outcome outcome =
          Planner.roundTrip(
              new Request(
                  original, false, session.dialect(), engine.lookup(session), true, Set.of(), 0));
      reason = outcome.reason();
      if (outcome.forms().isEmpty()) {
        return Optional.of("the planner gave no form");
      }
      sent = outcome.forms().get(0).sql();
      // Labels are not compared: a form need not have the original's, the driver restores them.
      return difference(limit.run(data.raw(), sent), Depth.TYPES);
    }

    private Optional<String> throughDriver() throws SQLException, TimeoutException {
      try (Connection forced = data.scratch().forced()) {
        Explanation explanation = Explanation.of(forced, Query.of(original));
        rewritten = explanation.rewritten();
        sent = rewritten ? explanation.sql() : "(the original)";
        reason = explanation.reason() + " [" + explanation.rules() + "]";
        return difference(
            limit.run(forced, original), database.isMySqlFamily() ? Depth.LABELS : Depth.DETAILS);
      }
    }

    private Optional<String> difference(Answer actual, Depth depth)
        throws SQLException, TimeoutException {
      Answer expected = baseline.answer();
      Comparison inOrder = Comparison.of(database, true).to(depth);
      Optional<Difference> found = inOrder.between(expected, actual);
      if (found.isPresent()
          && expected.columns().size() == actual.columns().size()
          && !expected.rows().equals(actual.rows())
          && new TieGroups(database, data.raw(), original, expected, limit).allow(actual.rows())) {
        // Only the columns are left to compare. SQLite describes them by whichever row came first.
        Comparison columns = database == Database.SQLITE ? inOrder.to(Depth.TYPES) : inOrder;
        found = columns.between(new Answer(expected.columns(), actual.rows(), null), actual);
      }
      return found.map(difference -> difference.kind() + "\n" + difference.detail());
    }

    private Optional<String> faultOf(String title, Step step) throws TimeoutException {
      sent = "(none)";
      reason = "(none)";
      Optional<String> fault;
      try {
        fault = step.run();
      } catch (SQLException | RuntimeException | StackOverflowError failure) {
        fault = Optional.of(describe(failure));
      }
      return fault.map(
          what ->
              "%s: %s%nReason: %s%nSample: %s, seed %d%nOriginal:%n%s%nSent:%n%s%n"
                  .formatted(
                      title,
                      what,
                      reason,
                      baseline.sample().size(),
                      baseline.sample().seed(),
                      original.replaceAll("\\s+", " "),
                      sent));
    }
  }

  private static String describe(Throwable failure) {
    List<String> lines = new ArrayList<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      lines.add(cause.toString());
      if (!(cause instanceof SQLException)) {
        List.of(cause.getStackTrace()).stream().limit(8).forEach(at -> lines.add("  at " + at));
      }
    }
    return String.join("\n", lines);
  }

  private interface Step {
    Optional<String> run() throws SQLException, TimeoutException;
  }
}
