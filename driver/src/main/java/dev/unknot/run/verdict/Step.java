package dev.unknot.run.verdict;

/**
 * One text to send. An execution takes steps until one gives the caller its rows.
 *
 * @param recipe names the form; {@link Verdict#ORIGINAL} for the original
 * @param budget the nanoseconds after which it is stopped, or 0
 */
public record Step(String recipe, long budget, Purpose purpose) {
  /** The last step of every turn. */
  public static final Step ORIGINAL = new Step(Verdict.ORIGINAL, 0, Purpose.ANSWER);

  /** Why a text is sent. */
  public enum Purpose {
    /** It is the best that is known. */
    ANSWER,
    /** It may be better than the best that is known. */
    TRIAL,
    /** It is the original, which may be quick for these values. */
    GLANCE
  }

  public boolean isOriginal() {
    return recipe.isEmpty();
  }

  /** Whether it must be timed to its last row before the caller may have the first. */
  public boolean isTentative() {
    return purpose != Purpose.ANSWER;
  }
}
