package dev.unknot.it.answer;

/**
 * A fault that a {@link Referee} saw.
 *
 * @param path the way of running the statement that showed it, such as {@code always}
 * @param context the SQL that was sent, and the rules behind it
 */
public record Finding(String path, Difference difference, String context) {
  /** Equal for findings of the same sort. */
  public String sort() {
    return path + ": " + difference.kind();
  }

  @Override
  public String toString() {
    return path + ": " + difference + "\n" + context.indent(2).stripTrailing();
  }
}
