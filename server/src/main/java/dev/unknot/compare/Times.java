package dev.unknot.compare;

import java.util.List;

/**
 * The measured runs of one side, in milliseconds.
 *
 * @param first the run whose answer was compared, planning included
 * @param timedOut whether the side ran past the timeout, which is then its only sample
 */
public record Times(double first, List<Double> samples, boolean timedOut) {
  /** With fewer samples, even their whole range holds the median less than 95 times in 100. */
  static final int ENOUGH_SAMPLES = 6;

  private static final double TAIL = 0.025;

  public double median() {
    return (ranked((samples.size() - 1) / 2) + ranked(samples.size() / 2)) / 2;
  }

  /** The lower end of the median's 95% interval. */
  public double low() {
    return ranked(trimmed());
  }

  /** Its upper end. */
  public double high() {
    return timedOut ? Double.POSITIVE_INFINITY : ranked(samples.size() - 1 - trimmed());
  }

  private double ranked(int rank) {
    return samples.stream().sorted().toList().get(rank);
  }

  /** The sign test: how many samples to drop at each end, whatever their distribution. */
  private int trimmed() {
    int count = samples.size();
    double chance = Math.pow(0.5, count);
    double tail = chance;
    int trimmed = 0;
    while (trimmed < count / 2) {
      chance = chance * (count - trimmed) / (trimmed + 1);
      tail += chance;
      if (tail > TAIL) {
        break;
      }
      trimmed++;
    }
    return trimmed;
  }
}
