package dev.unknot.run;

import dev.unknot.choose.Screen;
import dev.unknot.rule.custom.CustomRules;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What can be told from a text in any dialect, without parsing it. */
public final class StatementText {
  private StatementText() {}

  /** Whether the text is a query that a rule might apply to. Most are turned away here. */
  public static boolean isCandidate(@Nullable String sql, CustomRules custom) {
    return sql != null
        && isQuery(sql)
        && (Screen.of(sql) == Screen.NESTED || custom.mayApplyTo(sql));
  }

  /** The statement after EXPLAIN REWRITE; null if the text does not start with those words. */
  public static @Nullable String explained(@Nullable String sql) {
    if (sql == null) {
      return null;
    }
    int at = skipBlanks(sql, 0);
    if (!isWord(sql, at, "explain")) {
      return null;
    }
    at = skipBlanks(sql, at + "explain".length());
    return isWord(sql, at, "rewrite") ? sql.substring(at + "rewrite".length()).strip() : null;
  }

  static boolean isQuery(String sql) {
    int at = skipBlanks(sql, 0);
    return isWord(sql, at, "select")
        || isWord(sql, at, "with")
        || isWord(sql, at, "values")
        || sql.startsWith("(", at);
  }

  /** Why nothing at all may be asked of the database for this text; null if something may. */
  static @Nullable String handsOff(String sql) {
    // Each rewritten execution asks, and a search by pattern takes longer than all else it does.
    if (startsAtAny(Patterns.OFF, sql, "/*")) {
      return "the statement is marked /* unknot:off */";
    }
    if (startsAtAny(Patterns.LAST_COUNT, sql, "@@") || callsForLastRows(sql)) {
      return "the statement asks about the one before it";
    }
    return null;
  }

  private static boolean startsAtAny(Pattern pattern, String sql, String start) {
    for (int at = sql.indexOf(start); at >= 0; at = sql.indexOf(start, at + 1)) {
      if (pattern.matcher(sql).region(at, sql.length()).lookingAt()) {
        return true;
      }
    }
    return false;
  }

  private static boolean callsForLastRows(String sql) {
    for (int at = sql.indexOf('('); at >= 0; at = sql.indexOf('(', at + 1)) {
      int end = at;
      while (end > 0 && sql.charAt(end - 1) <= ' ') {
        end--;
      }
      if (endsAt(sql, end, "found_rows") || endsAt(sql, end, "row_count")) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsAt(String sql, int end, String name) {
    return sql.regionMatches(true, end - name.length(), name, 0, name.length());
  }

  /**
   * A hash that texts share if they differ only in the values of their literals. It is 0 if the
   * text may limit its rows, or if dialects could differ on where its literals end.
   */
  static long template(String sql) {
    long hash = 1;
    boolean inString = false;
    boolean inNumber = false;
    boolean inWord = false;
    for (int at = 0; at < sql.length(); at++) {
      char c = sql.charAt(at);
      boolean letter = c == '_' || c > 127 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
      // Strings too, since what looks like one here may be none to the database.
      if (c == '\\' || (letter && !inWord && limitsRows(sql, at))) {
        return 0;
      }
      boolean digit = c >= '0' && c <= '9';
      inString ^= c == '\'';
      if (!inString && !(digit && inNumber)) {
        hash = hash * 1_000_003 + (digit && !inWord ? '0' : c);
      }
      inNumber = digit && !inWord;
      inWord = letter || (digit && inWord);
    }
    return inString ? 0 : hash;
  }

  private static boolean limitsRows(String sql, int at) {
    return switch (sql.charAt(at) | 0x20) {
      case 'l' -> isWord(sql, at, "limit");
      case 'o' -> isWord(sql, at, "offset");
      case 'f' -> isWord(sql, at, "fetch");
      case 't' -> isWord(sql, at, "top");
      default -> false;
    };
  }

  /** A hash that the pages of one query share: it leaves out values and the words of paging. */
  static long shape(String sql) {
    return hash(sql, false);
  }

  /** A hash that texts share if they differ only in their values, or in how many a list has. */
  static long fingerprint(String sql) {
    return hash(sql, true);
  }

  /** A text on one line, up to where it may hold the user's data, and without its numbers. */
  static String start(String sql) {
    String start = sql.substring(0, Math.min(sql.length(), 500)).split("['\"]|\\$\\w*\\$", 2)[0];
    String line = start.replaceAll("\\s+", " ").replaceAll("\\b\\d\\w*", "?");
    return start.length() < sql.length() ? line + "..." : line;
  }

  private static long hash(String sql, boolean wholeSyntax) {
    long hash = 0;
    int at = 0;
    while (at < sql.length()) {
      char first = sql.charAt(at);
      int end = at + 1;
      if (first == '\'') {
        int closing = sql.indexOf('\'', end);
        end = closing < 0 ? sql.length() : closing + 1;
      } else if (isWordPart(first)) {
        while (end < sql.length() && isWordPart(sql.charAt(end))) {
          end++;
        }
        if (!Character.isDigit(first) && (wholeSyntax || !isPagingWord(sql, at))) {
          hash = hash * 1_000_003 + sql.substring(at, end).hashCode();
        }
      } else if (wholeSyntax && "<>=!+*%|()".indexOf(first) >= 0) {
        hash = hash * 1_000_003 + first;
      }
      at = Math.max(end, skipBlanks(sql, at));
    }
    return hash;
  }

  private static boolean isPagingWord(String sql, int at) {
    for (String word : Patterns.PAGING_WORDS) {
      if (isWord(sql, at, word)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isWord(String sql, int at, String word) {
    int end = at + word.length();
    if (end > sql.length()) {
      return false;
    }
    // Every statement comes by here, and the words are ASCII letters, so Unicode is spared.
    for (int i = at; i < end; i++) {
      if ((sql.charAt(i) | 0x20) != word.charAt(i - at)) {
        return false;
      }
    }
    return end == sql.length() || !isWordPart(sql.charAt(end));
  }

  private static boolean isWordPart(char c) {
    return c == '_' || Character.isLetterOrDigit(c);
  }

  /** The first position from here on that is in neither a blank nor a comment. */
  private static int skipBlanks(String sql, int from) {
    int at = from;
    while (at < sql.length()) {
      char c = sql.charAt(at);
      if (c <= ' ') {
        at++;
      } else if (c > '/') {
        break;
      } else if (sql.startsWith("/*", at)) {
        at = afterComment(sql, at);
      } else if (c == '#' || sql.startsWith("--", at) || sql.startsWith("//", at)) {
        while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
          at++;
        }
      } else {
        break;
      }
    }
    return at;
  }

  /** Comments nest in some dialects only, so they are taken to nest if they then balance. */
  private static int afterComment(String sql, int start) {
    int depth = 0;
    for (int at = start; at < sql.length(); at++) {
      if (sql.startsWith("/*", at)) {
        depth++;
        at++;
      } else if (sql.startsWith("*/", at)) {
        at++;
        if (--depth == 0) {
          return at + 1;
        }
      }
    }
    int closing = sql.indexOf("*/", start + 2);
    return closing < 0 ? sql.length() : closing + 2;
  }

  /** Apart, so that applications without candidates never compile them. */
  private static final class Patterns {
    static final Pattern OFF = Pattern.compile("(?i)/\\*\\s*+unknot\\s*+:\\s*+off\\s*+\\*/");
    static final Pattern LAST_COUNT = Pattern.compile("(?i)@@(\\w++\\.)?(warning|error)_count");
    static final String[] PAGING_WORDS = {
      "limit", "offset", "fetch", "first", "next", "row", "rows", "only", "top"
    };
  }
}
