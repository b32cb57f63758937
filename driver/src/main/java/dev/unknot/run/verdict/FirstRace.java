package dev.unknot.run.verdict;

import dev.unknot.run.verdict.Move.Purpose;
import org.jspecify.annotations.Nullable;

/**
 * The judge of a shape that must keep to one text, since its LIMIT cuts an order with ties. The
 * guess and the original race within the first execution, or within each of several at once. The
 * first rows delivered end the race.
 */
public final class FirstRace implements Judge {
  private final long estimate;
  private volatile @Nullable Arm winner;
  private Arm first = Arm.GUESS;
  private boolean guessOverran;
  private boolean originalOverran;
  private long guessNanos;
  private long originalNanos;

  public FirstRace(long estimate) {
    this.estimate = estimate;
  }

  @Override
  public boolean leavesAlone(Occasion occasion) {
    return Arm.ORIGINAL.equals(winner);
  }

  @Override
  public synchronized Move open(Occasion occasion) {
    if (winner != null) {
      return Move.unbounded(winner);
    }
    return occasion.mayBound()
        ? Move.bounded(first, Times.firstBudget(estimate, occasion), Purpose.TRIAL)
        : settle(Arm.ORIGINAL);
  }

  @Override
  public synchronized Move overran(Move move, Occasion occasion) {
    if (winner != null) {
      return settle(Arm.GUESS);
    }
    if (move.arm().isOriginal()) {
      originalOverran = true;
      return guessOverran
          ? Move.bounded(Arm.GUESS, move.budget(), Purpose.TRIAL)
          : settle(Arm.GUESS);
    }
    guessOverran = true;
    // The choice is for good, so the guess gets a second chance if the estimate was too low.
    return originalOverran || !occasion.mayTry() || occasion.timeout() > 0
        ? settle(Arm.ORIGINAL)
        : Move.bounded(Arm.ORIGINAL, 3 * move.budget(), Purpose.TRIAL);
  }

  @Override
  public synchronized Move failed(Move move, Occasion occasion) {
    return move.arm().isOriginal() ? settle(Arm.GUESS) : fallBack();
  }

  @Override
  public synchronized @Nullable Move finished(Move move, Occasion occasion, long nanos) {
    Arm best;
    if (move.arm().isOriginal()) {
      originalNanos = nanos;
      best = guessOverran || nanos <= Times.toMatch(guessNanos) ? Arm.ORIGINAL : Arm.GUESS;
    } else {
      guessNanos = nanos;
      best = Arm.GUESS;
      if (winner == null && !originalOverran && isWorthRacing(nanos, occasion)) {
        return Move.bounded(Arm.ORIGINAL, Times.toMatch(nanos), Purpose.TRIAL);
      }
    }
    Move last = settle(best);
    return last.arm().equals(move.arm()) && !occasion.isLazy() ? null : last;
  }

  /** Losing, the original makes this execution three times as long. */
  private boolean isWorthRacing(long nanos, Occasion occasion) {
    return occasion.mayTry()
        && (occasion.timeout() == 0 || 4 * nanos < occasion.timeout())
        && (nanos < Times.SECOND || estimate < 10 * nanos);
  }

  @Override
  public void answered(Move move, Occasion occasion, long nanos, long rows) {}

  @Override
  public synchronized void interrupted(Move move, Occasion occasion, long nanos) {
    // Otherwise a caller who always cancels would start the same race again each time.
    if (nanos < Times.SECOND / 2 || winner != null) {
      return;
    }
    if (!move.arm().isOriginal()) {
      guessOverran = true;
      first = Arm.ORIGINAL;
    } else if (guessNanos > 0) {
      settle(Arm.GUESS);
    } else {
      first = Arm.GUESS;
    }
  }

  @Override
  public synchronized Standing standing(long values) {
    Arm leader = winner == null ? Arm.GUESS : winner;
    if (!guessOverran && originalNanos == 0 && !originalOverran) {
      return new Standing(leader, "", 0);
    }
    String form = guessNanos > 0 ? "took " + Times.show(guessNanos) : "ran out of its time budget";
    String original =
        originalNanos > 0
            ? " and the original " + (guessNanos > 0 ? "" : "took ") + Times.show(originalNanos)
            : originalOverran ? " and the original was stopped after longer" : "";
    String evidence =
        "measured in the first run: the rewrite "
            + form
            + original
            + "; a row limit cuts an order that may have ties, so that choice is kept";
    return new Standing(leader, evidence, originalNanos);
  }

  private Move fallBack() {
    settle(Arm.ORIGINAL);
    return Move.ORIGINAL;
  }

  /** The move for the winner, which is this text unless there is one already. */
  private Move settle(Arm arm) {
    Arm settled = winner == null ? arm : winner;
    winner = settled;
    return Move.unbounded(settled);
  }
}
