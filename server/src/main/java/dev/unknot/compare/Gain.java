package dev.unknot.compare;

/** How many times faster B is than A. */
public record Gain(Times a, Times b) {
  private static final double MARGIN = 1.1;
  private static final double MARGIN_WITH_FEW_SAMPLES = 1.5;
  private static final double SMALLEST_GAP_MILLIS = 1;

  /** What the intervals allow to be said. */
  public enum Speed {
    FASTER,
    SLOWER,
    NO_CLEAR_DIFFERENCE
  }

  /** The ratio of the medians; only a bound if a side timed out. */
  public double ratio() {
    return a.median() / b.median();
  }

  public double low() {
    return a.low() / b.high();
  }

  public double high() {
    return a.high() / b.low();
  }

  public boolean isBound() {
    return a.timedOut() || b.timedOut();
  }

  public Speed speed() {
    return beats(b, a) ? Speed.FASTER : beats(a, b) ? Speed.SLOWER : Speed.NO_CLEAR_DIFFERENCE;
  }

  private static boolean beats(Times fast, Times slow) {
    boolean few = Math.min(fast.samples().size(), slow.samples().size()) < Times.ENOUGH_SAMPLES;
    return slow.low() > fast.high() * (few ? MARGIN_WITH_FEW_SAMPLES : MARGIN)
        && slow.median() - fast.median() >= SMALLEST_GAP_MILLIS;
  }
}
