package dev.unknot.plan;

/**
 * Bounds the work of planning one statement. It counts steps and not time, so that a statement is
 * treated alike on a busy machine and on an idle one. A step is about one node made or examined.
 */
public final class Budget {
  private static final long BASE_STEPS = 200_000;
  private static final long STEPS_PER_TOKEN = 50;

  private final long steps;
  private long left;

  /** Planning has to stop. It is no Declined, after which a rule would try its next option. */
  public static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Exhausted(long steps) {
      super("planning it would take more than " + steps + " steps", null, false, false);
    }
  }

  /** For a statement of this many tokens. */
  public Budget(int tokens) {
    this.steps = BASE_STEPS + STEPS_PER_TOKEN * tokens;
    this.left = steps;
  }

  /** Counts some steps, and throws {@link Exhausted} if there were not so many left. */
  public void spend(long some) {
    left -= some;
    if (left < 0) {
      throw new Exhausted(steps);
    }
  }

  /** Starts over, for forms that are planned after the first. */
  public void renew() {
    left = steps;
  }
}
