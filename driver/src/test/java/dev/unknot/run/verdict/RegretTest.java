package dev.unknot.run.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Judges the policy on made-up statements with noisy times, against always running the best text.
 * docs/choosing.md has the model, and the figures that this prints.
 */
class RegretTest {
  private static final int STATEMENTS = 2000;
  private static final int RUNS = 300;

  @ParameterizedTest
  @CsvSource({"0.05, 1.06, 0.97", "0.25, 1.10, 0.90"})
  void regretIsSmall(double noise, double mostRegret, double leastSettled) throws SQLException {
    Random random = new Random(1);
    double early = 0;
    double late = 0;
    int settled = 0;
    int harmed = 0;
    int slowFirsts = 0;
    for (int statement = 0; statement < STATEMENTS; statement++) {
      double[] times = new double[2 + random.nextInt(6)];
      times[0] = between(random, 20, 5000);
      for (int form = 1; form < times.length; form++) {
        times[form] = Math.max(2, times[0] * between(random, 0.01, 10));
      }
      double best = Arrays.stream(times).min().orElseThrow();
      // A third are single SELECTs, and a third have no favourite.
      double estimate = random.nextInt(3) - 1;
      estimate = estimate > 0 ? times[0] * between(random, 1 / 3.0, 3) : estimate;
      boolean[] warm = new boolean[1];
      Simulation shape =
          new Simulation(
              times.length - 1,
              estimate,
              (text, values) ->
                  times[text]
                      * Math.exp(noise * random.nextGaussian())
                      * (random.nextInt(50) == 0 ? 3 : 1)
                      * (warm[0] ? 1 : 1.5));
      double first = shape.run(0);
      warm[0] = true;
      slowFirsts += first > 2 * 1.5 * times[0] + 30 ? 1 : 0;
      early += Math.log((first + shape.repeat(9)) / (10 * best * mean(noise)));
      settled += times[leader(shape)] <= 1.25 * best ? 1 : 0;
      late += Math.log(shape.repeat(RUNS - 10) / ((RUNS - 10) * best * mean(noise)));
      harmed += times[leader(shape)] > times[0] / 0.9 ? 1 : 0;
    }
    System.out.printf(
        "noise %.2f: runs 1-10 take %.2f of the best, and runs 11-%d %.3f; %.1f%% are near the best"
            + " after ten; %.1f%% end below 0.9x; %.1f%% of first runs take over twice plus 30 ms%n",
        noise,
        Math.exp(early / STATEMENTS),
        RUNS,
        Math.exp(late / STATEMENTS),
        100.0 * settled / STATEMENTS,
        100.0 * harmed / STATEMENTS,
        100.0 * slowFirsts / STATEMENTS);
    assertThat(Math.exp(late / STATEMENTS)).isLessThan(mostRegret);
    assertThat((double) settled / STATEMENTS).isGreaterThan(leastSettled);
    assertThat(harmed).isLessThan(STATEMENTS / 200);
    assertThat(slowFirsts).isLessThan(STATEMENTS / 20);
  }

  private static int leader(Simulation shape) {
    return shape.verdict.leader.isOriginal() ? 0 : Integer.parseInt(shape.verdict.leader.recipe);
  }

  /** What noise and spikes make of a time on average. */
  private static double mean(double noise) {
    return Math.exp(noise * noise / 2) * 1.04;
  }

  private static double between(Random random, double low, double high) {
    return low * Math.pow(high / low, random.nextDouble());
  }
}
