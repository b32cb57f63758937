package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;

import dev.unknot.run.verdict.Move.Purpose;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values for which a shape's original is quick, though it is slow for others. Once both
 * kinds have been seen, new values first get the original under a small budget. Until then, that
 * happens to a few of them, and ever more rarely.
 */
final class Skew {
  private static final long WORTH_A_SPOT_CHECK = 10 * MILLISECOND;
  private static final int EARLY_SPOT_CHECKS = 3;
  private static final int LONGEST_GAP = 256;

  /** After so many new values in a row were quick, the slow ones are taken for an accident. */
  private static final int PASSES_TO_FORGET = 32;

  private long screen;
  private int passes;
  private int spotChecks;
  private int gap = 8;
  private int untilSpotCheck;

  boolean isKnown() {
    return screen > 0;
  }

  /** Notes that the original took this long for some values, and far longer for others. */
  void found(long quickNanos) {
    screen = Math.max(screen, 4 * quickNanos + 5 * MILLISECOND);
  }

  /** The move that tells which kind these new values are; null if they are not to be told. */
  @Nullable Move screen(Rivals.Leader leader) {
    if (isKnown()) {
      return Move.bounded(Arm.ORIGINAL, Math.min(screen, leader.nanos()), Purpose.SCREEN);
    }
    if (leader.arm().isOriginal() || leader.nanos() < WORTH_A_SPOT_CHECK || untilSpotCheck-- > 0) {
      return null;
    }
    if (++spotChecks >= EARLY_SPOT_CHECKS) {
      gap = Math.min(2 * gap, LONGEST_GAP);
      untilSpotCheck = gap;
    }
    return Move.bounded(Arm.ORIGINAL, leader.nanos() / 2, Purpose.SCREEN);
  }

  void sawHeavy() {
    passes = 0;
  }

  /** Returns whether the original has now been quick for long enough to forget the rest. */
  boolean sawLight() {
    if (++passes < PASSES_TO_FORGET) {
      return false;
    }
    passes = 0;
    screen = 0;
    return true;
  }
}
