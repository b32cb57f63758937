package dev.unknot.it.overhead;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Measurements, summed up by their ranks, which a few disturbed ones do not move. */
final class Samples {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  int count() {
    return values.size();
  }

  double median() {
    return quantile(0.5);
  }

  String median(int decimals) {
    return Report.number(median(), decimals);
  }

  String quartiles(int decimals) {
    return range(0.25, decimals);
  }

  /** The ranks that hold the true median 19 times in 20, if the samples are independent. */
  String confidence(int decimals) {
    return range(Math.min(0.5, 0.98 / Math.sqrt(count())), decimals);
  }

  private String range(double reach, int decimals) {
    return Report.number(quantile(0.5 - reach), decimals)
        + " to "
        + Report.number(quantile(0.5 + reach), decimals);
  }

  private double quantile(double share) {
    Collections.sort(values);
    double rank = share * (count() - 1);
    double below = values.get((int) rank);
    return below + (values.get((int) Math.ceil(rank)) - below) * (rank - (int) rank);
  }
}
