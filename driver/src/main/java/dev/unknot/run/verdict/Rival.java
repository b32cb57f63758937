package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;

import org.jspecify.annotations.Nullable;

/** One of a statement's texts, and what is known of it while it does not lead. */
final class Rival {
  /** Stopping a statement sooner would take longer than letting it finish. */
  static final long LEAST_BUDGET = 2 * MILLISECOND;

  final String recipe;

  /** Its time, or how long it had run when it was stopped; 0 if it never ran. */
  long nanos;

  boolean finished;

  /** Why it is out for this round, if it is. */
  @Nullable String failure;

  /** The longest that it has been given in this round. */
  private long given;

  /** The trials that it gets even though it has lost one. */
  int rematches;

  Rival(String recipe) {
    this.recipe = recipe;
  }

  boolean isOriginal() {
    return recipe.isEmpty();
  }

  /** The time within which it displaces a leader. The original wins a tie. */
  long toBeat(long leader) {
    return isOriginal() ? leader + leader / 10 : leader - leader / 10;
  }

  /** Whether nothing in this round shows that it would miss this budget. */
  boolean mayMeet(long budget) {
    return failure == null && given + given / 2 < budget;
  }

  void ran(long time, boolean toItsEnd) {
    given = Math.max(given, time);
    if (toItsEnd || time > nanos) {
      nanos = time;
      finished = toItsEnd;
    }
  }

  /** Counts a trial in which it could not be sent. */
  void forfeit(long budget) {
    given = Math.max(given, budget);
  }

  void newRound() {
    given = 0;
    failure = null;
  }

  String describe() {
    String name = isOriginal() ? "the original" : "a rewrite";
    return failure != null
        ? failure
        : nanos == 0
            ? ""
            : name + (finished ? " took " : " was stopped after ") + Times.show(nanos);
  }
}
