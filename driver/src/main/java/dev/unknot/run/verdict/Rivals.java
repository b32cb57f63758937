package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;
import static dev.unknot.run.verdict.Times.SECOND;

import dev.unknot.run.verdict.Move.Purpose;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The texts that wait for a trial, and when each gets one. Trials are free in a shape's second to
 * fourth run, in its third and eighth after a vast gain, or not at all if the original leads and
 * takes over a second. Later ones are paid for out of a twentieth of the time that the shape has
 * run.
 */
final class Rivals {
  /** An original that is faster than this never meets a form that the estimates did not favour. */
  static final long SLOW = 50 * MILLISECOND;

  private static final long WORTH_ANOTHER_FORM = 10 * MILLISECOND;
  private static final int LAST_FREE_RUN = 4;
  private static final int LATE_FREE_RUN = 8;
  private static final int RUNS_TO_REMATCH = 20;

  /** The best text so far; {@code cutOff} if the caller stopped it after that time. */
  record Leader(Arm arm, long nanos, boolean cutOff) {
    boolean isSlowOriginal() {
      return arm.isOriginal() && nanos > SECOND && !cutOff;
    }

    /** Whether a small share of its time is enough to find a form that is far faster. */
    boolean affordsGlances() {
      return arm.isOriginal() && nanos > SECOND / 2 && !cutOff;
    }

    /** The time within which a rival takes the lead. */
    long toBeat(Arm rival) {
      return rival.isOriginal() ? Times.toMatch(nanos) : cutOff ? nanos : nanos * 4 / 5;
    }
  }

  private final long estimate;
  private final List<Arm> waiting = new ArrayList<>(0);
  private final List<Arm> glanced = new ArrayList<>(0);
  private boolean formsListed;
  private int nextRun = 1;
  private long credit;
  private int untilRematch = -1;

  Rivals(long estimate) {
    this.estimate = estimate;
  }

  void ran(long nanos) {
    nextRun = Math.min(nextRun + 1, LATE_FREE_RUN + 1);
    if (untilRematch > 0 && --untilRematch == 0 && !waiting.contains(Arm.ORIGINAL)) {
      waiting.add(Arm.ORIGINAL);
    }
    credit = Math.min(credit + nanos / 20, 4 * nanos + 10 * MILLISECOND);
  }

  /** The original's first loss may be down to a busy moment, and it is the safer text. */
  void originalLost() {
    untilRematch = untilRematch < 0 ? RUNS_TO_REMATCH : untilRematch;
  }

  void addFirst(Arm arm) {
    waiting.remove(arm);
    waiting.add(0, arm);
  }

  /** Forgets which texts have lost. */
  void reset(Arm leader, Arm guess, boolean free) {
    waiting.clear();
    glanced.clear();
    formsListed = false;
    nextRun = free ? 1 : nextRun;
    for (Arm arm : List.of(guess, Arm.ORIGINAL)) {
      if (!arm.equals(leader)) {
        addFirst(arm);
      }
    }
  }

  boolean awaits(Arm arm) {
    return waiting.contains(arm);
  }

  /** Whether the other forms should be planned now. */
  boolean wantForms(Leader leader) {
    return !formsListed
        && glanced.containsAll(waiting)
        && leader.nanos >= (leader.arm.isOriginal() ? SLOW : WORTH_ANOTHER_FORM)
        && (isFree(leader) || leader.affordsGlances() || credit >= leader.nanos);
  }

  void addForms(List<Arm> forms, Arm leader) {
    if (!formsListed) {
      formsListed = true;
      waiting.addAll(0, forms);
      waiting.remove(leader);
    }
  }

  /** The trial that {@link #take} would give. */
  @Nullable Move due(Leader leader) {
    waiting.remove(leader.arm);
    if (waiting.isEmpty()) {
      return null;
    }
    Arm rival = waiting.get(0);
    if (!rival.isOriginal() && leader.nanos < WORTH_ANOTHER_FORM) {
      return null;
    }
    long budget = leader.toBeat(rival);
    // The guess is back only because the original proved far slower than its budget assumed.
    boolean secondChance = rival.equals(Arm.GUESS) && nextRun == 2;
    if (isFree(leader) || secondChance || credit >= budget) {
      return Move.bounded(rival, budget, Purpose.TRIAL);
    }
    // A glance costs a slow original too little to notice, and finds the largest gains at once.
    return leader.affordsGlances() && !glanced.contains(rival)
        ? Move.bounded(rival, leader.nanos * 7 / 100, Purpose.TRIAL)
        : null;
  }

  /** Takes a rival out of the queue, so that no other connection tries it at the same time. */
  @Nullable Move take(Leader leader) {
    Move trial = due(leader);
    if (trial != null) {
      waiting.remove(0);
      credit = Math.max(0, credit - trial.budget());
    }
    return trial;
  }

  /** A rival that only had a glance waits for a full trial. */
  void overran(Move trial, Leader leader) {
    if (2 * trial.budget() < leader.toBeat(trial.arm()) && !glanced.contains(trial.arm())) {
      glanced.add(trial.arm());
      waiting.add(trial.arm());
    }
  }

  private boolean isFree(Leader leader) {
    // If the original is as slow as estimated, the second run must already be at its best.
    boolean clearWin =
        !leader.arm.isOriginal() && estimate > 250 * MILLISECOND && estimate > 3 * leader.nanos;
    // So it must if the form takes about a second or less: a better original is then no slow one.
    boolean canWait =
        !leader.arm.isOriginal()
            && leader.nanos > 150 * MILLISECOND
            && leader.nanos < SECOND + SECOND / 10;
    // Where the original is very slow, the leader is good enough for trials to be spread out.
    if (clearWin && estimate > 3 * SECOND && estimate > 10 * leader.nanos) {
      return nextRun == 3 || nextRun == LATE_FREE_RUN;
    }
    return nextRun <= LAST_FREE_RUN
        && !leader.isSlowOriginal()
        && !((clearWin || canWait) && nextRun == 2);
  }
}
