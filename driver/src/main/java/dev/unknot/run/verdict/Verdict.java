package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;

import dev.unknot.run.control.VerdictFile.Kept;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which text of a shape is the fastest, as far as runs have shown. One text leads, and the others
 * take the lead only through a trial. docs/choosing.md has the five rules. Many threads share a
 * verdict, and none holds its lock while anything waits.
 */
public final class Verdict {
  /** The recipe of the original. */
  public static final String ORIGINAL = "";

  /** No form is tried against a leader that is quicker than this. */
  public static final long QUICK = 2 * MILLISECOND;

  /** Forms are planned once runs that are not quick have taken this long: two or more, or one. */
  private static final long WORTH_PLANNING = 20 * MILLISECOND;

  private static final long WORTH_PLANNING_AT_ONCE = 100 * MILLISECOND;
  private static final long LEAST_SHARE = 4 * MILLISECOND;
  private static final int EAGER_CHALLENGES = 2;
  private static final int RUNS_PER_LATE_TRIAL = 3;
  private static final int MOST_HINDERED = 3;
  private static final int FIRST_PATIENCE = 40;
  private static final int MOST_PATIENCE = 640;

  final Rival original = new Rival(ORIGINAL);
  final Pace pace = new Pace();
  final Skew skew = new Skew();
  private final List<Rival> forms = new ArrayList<>(0);
  Rival leader = original;

  /** Whether the first run is over, or is the original's. */
  boolean started;

  /** Whether some execution is holding trials. */
  boolean trying;

  /** Whether the caller stopped the leader, so that its time is only a bound. */
  boolean cutOff;

  long estimate;
  long lastValues;

  private boolean listed;
  private boolean shared;
  private int hindered;

  /** The runs of this round in which one form was due to challenge another. */
  private int challenges;

  private long ran;
  private long lost;
  private int patience = FIRST_PATIENCE;
  private volatile boolean quick;

  /**
   * Where things stand.
   *
   * @param recipe the leader's; null before the first run
   * @param evidence the measurements in plain words; empty if there are none
   * @param originalNanos what a clock showed for the original, or 0
   * @param originalFinished whether that was its whole time
   */
  public record Standing(
      @Nullable String recipe, String evidence, long originalNanos, boolean originalFinished) {}

  /**
   * A verdict on a shape that has not run.
   *
   * @param plansFirst whether the first run asks the estimates, and is not simply the original
   */
  public Verdict(boolean plansFirst) {
    this.started = !plansFirst;
    original.rematches = 1;
  }

  /**
   * Begins where an earlier verdict had settled, unless something has run. If that no longer holds,
   * the leader's budget or the next round shows it.
   *
   * @param values of the execution at hand, which needs no glance at the original
   */
  public synchronized void startWith(Kept kept, long values) {
    if (pace.runs() > 0 || !forms.isEmpty()) {
      return;
    }
    leader = rival(kept.recipe());
    original.ran(kept.originalNanos(), kept.originalFinished());
    // One that was stopped had lost its trial, however soon that was.
    original.forfeit(kept.nanos());
    original.rematches = 0;
    pace.restart(kept.nanos());
    skew.sawSlow(values, 0);
    started = true;
    listed = true;
    lost = Math.max(kept.nanos(), kept.originalNanos());
  }

  /** What is worth keeping: null until there is a rival, and while one is due a trial. */
  public synchronized @Nullable Kept settled() {
    return pace.runs() == 0
            || cutOff
            || forms.isEmpty()
            || wantsForms()
            || due(pace.nanos()) != null
        ? null
        : new Kept(leader.recipe, pace.nanos(), original.nanos, original.finished);
  }

  /** Whether the original leads, and is too quick for anything else to matter. */
  public boolean isQuick() {
    return quick;
  }

  /** Whether the next turn would be the original alone, so that nothing need be asked. */
  public synchronized boolean leavesAlone() {
    return started
        && leader.isOriginal()
        && !wantsForms()
        && (forms.isEmpty() || (!skew.isKnown() && due(pace.nanos()) == null));
  }

  /** Whether planning has found no form, so that times matter little. */
  public synchronized boolean isUnopposed() {
    return listed && forms.isEmpty();
  }

  /** Takes the time of an original that was left alone. */
  public synchronized void ran(long values, long nanos) {
    if (!wasQuickValues(values, nanos) && leader.isOriginal()) {
      led(values, nanos);
    }
  }

  /** Takes the time after which the caller's cancel or timeout stopped the original. */
  public synchronized void interrupted(long nanos) {
    if (leader.isOriginal() && nanos >= WORTH_PLANNING_AT_ONCE && nanos > pace.nanos()) {
      pace.restart(nanos);
      started = true;
      cutOff = true;
      quick = false;
    }
  }

  /** Drops a form for this round, because it failed where another text did not. */
  public synchronized void drop(String recipe, String reason) {
    Rival rival = rival(recipe);
    rival.failure = reason;
    if (rival.equals(leader)) {
      depose();
    }
  }

  /** Starts a round, in which every text is tried again. */
  public synchronized void newRound() {
    original.newRound();
    forms.forEach(Rival::newRound);
    listed = false;
    shared = false;
    ran = 0;
    challenges = 0;
    lost = 0;
  }

  public synchronized Standing standing() {
    List<String> parts = new ArrayList<>();
    if (pace.runs() > 0) {
      String subject = leader.isOriginal() ? "the original" : "this form";
      parts.add(subject + " takes " + (cutOff ? "over " : "") + Times.show(pace.nanos()));
    }
    (leader.isOriginal() ? forms : List.of(original))
        .stream().map(Rival::describe).filter(text -> !text.isEmpty()).limit(1).forEach(parts::add);
    if (skew.isKnown()) {
      parts.add("the original is quick for some values, which it keeps");
    }
    return new Standing(
        started && (pace.runs() > 0 || !forms.isEmpty()) ? leader.recipe : null,
        parts.isEmpty() ? "" : "measured: " + String.join(", and ", parts),
        original.nanos,
        original.finished);
  }

  /** What a clock showed for the original, negated if it was stopped then. */
  public synchronized long originalNanos() {
    return original.finished ? original.nanos : -original.nanos;
  }

  boolean isInFirstRound() {
    return patience == FIRST_PATIENCE;
  }

  boolean wantsForms() {
    long time = pace.nanos();
    return !listed
        && time >= QUICK
        && (time >= WORTH_PLANNING_AT_ONCE || (pace.runs() > 1 && ran >= WORTH_PLANNING));
  }

  /**
   * Planning that was hindered is repeated a few times, before it counts as having found nothing.
   */
  void listOrWait(@Nullable List<String> recipes) {
    if (recipes != null) {
      list(recipes);
    } else if (++hindered % MOST_HINDERED == 0) {
      listed = true;
    } else {
      ran = 0;
    }
  }

  /** Takes the forms that planning offers now. The leader stays until it is beaten. */
  void list(List<String> recipes) {
    List<Rival> offered = new ArrayList<>(recipes.stream().map(this::rival).toList());
    if (!leader.isOriginal() && !offered.contains(leader)) {
      offered.add(leader);
    }
    forms.clear();
    forms.addAll(offered);
    listed = true;
  }

  Rival rival(String recipe) {
    for (Rival known : forms) {
      if (known.recipe.equals(recipe)) {
        return known;
      }
    }
    if (recipe.isEmpty()) {
      return original;
    }
    Rival added = new Rival(recipe);
    forms.add(added);
    return added;
  }

  /** The leading form, or else the most promising; null if there is none. */
  @Nullable String bestForm() {
    return !leader.isOriginal() ? leader.recipe : forms.isEmpty() ? null : forms.get(0).recipe;
  }

  /** The trials of one run, which together take about this long at most. */
  List<Step> trials(long time) {
    Rival rival = due(time);
    if (rival == null || (!leader.isOriginal() && !rival.isOriginal() && !mayGoOnTrying())) {
      return List.of();
    }
    long budget = Math.max(Rival.LEAST_BUDGET, rival.toBeat(time));
    List<Rival> waiting = forms.stream().filter(form -> awaits(form, time)).toList();
    if (!shared && waiting.size() > 1 && waiting.contains(rival)) {
      shared = true;
      long share = budget / waiting.size();
      List<Rival> hopeful = waiting.stream().filter(form -> form.mayMeet(share)).toList();
      if (share >= LEAST_SHARE && !hopeful.isEmpty()) {
        return hopeful.stream().map(form -> trial(form, share)).toList();
      }
    }
    if (!awaits(rival, time)) {
      rival.rematches--;
    }
    return List.of(trial(rival, budget));
  }

  /** The likeliest forms come first, and one that leads has made most of the gain. */
  private boolean mayGoOnTrying() {
    int late = ++challenges - EAGER_CHALLENGES;
    return late <= 0 || late % RUNS_PER_LATE_TRIAL == 0;
  }

  private static Step trial(Rival rival, long budget) {
    return new Step(rival.recipe, budget, Step.Purpose.TRIAL);
  }

  /** The original, then the forms in their order, then those that have a rematch. */
  private @Nullable Rival due(long time) {
    Rival rematch = null;
    for (int i = -1; i < forms.size(); i++) {
      Rival rival = i < 0 ? original : forms.get(i);
      if (awaits(rival, time)) {
        return rival;
      } else if (rematch == null && rival.rematches > 0 && mayChallenge(rival, time)) {
        rematch = rival;
      }
    }
    return rematch;
  }

  private boolean awaits(Rival rival, long time) {
    return mayChallenge(rival, time) && rival.mayMeet(rival.toBeat(time));
  }

  private boolean mayChallenge(Rival rival, long time) {
    return !rival.equals(leader)
        && rival.failure == null
        && time >= (rival.isOriginal() ? 1 : QUICK);
  }

  /**
   * Takes a time of the original if that is quick only for its values, and so says nothing about
   * which text should lead.
   */
  boolean wasQuickValues(long values, long nanos) {
    boolean discovered =
        !leader.isOriginal() && values != lastValues && Times.dwarfs(original.nanos, nanos);
    if (!discovered && !skew.isQuick(nanos)) {
      return false;
    }
    if (!skew.isKnown()) {
      skew.sawSlow(lastValues, original.nanos);
    }
    skew.sawQuick(nanos);
    if (!skew.isKnown()) {
      crown(original, values, nanos);
    }
    return true;
  }

  /** Takes a time of the leader. */
  void led(long values, long nanos) {
    long usual = pace.nanos();
    if (leader.isOriginal()) {
      original.nanos = nanos;
      original.finished = true;
      if (skew.isKnown()) {
        skew.sawSlow(values, nanos);
      } else if (usual == 0 || values == lastValues || !Times.dwarfs(nanos, usual)) {
        skew.pass(nanos);
      } else if (skew.sawOutlier(values, nanos, usual)) {
        pace.forget();
      }
    }
    pace.add(nanos);
    started = true;
    cutOff = false;
    lastValues = values;
    ran += nanos < QUICK && leader.isOriginal() ? 0 : nanos;
    quick =
        leader.isOriginal() && Math.max(nanos, pace.nanos()) < QUICK && !skew.remembersSlowRun();
    if (ran > patience * Math.max(Math.max(lost, WORTH_PLANNING), pace.nanos())
        && due(pace.nanos()) == null) {
      patience = Math.min(4 * patience, MOST_PATIENCE);
      newRound();
    }
  }

  void crown(Rival winner, long values, long nanos) {
    if (pace.runs() > 0) {
      leader.ran(pace.nanos(), !cutOff);
    }
    // It may have lost for a lock or a busy moment, and is the safest text.
    original.rematches = leader.isOriginal() ? 1 : original.rematches;
    leader = winner;
    winner.newRound();
    pace.forget();
    led(values, nanos);
  }

  /** Gives the lead to the original, whose time is not known. */
  void depose() {
    leader = original;
    started = true;
    pace.forget();
  }

  /** Counts time that went into finding out, and gave no answer. */
  void lose(long nanos) {
    lost += nanos;
  }
}
