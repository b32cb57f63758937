package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;

import dev.unknot.run.verdict.Step.Purpose;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of one execution, and what they teach its verdict. */
public final class Turn {
  /** What a first run may lose however quick the original is. */
  private static final long GRACE = 25 * MILLISECOND;

  private final Verdict verdict;
  private final long values;
  private final Deque<Step> steps = new ArrayDeque<>();
  private Step step = Step.ORIGINAL;
  private @Nullable String bestForm;
  private boolean holdsTrials;
  private boolean demoted;

  /** The leading form, once it has left this execution to the original, and the time it took. */
  private @Nullable Rival deserter;

  private long deserterNanos;

  /** Lays out the steps, and plans if need be. */
  public Turn(Verdict verdict, Occasion occasion) throws SQLException {
    this.verdict = verdict;
    this.values = occasion.values();
    boolean started;
    boolean wantsForms;
    boolean firstRound;
    synchronized (verdict) {
      started = verdict.started;
      firstRound = verdict.isInFirstRound();
      wantsForms = verdict.wantsForms() && !verdict.trying && occasion.mayStop();
    }
    if (!started) {
      start(occasion.favourite(), occasion);
      return;
    }
    long before = System.nanoTime();
    List<String> recipes = wantsForms ? occasion.recipes(!firstRound) : null;
    synchronized (verdict) {
      if (wantsForms) {
        verdict.listOrWait(recipes);
        verdict.lose(System.nanoTime() - before);
      }
      challenge(occasion);
      lead(occasion);
    }
  }

  private void start(Occasion.@Nullable Favourite favourite, Occasion occasion) {
    if (favourite == null || !occasion.mayStop()) {
      synchronized (verdict) {
        verdict.started = true;
      }
      return;
    }
    long estimate = favourite.estimate();
    synchronized (verdict) {
      verdict.estimate = estimate;
      verdict.rival(favourite.recipe()).rematches = 1;
    }
    bestForm = favourite.recipe();
    glance(Math.min(estimate / 10, GRACE), occasion);
    long budget = estimate / 2 + GRACE;
    // Where the original could finish within the caller's timeout, it must get the chance.
    budget = estimate < occasion.timeout() ? Math.min(budget, occasion.timeout() / 2) : budget;
    steps.add(new Step(favourite.recipe(), budget, Purpose.TRIAL));
  }

  private void challenge(Occasion occasion) {
    bestForm = verdict.bestForm();
    long time = verdict.pace.nanos();
    if (bestForm == null || !occasion.mayStop()) {
      return;
    }
    if (occasion.timeout() > 0 && !verdict.cutOff) {
      // The leader must still finish within the caller's timeout.
      time = Math.min(time, occasion.timeout() - time - time / 2);
    }
    List<Step> trials = verdict.trying ? List.of() : verdict.trials(time);
    if (trials.isEmpty() || !trials.get(0).isOriginal()) {
      boolean formLeads = !verdict.leader.isOriginal() && values != verdict.lastValues;
      glance(verdict.skew.glance(values, time, formLeads), occasion);
    }
    holdsTrials = !trials.isEmpty();
    verdict.trying |= holdsTrials;
    steps.addAll(trials);
  }

  private void glance(long budget, Occasion occasion) {
    if (budget >= Rival.LEAST_BUDGET && occasion.mayGlance()) {
      steps.add(new Step(Verdict.ORIGINAL, budget, Purpose.GLANCE));
    }
  }

  private void lead(Occasion occasion) {
    if (verdict.leader.isOriginal()) {
      return;
    }
    long patience =
        Math.max(
            10 * verdict.pace.nanos() + 100 * MILLISECOND,
            Math.max(verdict.original.nanos, verdict.estimate));
    // A budget is part of the text, which drivers and servers cache, so few different ones are
    // used.
    long budget = Long.highestOneBit(patience) * 2;
    boolean proven =
        (values == verdict.lastValues && !occasion.budgetsChangePlans()) || !occasion.mayStop();
    steps.add(new Step(verdict.leader.recipe, proven ? 0 : budget, Purpose.ANSWER));
  }

  /** The next text to send. The last is always {@link Step#ORIGINAL}. */
  public Step next() {
    step = steps.isEmpty() ? Step.ORIGINAL : steps.remove();
    return step;
  }

  /** A form of this shape, if it has any. */
  public @Nullable String bestForm() {
    return bestForm;
  }

  /** The step ran out of its budget, and was stopped after this long. */
  public void overran(long nanos) {
    if (nanos > 2 * step.budget() + GRACE) {
      // The database could not be stopped, as while it compiles a plan. The others would do the
      // same.
      steps.removeIf(next -> next.purpose() == Purpose.TRIAL && holdsTrials);
    }
    synchronized (verdict) {
      Rival rival = missed(step.budget());
      rival.ran(step.budget(), false);
      if (rival.isOriginal()) {
        verdict.skew.sawSlow(values, verdict.skew.isKnown() ? rival.nanos : 0);
      }
    }
  }

  /** The step's form is not to be had for this text or these values, as this much time showed. */
  public void wasUnfit(long nanos) {
    synchronized (verdict) {
      missed(nanos).forfeit(step.budget());
    }
  }

  private Rival missed(long nanos) {
    Rival rival = verdict.rival(step.recipe());
    if (step.isTentative()) {
      verdict.lose(nanos);
      demoted |= !verdict.started && !rival.isOriginal();
    } else {
      deserter = rival;
      deserterNanos = nanos;
    }
    return rival;
  }

  /** The caller's cancel or timeout ended the step after this long. */
  public void interrupted(long nanos) {
    if (step.isOriginal()) {
      verdict.interrupted(nanos);
    } else if (nanos > 500 * MILLISECOND) {
      synchronized (verdict) {
        Rival rival = verdict.rival(step.recipe());
        rival.ran(nanos, false);
        if (!verdict.started
            || (!step.isTentative() && Times.dwarfs(nanos, verdict.pace.nanos()))) {
          verdict.depose();
        }
      }
    }
  }

  /**
   * The step gave all its rows.
   *
   * @return whether the original has taken the place of a form that led, or was the favourite
   */
  public boolean finished(long nanos) {
    synchronized (verdict) {
      Rival rival = verdict.rival(step.recipe());
      boolean formLed = !verdict.leader.isOriginal();
      if (verdict.leader.equals(deserter)) {
        // This is what choosing that form has cost.
        verdict.original.ran(nanos, true);
        verdict.led(values, deserterNanos + nanos);
      } else if (!rival.isOriginal() || !verdict.wasQuickValues(values, nanos)) {
        judge(rival, nanos);
      }
      return (formLed || demoted) && verdict.leader.isOriginal();
    }
  }

  private void judge(Rival rival, long nanos) {
    if (rival.equals(verdict.leader)) {
      verdict.led(values, nanos);
    } else if (verdict.pace.runs() == 0 || nanos <= rival.toBeat(verdict.pace.nanos())) {
      verdict.crown(rival, values, nanos);
    } else {
      rival.ran(nanos, true);
    }
  }

  /** Lets other executions hold trials again. */
  public void endTrials() {
    if (holdsTrials) {
      holdsTrials = false;
      synchronized (verdict) {
        verdict.trying = false;
      }
    }
  }
}
