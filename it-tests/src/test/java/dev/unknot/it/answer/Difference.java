package dev.unknot.it.answer;

/**
 * How an answer departs from the original's.
 *
 * @param kind a few words, equal for differences of the same sort
 */
public record Difference(String kind, String detail) {
  @Override
  public String toString() {
    return kind + "\n" + detail.indent(2).stripTrailing();
  }
}
