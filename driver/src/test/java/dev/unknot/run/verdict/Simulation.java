package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongBiFunction;

/** Plays a judge against given times, so that no test depends on a clock. */
final class Simulation implements Occasion {
  static final Arm OTHER = new Arm(6, true);

  final List<Move> moves = new ArrayList<>();
  ToLongBiFunction<Arm, Long> millis;
  List<Arm> otherForms = List.of();
  boolean alone = true;
  boolean lazy;
  int plannings;
  Arm answered;
  private final Judge judge;
  private long values;

  /** The function gives a text's milliseconds for a set of values. */
  Simulation(Judge judge, ToLongBiFunction<Arm, Long> millis) {
    this.judge = judge;
    this.millis = millis;
  }

  /** The milliseconds that the caller waits in each of several executions. */
  List<Long> runs(int count, long withValues) throws SQLException {
    List<Long> times = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      times.add(run(withValues));
    }
    return times;
  }

  long run(long withValues) throws SQLException {
    values = withValues;
    long total = 0;
    Move move = judge.leavesAlone(this) ? Move.ORIGINAL : judge.open(this);
    while (move != null) {
      moves.add(move);
      answered = move.arm();
      long nanos = millis.applyAsLong(move.arm(), values) * MILLISECOND;
      if (move.budget() > 0 && nanos > move.budget()) {
        total += move.budget();
        move = judge.overran(move, this);
      } else if (move.isTentative()) {
        total += nanos;
        move = judge.finished(move, this, nanos);
      } else {
        total += nanos;
        judge.answered(move, this, nanos, Long.MAX_VALUE);
        move = null;
      }
    }
    return total / MILLISECOND;
  }

  @Override
  public long values() {
    return values;
  }

  @Override
  public boolean mayBound() {
    return true;
  }

  @Override
  public boolean mayTry() {
    return alone;
  }

  @Override
  public boolean isLazy() {
    return lazy;
  }

  @Override
  public long timeout() {
    return 0;
  }

  @Override
  public List<Arm> otherForms() {
    plannings++;
    return otherForms;
  }
}
