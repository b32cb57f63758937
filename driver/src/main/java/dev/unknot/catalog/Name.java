package dev.unknot.catalog;

/**
 * One identifier of a statement.
 *
 * @param value the name without quotes, case-folded as the database folds it
 * @param spelling the name as written, quotes included
 */
public record Name(String value, String spelling) {
  public boolean isQuoted() {
    return "\"`['".indexOf(spelling.charAt(0)) >= 0;
  }
}
