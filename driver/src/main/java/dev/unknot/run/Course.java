package dev.unknot.run;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.ledger.Decline;
import dev.unknot.run.monitor.Monitor;
import dev.unknot.run.verdict.Arm;
import dev.unknot.run.verdict.Judge;
import dev.unknot.run.verdict.Move;
import dev.unknot.run.verdict.Occasion;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a candidate. It says what to send next, and is told how that went. It starts at
 * the original, untimed.
 */
public final class Course implements Occasion {
  private static final Routing UNPLANNED = Routing.asWritten(Decline.UNSAFE, null);

  /** Checks that took longer were held up by something else, such as the loading of classes. */
  private static final long LONGEST_CHECK = TimeUnit.MILLISECONDS.toNanos(5);

  /** The same where each command takes tens of milliseconds. */
  private static final long LONGEST_COSTLY_CHECK = TimeUnit.MILLISECONDS.toNanos(200);

  private final RewritingRouter router;
  private final Query query;
  private Routing routing = UNPLANNED;
  private Move move = Move.ORIGINAL;
  private @Nullable Rewrite rewrite;
  private Engine.@Nullable Session session;
  private @Nullable Draft draft;
  private @Nullable Arm firstLeader;
  private boolean lazy;
  private boolean mayBound;
  private boolean mayTry;
  private long timeout;

  /** What a rewrite costs in checks of the session and the catalogue. */
  private long checkNanos;

  Course(RewritingRouter router, Query query) {
    this.router = router;
    this.query = query;
  }

  /** Whether the query is known to go out as written. This asks the database nothing. */
  public boolean staysAsWritten() {
    Routing latest = router.cache.latest(query);
    if (latest == null || !latest.judge().leavesAlone(this)) {
      return false;
    }
    routing = latest;
    return true;
  }

  /** Sends the original, untimed. */
  public void decline(Decline why) {
    decline(Routing.asWritten(why, null));
  }

  private void decline(Routing asWritten) {
    routing = asWritten;
    move = Move.ORIGINAL;
    rewrite = null;
  }

  /**
   * Picks the first text, and plans if need be.
   *
   * @param statement the driver's statement that has the caller's options
   * @param alone whether no other result is open on the connection
   */
  public void open(Statement statement, boolean alone) throws SQLException {
    try {
      if (StatementText.handsOff(query.sql()) != null) {
        router.cache.put(query, UNPLANNED);
        return;
      }
      long start = System.nanoTime();
      Engine.Session now = router.engine.session();
      checkNanos = System.nanoTime() - start;
      session = now;
      Routing known = router.cache.current(query, now);
      // Even under a risk, planning may find that there is nothing to gain, which saves asking.
      routing = known != null ? known : plan();
      Routing.Shape shape = routing.shape();
      Query.Values values = query.values();
      if (shape == null) {
        return;
      } else if (router.risk(now) != null) {
        decline(Decline.ISOLATION);
      } else if (values != null && !values.cover(shape.markers())) {
        // Only the original can give the driver's own answer to a missing value.
        decline(Decline.OPTIONS);
      } else {
        readConditions(statement, alone);
        firstLeader = routing.judge().standing(values()).leader();
        take(routing.judge().open(this));
      }
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      giveUp(e);
    }
  }

  /** The text to send now; null for the original. */
  public @Nullable Rewrite rewrite() {
    return rewrite;
  }

  public Move move() {
    return move;
  }

  /** Whether anyone wants to know how long the answer takes. */
  public boolean isTimed() {
    return routing.shape() != null;
  }

  public long rowsWanted() {
    return routing.judge().rowsWanted();
  }

  /** Moves on from a text that ran out of its budget. */
  public void overran() throws SQLException {
    try {
      take(routing.judge().overran(move, this));
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      giveUp(e);
    }
  }

  /** Moves on from a tentative text that failed. */
  public void trialFailed(SQLException failure) throws SQLException {
    if (rewrite != null) {
      router.reportFallback(query, "a rewrite failed in its trial", failure);
    }
    advance(routing.judge().failed(move, this));
  }

  /** Moves on to the original from a rewrite that failed, which may not be the rewrite's fault. */
  public void fallBack() {
    decline(Decline.FAILURE);
  }

  /** Leaves the query alone for a while, because its rewrite failed and the original did not. */
  public void blame(SQLException failure) {
    router.cache.putFailedRun(query, router.reportFallback(query, "its rewrite failed", failure));
  }

  /** Takes the time of a tentative text, and moves on unless the caller may have its rows. */
  public boolean mayDeliver(long nanos) throws SQLException {
    Move next = routing.judge().finished(move, this, withChecks(nanos));
    if (next != null) {
      advance(next);
    }
    return next == null;
  }

  /**
   * Ends the execution.
   *
   * @param rows how many the caller read before closing, or Long.MAX_VALUE for all
   * @param wastedNanos the time before the answering text was sent
   */
  public void answered(long nanos, long rows, long wastedNanos) {
    Judge judge = routing.judge();
    if (!move.isTentative()) {
      judge.answered(move, this, withChecks(nanos), rows);
    }
    Routing.Shape shape = routing.shape();
    if (rewrite == null) {
      Monitor.declined(routing.decline());
    }
    if (shape != null && firstLeader != null) {
      Judge.Standing standing = judge.standing(values());
      if (rewrite != null) {
        Reports.rewrote(query, shape, rewrite, standing, nanos, wastedNanos);
      } else if (!firstLeader.isOriginal() && standing.leader().isOriginal()) {
        Reports.demoted(query, shape, standing);
      }
    }
  }

  /** Ends an execution that failed for the caller. */
  public void aborted(SQLException failure, long nanos) {
    if (!router.engine.allowsFallback(failure)) {
      routing.judge().interrupted(move, this, nanos);
    }
  }

  @Override
  public long values() {
    Query.Values values = query.values();
    return ((long) query.sql().hashCode() << 32) + (values == null ? 0 : values.hash());
  }

  @Override
  public boolean mayBound() {
    return mayBound;
  }

  @Override
  public boolean mayTry() {
    return mayTry;
  }

  @Override
  public boolean isLazy() {
    return lazy;
  }

  @Override
  public long timeout() {
    return timeout;
  }

  @Override
  public List<Arm> otherForms() throws SQLException {
    try {
      return draft().otherForms();
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      router.skipTrial(query, e);
      return List.of();
    }
  }

  private void readConditions(Statement statement, boolean alone) throws SQLException {
    if (router.measures()) {
      TimeLimiter limiter = router.limiter();
      lazy = limiter.isLazy(statement);
      // Dropping a result would close such a statement.
      mayBound = !statement.isCloseOnCompletion() && (alone || limiter.sparesOtherResults());
      mayTry = mayBound && alone;
      timeout = TimeUnit.SECONDS.toNanos(statement.getQueryTimeout());
    }
  }

  private void advance(Move next) throws SQLException {
    try {
      take(next);
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      giveUp(e);
    }
  }

  private void giveUp(Throwable failure) throws SQLException {
    decline(Decline.FAILURE);
    router.giveUpPlanning(query, failure);
  }

  /** Makes this the next move or, if its text cannot be sent, the one that the judge gives then. */
  private void take(Move next) throws SQLException {
    move = next;
    Rewrite made = next.arm().isOriginal() ? null : rewriteFor(next);
    rewrite = made == null ? null : router.decider.labelled(made, query);
    if (rewrite != null || next.arm().isOriginal()) {
      return;
    }
    if (next.arm().equals(Arm.GUESS)) {
      router.cache.put(query, UNPLANNED);
      decline(UNPLANNED);
    } else {
      take(routing.judge().failed(next, this));
    }
  }

  private @Nullable Rewrite rewriteFor(Move next) throws SQLException {
    Arm arm = next.arm();
    Optional<Rewrite> known = routing.rewrites().get(arm);
    if (known != null && (known.isEmpty() || stillHolds(known.get()))) {
      return known.orElse(null);
    }
    // After a change of the tables, this execution keeps its judge; later ones may get another.
    Routing stored = known == null ? routing : plan();
    Rewrite made = null;
    try {
      made = draft().decide(arm).rewrite();
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      if (!next.isTentative() || arm.equals(Arm.GUESS)) {
        throw e;
      }
      router.skipTrial(query, e);
    }
    if (known == null) {
      routing = routing.with(arm, made);
    }
    router.cache.put(query, stored.shape() == null ? stored : stored.with(arm, made));
    return made;
  }

  private boolean stillHolds(Rewrite known) throws SQLException {
    long start = System.nanoTime();
    boolean holds = router.engine.stillHold(known.facts());
    checkNanos += System.nanoTime() - start;
    return holds;
  }

  private Routing plan() throws SQLException {
    return router.store(query, Objects.requireNonNull(session), draft());
  }

  private Draft draft() throws SQLException {
    if (draft == null) {
      draft = new Draft(router.decider, query, Objects.requireNonNull(session));
    }
    return draft;
  }

  private long withChecks(long nanos) {
    if (rewrite == null) {
      return nanos;
    }
    boolean costly = rewrite.session().dialect().has(Strategy.COSTLY_TRIALS);
    return nanos + Math.min(checkNanos, costly ? LONGEST_COSTLY_CHECK : LONGEST_CHECK);
  }
}
