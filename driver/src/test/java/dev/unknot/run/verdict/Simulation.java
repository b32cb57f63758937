package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Executions of one shape, whose texts take the times that a function gives. Text 0 is the
 * original.
 */
final class Simulation implements Occasion {
  /** The steps of the last run. */
  final List<Step> steps = new ArrayList<>();

  final Verdict verdict;

  /** From a text and the values to milliseconds. */
  ToDoubleBiFunction<Integer, Long> millis;

  /** The text that answered last. */
  int answered;

  int plannings;
  long timeout;

  private final int forms;
  private final double estimate;
  private long values;

  /**
   * A shape that has not run.
   *
   * @param estimate the original's in milliseconds if form 1 is favoured, 0 if none is, and -1 for
   *     a single SELECT
   */
  Simulation(int forms, double estimate, ToDoubleBiFunction<Integer, Long> millis) {
    this.verdict = new Verdict(estimate >= 0);
    this.forms = forms;
    this.estimate = estimate;
    this.millis = millis;
  }

  /** One execution, and the milliseconds that its caller waits. */
  double run(long withValues) throws SQLException {
    values = withValues;
    steps.clear();
    if (verdict.leavesAlone()) {
      steps.add(Step.ORIGINAL);
      answered = 0;
      double time = millis.applyAsDouble(0, values);
      verdict.ran(values, (long) (time * MILLISECOND));
      return time;
    }
    Turn turn = new Turn(verdict, this);
    long spent = 0;
    while (true) {
      Step step = turn.next();
      steps.add(step);
      answered = step.isOriginal() ? 0 : Integer.parseInt(step.recipe());
      long nanos = (long) (millis.applyAsDouble(answered, values) * MILLISECOND);
      if (step.budget() == 0 || nanos <= step.budget()) {
        turn.finished(nanos);
        turn.endTrials();
        return (double) (spent + nanos) / MILLISECOND;
      }
      spent += step.budget();
      turn.overran(step.budget());
    }
  }

  /** Runs with the same values, and gives their total time. */
  double repeat(int runs) throws SQLException {
    double total = 0;
    for (int run = 0; run < runs; run++) {
      total += run(0);
    }
    return total;
  }

  @Override
  public long values() {
    return values;
  }

  @Override
  public boolean mayStop() {
    return true;
  }

  @Override
  public boolean mayGlance() {
    return true;
  }

  @Override
  public long timeout() {
    return timeout;
  }

  @Override
  public @Nullable Favourite favourite() {
    plannings++;
    return estimate > 0 ? new Favourite("1", (long) (estimate * MILLISECOND)) : null;
  }

  @Override
  public List<String> recipes(boolean all) {
    plannings++;
    return IntStream.rangeClosed(1, forms).mapToObj(Integer::toString).toList();
  }
}
