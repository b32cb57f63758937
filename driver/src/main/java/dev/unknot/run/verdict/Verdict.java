package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;
import static dev.unknot.run.verdict.Times.SECOND;

import dev.unknot.run.verdict.Move.Purpose;
import dev.unknot.run.verdict.Rivals.Leader;
import dev.unknot.run.verdict.ValueClasses.Kind;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Which text of a statement shape is the fastest, as far as runs have shown. One text leads, and
 * {@link Rivals} challenge it under a budget near its time. {@link Skew} keeps values for which the
 * original is quick apart from those for which it is slow. No lock is held while anything waits.
 */
public final class Verdict implements Judge {
  private static final long UNMEASURED = -1;
  private static final long LIFE = 600 * SECOND;

  private final Arm guess;
  private final long estimate;
  private final LongSupplier clock;
  private final Rivals rivals;
  private final Skew skew = new Skew();
  private final ValueClasses classes = new ValueClasses();

  private Leader leader;
  private int samples;
  private long measuredValues;
  private long rowsWanted = Long.MAX_VALUE;
  private boolean lastRunJumped;
  private boolean mayRematch = true;
  private long born;

  private long originalNanos;
  private long originalStoppedAfter;
  private long formNanos;
  private long formStoppedAfter;

  /** While the original leads and is fast: the time up to which a run is no news. Otherwise 0. */
  private volatile long quietBelow;

  /**
   * Starts from the estimates.
   *
   * @param estimate the original's estimated time in nanoseconds
   */
  public Verdict(boolean rewrite, long estimate, LongSupplier clock) {
    this.guess = rewrite ? Arm.GUESS : Arm.ORIGINAL;
    this.estimate = estimate;
    this.clock = clock;
    this.rivals = new Rivals(estimate);
    this.leader = new Leader(guess, UNMEASURED, false);
    this.born = clock.getAsLong();
    rivals.reset(guess, guess, true);
  }

  @Override
  public boolean isQuiet() {
    return quietBelow > 0;
  }

  @Override
  public boolean leavesAlone(Occasion occasion) {
    if (isQuiet()) {
      return true;
    }
    long values = occasion.values();
    synchronized (this) {
      expire();
      return classes.wantOriginal(values) || (leader.arm().isOriginal() && !hasBusiness());
    }
  }

  @Override
  public Move open(Occasion occasion) throws SQLException {
    long values = occasion.values();
    synchronized (this) {
      expire();
      if (classes.wantOriginal(values)) {
        return Move.ORIGINAL;
      }
      boolean screens =
          isNew(values)
              && occasion.mayTry()
              && (leader.arm().isOriginal()
                  ? hasBusiness()
                  : skew.isKnown() || !rivals.awaits(Arm.ORIGINAL));
      Move screen = screens ? skew.screen(leader) : null;
      if (screen != null) {
        return screen;
      }
    }
    return challengeOrLead(occasion);
  }

  private Move challengeOrLead(Occasion occasion) throws SQLException {
    boolean wantsForms;
    synchronized (this) {
      wantsForms = isMeasured() && occasion.mayTry() && rivals.wantForms(leader);
    }
    List<Arm> forms = wantsForms ? occasion.otherForms() : null;
    synchronized (this) {
      if (forms != null) {
        rivals.addForms(forms, leader.arm());
      }
      Move trial = isMeasured() && occasion.mayTry() ? rivals.take(leader) : null;
      return trial != null ? trial : lead(occasion);
    }
  }

  /** A form runs under a budget until it is known to be good for these very values. */
  private Move lead(Occasion occasion) {
    if (leader.arm().isOriginal() || (isMeasured() && !isNew(occasion.values()))) {
      return Move.unbounded(leader.arm());
    }
    if (!occasion.mayBound()) {
      return isMeasured() ? Move.unbounded(leader.arm()) : Move.ORIGINAL;
    }
    long budget = Times.firstBudget(estimate, occasion);
    return Move.bounded(
        leader.arm(), isMeasured() ? Math.max(budget, patience()) : budget, Purpose.ANSWER);
  }

  @Override
  public Move overran(Move move, Occasion occasion) throws SQLException {
    synchronized (this) {
      if (move.purpose() == Purpose.ANSWER) {
        leaderOverran(move.arm(), move.budget(), occasion.values());
        return Move.ORIGINAL;
      }
      if (move.arm().isOriginal()) {
        originalStoppedAfter = Math.max(originalStoppedAfter, move.budget());
        originalNanos = originalNanos < move.budget() ? 0 : originalNanos;
        classes.put(occasion.values(), Kind.HEAVY);
        skew.sawHeavy();
        rivals.originalLost();
      } else if (leader.arm().isOriginal()) {
        formStoppedAfter = Math.max(formStoppedAfter, move.budget());
      }
      if (move.purpose() == Purpose.TRIAL) {
        rivals.overran(move, leader);
        return lead(occasion);
      }
    }
    return challengeOrLead(occasion);
  }

  private void leaderOverran(Arm arm, long nanos, long values) {
    if (isMeasured() && arm.equals(leader.arm())) {
      classes.put(values, Kind.AVERSE);
    } else if (arm.equals(leader.arm())) {
      formStoppedAfter = nanos;
      dropLeader();
    }
  }

  @Override
  public synchronized Move failed(Move move, Occasion occasion) {
    // One variant that a proven form cannot be written for says nothing about the others.
    if (move.purpose() == Purpose.ANSWER && !isMeasured() && move.arm().equals(leader.arm())) {
      dropLeader();
    }
    return move.isTentative() ? lead(occasion) : Move.ORIGINAL;
  }

  @Override
  public synchronized @Nullable Move finished(Move move, Occasion occasion, long nanos) {
    Arm arm = move.arm();
    long values = occasion.values();
    boolean wins = nanos <= leader.toBeat(arm);
    boolean otherValues = values != measuredValues && 4 * nanos < leader.nanos();
    if (arm.isOriginal() && wins && (move.purpose() == Purpose.SCREEN || otherValues)) {
      light(values, nanos);
    } else {
      note(arm, nanos);
      if (wins) {
        crown(arm, nanos, values);
      } else if (arm.isOriginal()) {
        classes.put(values, Kind.HEAVY);
        rivals.originalLost();
      }
      if (!occasion.isLazy()) {
        rivals.ran(nanos);
      }
    }
    updateQuiet();
    return !occasion.isLazy() ? null : wins ? Move.unbounded(arm) : lead(occasion);
  }

  @Override
  public void answered(Move move, Occasion occasion, long nanos, long rows) {
    if (nanos < quietBelow) {
      return;
    }
    long values = occasion.values();
    synchronized (this) {
      if (move.arm().isOriginal() && classes.wantOriginal(values)) {
        long expected = classes.of(values) == Kind.AVERSE ? patience() : 2 * leader.nanos();
        if (nanos > expected + 20 * MILLISECOND) {
          classes.put(values, Kind.HEAVY);
        }
      } else if (move.arm().equals(leader.arm())) {
        rowsWanted = rows;
        measure(nanos, values, false);
      }
    }
  }

  @Override
  public synchronized void interrupted(Move move, Occasion occasion, long nanos) {
    if (move.isTentative() || nanos < SECOND / 2 || !move.arm().equals(leader.arm())) {
      return;
    }
    if (!move.arm().isOriginal()) {
      leaderOverran(move.arm(), nanos, occasion.values());
    } else if (nanos > leader.nanos() && !classes.wantOriginal(occasion.values())) {
      measure(nanos, occasion.values(), true);
    }
  }

  private void measure(long nanos, long values, boolean cutOff) {
    boolean original = leader.arm().isOriginal();
    boolean otherValues = original && values != measuredValues;
    boolean jumped = isMeasured() && Times.dwarfs(nanos, leader.nanos());
    if (!isMeasured()) {
      install(leader.arm(), nanos, values, cutOff);
      // A budget that was well below the original's time has proved nothing against the guess.
      long proved = nanos > SECOND ? 2 * formStoppedAfter : formStoppedAfter * 5 / 4;
      if (original && formStoppedAfter > 0 && (cutOff || nanos > proved)) {
        rivals.addFirst(guess);
      }
    } else if (jumped && (otherValues || lastRunJumped)) {
      if (otherValues) {
        skew.found(leader.nanos());
        classes.put(measuredValues, Kind.LIGHT);
        classes.put(values, Kind.HEAVY);
      }
      jumped = false;
      reopen(true);
      install(leader.arm(), nanos, values, cutOff);
    } else if (otherValues && Times.dwarfs(leader.nanos(), nanos)) {
      light(values, nanos);
      updateQuiet();
      return;
    } else if (!jumped) {
      // Noise only ever adds time, so a fall is believed at once and a rise by degrees.
      long smoothed = Math.min(nanos, leader.nanos() + (nanos - leader.nanos()) / 4);
      leader = new Leader(leader.arm(), cutOff ? nanos : smoothed, cutOff);
      measuredValues = values;
      samples = Math.min(samples + 1, 3);
    }
    lastRunJumped = jumped;
    note(leader.arm(), leader.nanos());
    rivals.ran(nanos);
    updateQuiet();
  }

  private void light(long values, long nanos) {
    skew.found(nanos);
    classes.put(values, Kind.LIGHT);
    if (skew.sawLight()) {
      classes.clear();
      note(Arm.ORIGINAL, nanos);
      install(Arm.ORIGINAL, nanos, values, false);
    }
  }

  private void crown(Arm arm, long nanos, long values) {
    // A leader's only run may have met cold caches or a lock.
    boolean close = leader.arm().isOriginal() || leader.nanos() < 4 * nanos;
    if (mayRematch && samples == 1 && close && !arm.equals(leader.arm())) {
      mayRematch = false;
      rivals.addFirst(leader.arm());
    }
    install(arm, nanos, values, false);
  }

  private void install(Arm arm, long nanos, long values, boolean cutOff) {
    leader = new Leader(arm, nanos, cutOff);
    measuredValues = values;
    samples = 1;
  }

  private void dropLeader() {
    leader = new Leader(Arm.ORIGINAL, UNMEASURED, false);
    rivals.reset(Arm.ORIGINAL, Arm.ORIGINAL, true);
  }

  private void note(Arm arm, long nanos) {
    if (arm.isOriginal()) {
      originalNanos = nanos;
    } else {
      formNanos = nanos;
    }
  }

  /** Gives the losers another chance. The leader stays until one of them beats it. */
  private void expire() {
    if (clock.getAsLong() - born > LIFE) {
      classes.clear();
      reopen(false);
    }
  }

  private void reopen(boolean free) {
    born = clock.getAsLong();
    mayRematch = true;
    rivals.reset(leader.arm(), guess, free);
  }

  private void updateQuiet() {
    long nanos = leader.nanos();
    boolean quiet =
        leader.arm().isOriginal()
            && samples >= 3
            && nanos < Rivals.SLOW
            && !lastRunJumped
            && !hasBusiness()
            && !skew.isKnown();
    quietBelow = quiet ? Math.min(2 * nanos + MILLISECOND, Rivals.SLOW) : 0;
  }

  private boolean hasBusiness() {
    return isMeasured() && (rivals.due(leader) != null || rivals.wantForms(leader));
  }

  private boolean isMeasured() {
    return leader.nanos() != UNMEASURED;
  }

  private boolean isNew(long values) {
    return isMeasured() && values != measuredValues && classes.of(values) == Kind.UNKNOWN;
  }

  /** How long the leader may take for new values before the original is sent instead. */
  private long patience() {
    return Math.max(10 * leader.nanos() + 100 * MILLISECOND, originalNanos);
  }

  @Override
  public synchronized long rowsWanted() {
    return rowsWanted;
  }

  @Override
  public synchronized Standing standing(long values) {
    if (classes.wantOriginal(values)) {
      String why = "measured: for these values, unlike others, the original is the better text";
      return new Standing(Arm.ORIGINAL, why, originalNanos);
    }
    return new Standing(leader.arm(), evidence(), originalNanos);
  }

  private String evidence() {
    boolean original = leader.arm().isOriginal();
    long rival = original ? formNanos : originalNanos;
    long stopped = original ? formStoppedAfter : originalStoppedAfter;
    String name = original ? "a rewrite" : "the original";
    String other =
        rival > 0
            ? name + " took " + Times.show(rival)
            : stopped > 0 ? name + " was stopped after " + Times.show(stopped) : "";
    if (!isMeasured()) {
      return other.isEmpty() ? "" : "measured: " + other;
    }
    return "measured: "
        + (original ? "the original takes " : "this form takes ")
        + (leader.cutOff() ? "over " : "")
        + Times.show(leader.nanos())
        + (other.isEmpty() ? "" : ", and " + other);
  }
}
