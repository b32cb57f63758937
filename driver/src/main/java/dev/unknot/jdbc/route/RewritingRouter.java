package dev.unknot.jdbc.route;

import dev.unknot.dialect.Engine;
import dev.unknot.jdbc.settings.Mode;
import dev.unknot.jdbc.settings.Settings;
import dev.unknot.rule.custom.RuleFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The router of a connection whose database has a dialect. */
public final class RewritingRouter implements Router {
  private final Engine engine;
  private final Settings settings;
  private final PlanCache cache;
  private final Decider decider;

  RewritingRouter(Connection raw, Engine engine, String database, Settings settings)
      throws SQLException {
    String owner = String.join(" ", database, settings.signature()).intern();
    this.engine = engine;
    this.settings = settings;
    this.cache = new PlanCache(owner);
    this.decider = new Decider(raw, engine, settings, new FormPins(owner));
  }

  /** Whether the text is a query that a built-in or a custom rule might apply to. */
  public boolean isCandidate(@Nullable String sql) {
    return StatementText.isCandidate(sql, settings.customRules());
  }

  /** Whether the query is known to go out as written. This asks the database nothing. */
  public boolean leavesAlone(Query query) {
    return cache.leavesAlone(query);
  }

  /** What to send now in place of a candidate; null for the original. */
  public @Nullable Rewrite route(Query query) throws SQLException {
    try {
      Rewrite rewrite = currentRewrite(query);
      Query.Values values = query.values();
      // Only the original can give the driver's own answer to a missing value.
      return rewrite == null || values == null || values.cover(rewrite.originalMarkers())
          ? rewrite
          : null;
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      giveUpPlanning(query, e);
      return null;
    }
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

  /** Leaves a query alone for a while, because its rewrite failed and the original did not. */
  public void demote(Query query, SQLException failure) {
    String reason = "its rewrite failed (" + Log.codes(failure) + suspects(failure) + ")";
    cache.putFailedRun(query, reason);
    Log.fellBack(query.sql(), reason);
  }

  /** Whether a result opened with this fetch size keeps the connection from running others. */
  public boolean blocksConnection(int fetchSize) {
    return engine.blocksConnection(fetchSize);
  }

  private @Nullable Rewrite currentRewrite(Query query) throws SQLException {
    if (StatementText.handsOff(query.sql()) != null) {
      cache.putLeaveAlone(query, null);
      return null;
    }
    Engine.Session session = engine.session();
    Rewrite known = cache.rewrite(query, session);
    if (risk(session) != null) {
      // Planning may yet find that there is nothing to gain, which saves asking again.
      if (known == null) {
        decide(query, session);
      }
      return null;
    }
    return known != null && engine.stillHold(known.facts())
        ? known
        : decide(query, session).rewrite();
  }

  private Decision decide(Query query, Engine.Session session) throws SQLException {
    Decision decision = decider.decide(query, session);
    Rewrite rewrite = decision.rewrite();
    if (rewrite != null) {
      cache.putRewrite(query, rewrite);
    } else if (decision.form() == null) {
      cache.putLeaveAlone(query, session);
    }
    return decision;
  }

  /** Plans afresh and stores the decision, so that the next execution does as it was told. */
  private Explanation explainCandidate(Query query) throws SQLException {
    String settled = StatementText.handsOff(query.sql());
    settled = settled == null ? cache.failure(query) : settled;
    if (settled != null) {
      return Explanation.unchanged(query.sql(), settled, "");
    }
    Engine.Session session = engine.session();
    Decision decision = decide(query, session);
    String risk = risk(session);
    if (risk != null) {
      decision = Decision.unchanged(decision.outcome(), risk);
    }
    return decision.explain(query.sql());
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

  private @Nullable String risk(Engine.Session session) {
    return settings.mode() == Mode.ALWAYS ? null : session.concurrencyRisk();
  }

  /** Throws unless the original may be sent after this failure, and returns the reason if so. */
  private String giveUpPlanning(Query query, Throwable failure) throws SQLException {
    if (failure instanceof SQLException refused && !allowsFallback(refused)) {
      throw refused;
    }
    if (!settings.fallback()) {
      throw new SQLException("Unknot failed to plan the statement: " + failure, "HY000", failure);
    }
    String reason = "planning failed (" + Log.codes(failure) + suspects(failure) + ")";
    // A transaction that had failed already says nothing about this statement.
    boolean callersFault = failure instanceof SQLException e && "25P02".equals(e.getSQLState());
    if (!callersFault && cache.putFailedPlanning(query, reason)) {
      Log.fellBack(query.sql(), reason);
    }
    return reason;
  }
}
