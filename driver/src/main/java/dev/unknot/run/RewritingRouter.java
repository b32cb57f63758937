package dev.unknot.run;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.ledger.Decline;
import dev.unknot.rule.custom.RuleFailure;
import dev.unknot.run.monitor.Monitor;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.verdict.Judge;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The router of a connection whose database has a dialect. */
public final class RewritingRouter implements Router {
  final Engine engine;
  final PlanCache cache;
  final Decider decider;
  private final String owner;
  private final Settings settings;
  private final Verdicts verdicts;
  private @Nullable TimeLimiter limiter;

  RewritingRouter(Connection raw, Engine engine, String database, Settings settings)
      throws SQLException {
    this.owner = String.join(" ", database, settings.signature()).intern();
    this.engine = engine;
    this.settings = settings;
    this.verdicts = new Verdicts(owner);
    this.cache = new PlanCache(owner);
    this.decider = new Decider(raw, engine, settings, new FormPins(owner));
  }

  /** Whether the text is a query that a built-in or a custom rule might apply to. */
  public boolean isCandidate(@Nullable String sql) {
    return StatementText.isCandidate(sql, settings.customRules());
  }

  /** Starts an execution of a candidate. */
  public Course course(Query query) {
    Monitor.seen();
    return new Course(this, query);
  }

  @Override
  public Explanation explain(Query query) throws SQLException {
    try {
      return isCandidate(query.sql()) ? explainCandidate(query) : explainScreenedOut(query);
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      return Explanation.unchanged(query.sql(), giveUpPlanning(query, e), "");
    }
  }

  @Override
  public void close() {
    engine.closeStatements();
  }

  /** Runs a rewrite so that the original can still run if it fails. */
  public <T> T attempt(Engine.Work<T> work) throws SQLException {
    return settings.fallback() ? engine.guarded(work) : work.run();
  }

  public boolean allowsFallback(SQLException failure) {
    return settings.fallback() && engine.allowsFallback(failure);
  }

  /** Runs work that a time budget may stop, so that the caller's transaction survives that. */
  public <T> T guarded(Engine.Work<T> work) throws SQLException {
    return engine.guarded(work);
  }

  public TimeLimiter limiter() {
    if (limiter == null) {
      limiter = engine.newLimiter();
    }
    return limiter;
  }

  /** Whether a result opened with this fetch size keeps the connection from running others. */
  public boolean blocksConnection(int fetchSize) {
    return engine.blocksConnection(fetchSize);
  }

  /** Whether texts are chosen by their measured times. */
  boolean measures() {
    return settings.measures();
  }

  Routing store(Query query, Engine.Session session, Draft draft) {
    Routing routing = draft.routing(verdicts, cache.earlier(query, session));
    cache.put(query, routing);
    return routing;
  }

  /** Plans afresh and stores the routing, so that the next execution starts from what was told. */
  private Explanation explainCandidate(Query query) throws SQLException {
    String settled = StatementText.handsOff(query.sql());
    Routing latest = cache.latest(query);
    if (settled == null && latest != null) {
      settled = latest.failure();
    }
    if (settled == null && Monitor.isSwitchedOff()) {
      settled = "rewriting has been switched off through JMX";
    }
    if (settled != null) {
      return Explanation.unchanged(query.sql(), settled, "");
    }
    Engine.Session session = engine.session();
    Draft draft = new Draft(decider, query, session);
    Routing routing = store(query, session, draft);
    String risk = risk(session);
    if (risk != null) {
      return Decision.unchanged(draft.outcome(), risk).explain(query.sql());
    }
    Judge.Standing standing = routing.judge().standing(new Course(this, query).values());
    Decision decision =
        standing.leader().isOriginal() ? draft.guess() : draft.decide(standing.leader());
    Query.Values values = query.values();
    if (decision.rewrite() != null
        && !standing.leader().isOriginal()
        && (values == null || values.cover(draft.outcome().parameterCount()))) {
      cache.put(query, routing.with(standing.leader(), decision.rewrite()));
    }
    if (standing.leader().isOriginal() && decision.form() != null) {
      decision =
          Decision.unchanged(draft.outcome(), "by the estimates alone: " + decision.reason());
    }
    return decision.given(standing.evidence()).explain(query.sql());
  }

  private Explanation explainScreenedOut(Query query) throws SQLException {
    if (!StatementText.isQuery(query.sql())) {
      return Explanation.unchanged(query.sql(), "only SELECT statements are rewritten", "");
    }
    String handsOff = StatementText.handsOff(query.sql());
    if (handsOff != null) {
      return Explanation.unchanged(query.sql(), handsOff, "");
    }
    String plan = decider.plan(query, engine.session());
    return Explanation.unchanged(query.sql(), "no rule applies: there is no subquery", plan);
  }

  /** Names the custom rules for a failure that any of them may have caused. */
  private String suspects(Throwable failure) {
    List<String> names = settings.customRules().names();
    return names.isEmpty() || failure instanceof RuleFailure
        ? ""
        : "; custom rules in use: " + String.join(", ", names);
  }

  @Nullable String risk(Engine.Session session) {
    return settings.mode() == Mode.ALWAYS ? null : session.concurrencyRisk();
  }

  /** Throws unless the original may be sent after this failure, and returns the reason if so. */
  String giveUpPlanning(Query query, Throwable failure) throws SQLException {
    rethrowUnlessSpared(failure);
    // A transaction that had failed already says nothing about this statement.
    if (failure instanceof SQLException e && "25P02".equals(e.getSQLState())) {
      return reason("planning failed", failure);
    }
    String reason = reportFallback(query, "planning failed", failure);
    cache.put(query, Routing.asWritten(Decline.FAILURE, reason));
    return reason;
  }

  /** Throws unless the execution may go on without the trial whose planning failed. */
  void skipTrial(Query query, Throwable failure) throws SQLException {
    rethrowUnlessSpared(failure);
    reportFallback(query, "planning another form failed", failure);
  }

  /** Counts and logs a failure that the caller is spared, and returns it as a reason. */
  String reportFallback(Query query, String what, Throwable failure) {
    String reason = reason(what, failure);
    Log.fellBack(owner, query.sql(), reason);
    Monitor.fellBack(StatementText.start(query.sql()), reason);
    return reason;
  }

  private String reason(String what, Throwable failure) {
    return what + " (" + Log.codes(failure) + suspects(failure) + ")";
  }

  private void rethrowUnlessSpared(Throwable failure) throws SQLException {
    if (failure instanceof SQLException refused && !allowsFallback(refused)) {
      throw refused;
    }
    if (!settings.fallback()) {
      throw new SQLException("Unknot failed to plan the statement: " + failure, "HY000", failure);
    }
  }
}
