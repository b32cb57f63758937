package dev.unknot.compare;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.Side;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Times the sides of one statement, whose first runs have warmed the caches. */
final class Stopwatch {
  private static final int MIN_RUNS = 2;
  private static final int MAX_WARM_UPS = 3;
  private static final double WARM_UP_MILLIS = 300;
  static final int STREAMED_ROWS = 10_000;

  private final Method method;
  private final List<Lane> lanes = new ArrayList<>();

  Stopwatch(Method method) {
    this.method = method;
  }

  /** Enters a side with its first run. */
  Lane add(Side side, Answer first, double planningMillis) {
    Lane lane = new Lane(side, first, planningMillis);
    lanes.add(lane);
    return lane;
  }

  /** Runs the sides in rounds, each in a random order, so that no drift favours one. */
  void run(BooleanSupplier stopped) {
    lanes.forEach(Lane::warmUp);
    List<Lane> round = new ArrayList<>(lanes);
    while (!stopped.getAsBoolean()) {
      round.removeIf(lane -> !lane.needsMore());
      if (round.isEmpty()) {
        return;
      }
      Collections.shuffle(round);
      round.forEach(Lane::measure);
    }
  }

  /** One side's runs. */
  final class Lane {
    private final Side side;
    private final Answer first;
    private final double planningMillis;
    private final List<Double> samples = new ArrayList<>();
    private double spent;
    private boolean timedOut;
    private boolean ended;

    private Lane(Side side, Answer first, double planningMillis) {
      this.side = side;
      this.first = first;
      this.planningMillis = planningMillis;
      this.timedOut = first.timedOut();
      this.ended = first.failure() != null || method.runs() == 0;
      // A run this long has little to gain from a warm-up, and costs too much to throw away.
      if (!ended && first.millis() > method.budget().toMillis() && !isLarge()) {
        record(first.millis());
      }
    }

    /** Null if it was not timed. */
    @Nullable Times times() {
      double firstMillis = first.millis() + planningMillis;
      if (timedOut) {
        return new Times(firstMillis, List.of((double) method.timeout().toMillis()), true);
      }
      return samples.isEmpty() ? null : new Times(firstMillis, List.copyOf(samples), false);
    }

    private boolean isLarge() {
      return first.rowCount() > STREAMED_ROWS;
    }

    private boolean needsMore() {
      return !ended
          && samples.size() < method.runs()
          && (samples.size() < MIN_RUNS || spent < method.budget().toMillis());
    }

    private void warmUp() {
      double total = first.millis();
      for (int run = 0; run < MAX_WARM_UPS && total < WARM_UP_MILLIS && !ended; run++) {
        total += once();
      }
    }

    private void measure() {
      double millis = once();
      if (!ended) {
        record(millis);
      }
    }

    private void record(double millis) {
      samples.add(millis);
      spent += millis;
    }

    private double once() {
      try {
        double millis = side.time(isLarge());
        // No snapshot is needed now, and an old one would hold up other sessions' work.
        side.session().rollBack();
        return millis;
      } catch (SQLException e) {
        timedOut = e instanceof SQLTimeoutException && samples.isEmpty();
        ended = true;
        return 0;
      }
    }
  }
}
