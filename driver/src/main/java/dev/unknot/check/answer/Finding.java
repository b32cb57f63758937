package dev.unknot.check.answer;

import java.util.List;

/**
 * A verdict and its grounds.
 *
 * @param reason holds no data, so it may be logged
 * @param onlyInA some of the rows that the other side lacks, or has in another place
 */
public record Finding(
    Verdict verdict, String reason, List<List<Object>> onlyInA, List<List<Object>> onlyInB) {

  public static Finding of(Verdict verdict, String reason) {
    return new Finding(verdict, reason, List.of(), List.of());
  }

  static Finding notComparable(String reason) {
    return of(Verdict.NOT_COMPARABLE, reason);
  }

  Finding withNote(String note) {
    return new Finding(verdict, reason + "; " + note, onlyInA, onlyInB);
  }
}
