package dev.unknot.it.tpc;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finding things in the TPC queries, none of which has a parenthesis inside quotes. */
final class SqlText {
  private SqlText() {}

  static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  static boolean has(String sql, String regex) {
    return pattern(regex).matcher(sql).find();
  }

  static String replace(String sql, String regex, String replacement) {
    return pattern(regex).matcher(sql).replaceAll(replacement);
  }

  /** Where the last match outside all parentheses starts, or -1. */
  static int lastOutermost(String sql, String regex) {
    int found = -1;
    Matcher match = pattern(regex).matcher(sql);
    while (match.find()) {
      String before = sql.substring(0, match.start());
      if (before.replace("(", "").length() == before.replace(")", "").length()) {
        found = match.start();
      }
    }
    return found;
  }

  /** The position of the parenthesis that closes the one at {@code open}. */
  static int closing(String sql, int open) {
    int depth = 0;
    for (int at = open; ; at++) {
      if (sql.charAt(at) == '(') {
        depth++;
      } else if (sql.charAt(at) == ')' && --depth == 0) {
        return at;
      }
    }
  }
}
