package dev.unknot.run.verdict;

import org.jspecify.annotations.Nullable;

/** Always sends the same text, and measures nothing. */
public enum Fixed implements Judge {
  ORIGINAL(Arm.ORIGINAL),
  GUESS(Arm.GUESS);

  private final Move only;

  Fixed(Arm arm) {
    this.only = Move.unbounded(arm);
  }

  @Override
  public boolean leavesAlone(Occasion occasion) {
    return this == ORIGINAL;
  }

  @Override
  public Move open(Occasion occasion) {
    return only;
  }

  @Override
  public Move overran(Move move, Occasion occasion) {
    return only;
  }

  @Override
  public Move failed(Move move, Occasion occasion) {
    return Move.ORIGINAL;
  }

  @Override
  public @Nullable Move finished(Move move, Occasion occasion, long nanos) {
    return null;
  }

  @Override
  public void answered(Move move, Occasion occasion, long nanos, long rows) {}

  @Override
  public void interrupted(Move move, Occasion occasion, long nanos) {}

  @Override
  public Standing standing(long values) {
    return new Standing(only.arm(), "", 0);
  }
}
