package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.TimeLimiter.Overrun;
import dev.unknot.ledger.Decline;
import dev.unknot.plan.BoundValues;
import dev.unknot.run.control.Order;
import dev.unknot.run.describe.Signature;
import dev.unknot.run.monitor.Monitor;
import dev.unknot.run.verdict.Occasion;
import dev.unknot.run.verdict.Step;
import dev.unknot.run.verdict.Turn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One call of a query that may be rewritten. It takes steps until one gives the caller its rows.
 */
final class Execution implements Occasion {
  /** A basis can fail its check for a wrong guess at the session, and again for DDL. */
  private static final int MOST_PLANNINGS = 3;

  /** What planning each new text adds to a form's time. Any more is the JVM warming up. */
  private static final long MOST_PLANNING_NANOS = 1_000_000;

  private static final Step UNMEASURED = new Step(Rewriter.UNMEASURED, 0, Step.Purpose.ANSWER);

  private final Runner runner;
  private final Query query;
  private final Shape shape;
  private final Original original;
  private final Deadline deadline;

  /** By recipe. They are the forms' own fault only if another text then answers. */
  private final Map<String, SQLException> failures = new LinkedHashMap<>();

  private @Nullable Rewriter rewriter;
  private @Nullable Turn turn;
  private @Nullable Rewrite rewrite;
  private Decline decline = Decline.MEASURED;
  private Order order = Order.NONE;

  /** Whether the verdict is to learn nothing more, as the original answers for another reason. */
  private boolean excused;

  Execution(Runner runner, Query query, Shape shape, Original original) throws SQLException {
    this.runner = runner;
    this.query = query;
    this.shape = shape;
    this.original = original;
    this.deadline = new Deadline(query.caller());
  }

  Answer run() throws SQLException {
    runner.reports.seen();
    runner.ranAs(shape);
    try {
      Answer answer = null;
      runner.activity.exclusive.lock();
      try {
        answer = mayBegin() ? takeSteps() : null;
      } finally {
        runner.activity.exclusive.unlock();
      }
      answer = answer == null ? asWritten() : answer;
      failures.forEach(this::blame);
      return answer;
    } finally {
      deadline.restore();
    }
  }

  private boolean mayBegin() throws SQLException {
    if (runner.ban(query.sql()) != null) {
      excuse(Monitor.isSwitchedOff() ? Decline.SWITCHED_OFF : Decline.UNSAFE);
    } else if (query.obstacle() != null) {
      excuse(Decline.OPTIONS);
    } else {
      BoundValues values = Objects.requireNonNullElse(query.values(), BoundValues.UNKNOWN);
      try {
        rewriter = new Rewriter(runner, query, shape, values);
        order = runner.orders.on(shape, query, rewriter.session().dialect());
        Optional.ofNullable(order.ban()).ifPresent(this::excuse);
      } catch (SQLException e) {
        planningFailed(e);
        excuse(Decline.FAILURE);
      }
    }
    return isFree();
  }

  /** Null if the original is to answer. */
  private @Nullable Answer takeSteps() throws SQLException {
    String pinned = order.form();
    if (pinned != null || runner.insistsOn(shape, query)) {
      if (runner.reports.recentFailure(query) != null) {
        excuse(Decline.FAILURE);
        return null;
      } else if (pinned != null) {
        return take(new Step(pinned, 0, Step.Purpose.ANSWER));
      }
      Answer answer = take(UNMEASURED);
      if (answer != null || rewrite != null || !runner.settings.measures() || !isFree()) {
        return answer;
      }
    }
    Turn steps = new Turn(shape.verdict, this);
    turn = steps;
    try {
      Answer answer = null;
      while (answer == null && turn != null && isFree()) {
        Step step = steps.next();
        if (step.equals(Step.ORIGINAL)) {
          break;
        }
        answer = take(step);
      }
      return answer;
    } finally {
      steps.endTrials();
    }
  }

  /** Null unless the step gives the caller its rows. */
  private @Nullable Answer take(Step step) throws SQLException {
    for (int planning = 0; planning < MOST_PLANNINGS && isFree(); planning++) {
      try {
        long start = System.nanoTime();
        Rewrite ready = ready(step);
        long planned = Math.min(System.nanoTime() - start, MOST_PLANNING_NANOS);
        if (ready != null) {
          return send(step, ready, rewriter().plannedFromMemory() ? planned : 0);
        } else if (turn != null && !excused) {
          turn.wasUnfit(0);
        }
        return null;
      } catch (Rewriter.Stale again) {
        query.caller().dropTwin();
      }
    }
    excuse(excused ? decline : Decline.UNSAFE);
    return null;
  }

  /**
   * The step's rewrite. The original too needs one before it may be stopped and sent again, since
   * that shows that this very text has no effects.
   */
  private @Nullable Rewrite ready(Step step) throws SQLException {
    String recipe = step.isOriginal() && turn != null ? turn.bestForm() : step.recipe();
    Rewrite ready;
    try {
      ready = recipe == null ? null : rewriter().rewrite(recipe);
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      if (e instanceof Rewriter.Stale stale) {
        throw stale;
      }
      String reason = planningFailed(e);
      if (turn != null && recipe != null && !excused) {
        shape.verdict.drop(recipe, reason);
      }
      return null;
    }
    Values values = query.values();
    if (ready == null) {
      decline = rewriter().decline();
    } else if (values != null && !values.cover(ready.markerCount())) {
      // Only the original can give the driver's own answer to a missing value.
      excuse(Decline.OPTIONS);
    }
    rewrite = ready == null ? rewrite : ready;
    return isFree() ? ready : null;
  }

  private @Nullable Answer send(Step step, Rewrite ready, long planningNanos) throws SQLException {
    Dispatch dispatch = new Dispatch(runner, query, rewriter());
    deadline.beforeText();
    long granted = budget(step, dispatch);
    boolean counted = granted > 0 && step.isOriginal() && ready.forbidsTimer();
    if (counted && !keepsRowBudget(step, ready)) {
      return null;
    }
    long budget = counted ? 0 : granted;
    long start = System.nanoTime();
    // The first row of a lazy result says nothing about the time of the others.
    TimeLimiter.Reader drops =
        step.isTentative() && dispatch.lazy ? rows -> drop(rows, start, budget) : null;
    Answer answer;
    try {
      answer =
          step.isOriginal()
              ? dispatch.original(budget, drops == null ? rows -> {} : drops)
              : dispatch.rewrite(ready, budget, drops);
    } catch (SQLException e) {
      if (e instanceof Rewriter.Stale) {
        throw e;
      }
      failed(step, ready, e, budget, System.nanoTime() - start);
      return null;
    }
    long nanos = System.nanoTime() - start + (step.isOriginal() ? 0 : planningNanos);
    if (answer == null) {
      decline = Decline.UNSAFE;
      if (turn != null) {
        turn.wasUnfit(nanos);
      }
      return null;
    } else if (drops != null) {
      finished(nanos);
      // The verdict has its time, and the same text now runs for the caller.
      turn = null;
      return step.isOriginal() ? null : take(new Step(step.recipe(), 0, Step.Purpose.ANSWER));
    } else if (step.isOriginal()) {
      return delivered(answer, nanos, false);
    }
    long wasted = Math.max(0, deadline.spent() - nanos);
    LongConsumer report =
        total -> {
          finished(total);
          runner.reports.rewrote(
              query, shape, ready, rewriter().session().dialect(), total, wasted);
        };
    if (!dispatch.lazy) {
      report.accept(nanos);
      return answer;
    }
    ResultSet rows = Objects.requireNonNull(answer.rows());
    answer.resumeBy(
        new Resumption(rows, runner, dispatch, ready, failure -> blame(ready.recipe(), failure)));
    return answer.metered(shape, nanos, report);
  }

  private boolean keepsRowBudget(Step step, Rewrite ready) throws SQLException {
    long start = System.nanoTime();
    try {
      RowBudget.rehearse(
          runner, OwnText.original(query, ready), rewriter().session().dialect(), step.budget());
    } catch (SQLException e) {
      failed(step, ready, e, step.budget(), System.nanoTime() - start);
      return false;
    }
    deadline.beforeText();
    return true;
  }

  /** A limit that is due first takes the budget's place. So does the pace of a slow reader. */
  private long budget(Step step, Dispatch dispatch) {
    long limit = rewriter().session().timeLimit();
    boolean needless =
        step.budget() >= Math.min(deadline.left(), limit > 0 ? limit : Long.MAX_VALUE);
    return needless || (dispatch.streams && !step.isTentative()) ? 0 : step.budget();
  }

  private void drop(ResultSet rows, long start, long budget) throws SQLException {
    try (rows) {
      for (long left = shape.rowsWanted; left > 0 && rows.next(); left--) {
        if (budget > 0 && System.nanoTime() - start > budget) {
          throw new Overrun(null);
        }
      }
    }
  }

  /** Throws unless another text may follow. */
  private void failed(Step step, Rewrite ready, SQLException failure, long budget, long nanos)
      throws SQLException {
    if (!mayGoOn(failure)) {
      if (turn != null) {
        turn.interrupted(nanos);
      }
      throw reported(failure);
    }
    query.caller().dropTwin();
    if (failure instanceof Overrun
        && turn != null
        && step.budget() > 0
        && (step.isOriginal() || (budget > 0 && nanos >= budget))) {
      turn.overran(nanos);
      return;
    } else if (!step.isOriginal()) {
      try {
        rewriter().confirm(ready.basis());
      } catch (SQLException e) {
        if (e instanceof Rewriter.Stale || !mayGoOn(e)) {
          throw e;
        }
      }
      if (!runner.settings.fallback()) {
        throw reported(failure);
      }
      failures.put(ready.recipe(), reported(failure));
      decline = Decline.FAILURE;
    }
    if (turn != null) {
      turn.wasUnfit(nanos);
    }
  }

  private boolean mayGoOn(SQLException failure) {
    return !deadline.isOver()
        && (failure instanceof Overrun || runner.engine.allowsFallback(failure));
  }

  private static SQLException reported(SQLException failure) {
    return failure instanceof Overrun overrun ? overrun.reported() : failure;
  }

  private Answer asWritten() throws SQLException {
    deadline.beforeText();
    long start = System.nanoTime();
    ResultSet rows;
    try {
      rows = original.run();
    } catch (SQLException e) {
      if (!excused && !runner.engine.allowsFallback(e)) {
        shape.verdict.interrupted(System.nanoTime() - start);
      }
      throw e;
    }
    long nanos = System.nanoTime() - start;
    boolean lazy = rows != null && runner.limiter().isLazy(query.caller().original());
    shape.lazy = lazy;
    return delivered(new Answer(rows), nanos, lazy);
  }

  /** Hands over the original's rows. */
  private Answer delivered(Answer answer, long nanos, boolean lazy) throws SQLException {
    runner.reports.declined(decline);
    ResultSet rows = answer.rows();
    if (rewrite != null && rows != null && runner.engine.describesTypes()) {
      rewrite.fitting().real.sawRun(Signature.of(rows.getMetaData()));
    }
    if (turn == null || excused) {
      return answer;
    } else if (lazy) {
      return answer.metered(shape, nanos, this::finished);
    }
    finished(nanos);
    return answer;
  }

  private void finished(long nanos) {
    if (turn != null && turn.finished(nanos)) {
      runner.reports.demoted(query, shape, rewriter().session().dialect());
    }
    runner.orders.keepVerdict(shape);
  }

  private void blame(String recipe, SQLException failure) {
    String reason = runner.reports.fellBack(query, "its rewrite failed", failure);
    shape.verdict.drop(recipe, reason);
    runner.reports.rememberFailure(query, reason, Reports.LIFE_OF_FAILED_RUN);
  }

  /** Throws unless the original may be sent after this failure, and returns the reason if so. */
  private String planningFailed(Throwable failure) throws SQLException {
    if (failure instanceof SQLException e && deadline.isOver()) {
      throw reported(e);
    }
    decline = Decline.FAILURE;
    excused |= Reports.blamesTransaction(failure);
    return runner.reports.planningFailed(query, failure);
  }

  private void excuse(Decline why) {
    decline = why;
    excused = true;
  }

  /** Whether nothing has come up that leaves this execution to the original. */
  private boolean isFree() {
    if (!excused && rewriter().risk() != null) {
      excuse(Decline.ISOLATION);
    }
    return !excused;
  }

  private Rewriter rewriter() {
    return Objects.requireNonNull(rewriter);
  }

  @Override
  public long values() {
    return query.valueHash();
  }

  @Override
  public boolean mayStop() {
    return query.caller().isAlone() || runner.limiter().sparesOtherResults();
  }

  @Override
  public boolean mayGlance() {
    return !rewriter().session().dialect().has(Strategy.COSTLY_TRIALS);
  }

  @Override
  public boolean budgetsChangePlans() {
    return rewriter().session().dialect().has(Strategy.BUDGETS_CHANGE_PLANS);
  }

  @Override
  public long timeout() {
    return deadline.timeout();
  }

  @Override
  public @Nullable Favourite favourite() throws SQLException {
    try {
      Rewrite first = rewriter().favourite("").rewrite();
      decline = first == null ? rewriter().decline() : Decline.MEASURED;
      return first == null ? null : new Favourite(first.recipe(), rewriter().estimate());
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      planningFailed(e);
      return null;
    } finally {
      shape.decline = decline;
    }
  }

  @Override
  public @Nullable List<String> recipes(boolean all) throws SQLException {
    if (!mayGlance()) {
      // Where a trial is dear, only the favourite is worth one.
      Favourite only = favourite();
      return only == null ? List.of() : List.of(only.recipe());
    }
    try {
      Outcome outcome = rewriter().outcome();
      List<String> recipes =
          (all ? outcome.forms() : outcome.likelyForms()).stream().map(Form::recipe).toList();
      boolean understood = outcome.originalCost() > 0;
      decline =
          !recipes.isEmpty() ? Decline.MEASURED : understood ? Decline.NO_GAIN : Decline.UNSAFE;
      return recipes.isEmpty() && rewriter().missedTables() ? null : recipes;
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      planningFailed(e);
      return null;
    } finally {
      shape.decline = decline;
    }
  }
}
