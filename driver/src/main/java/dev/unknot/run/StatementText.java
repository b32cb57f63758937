package dev.unknot.run;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What can be told from a text in any dialect, without parsing it. */
public final class StatementText {
  private static final String[] WRITES = {"insert", "update", "delete", "merge", "replace", "with"};
  private static final String[] CHANGES = {"update", "delete"};
  private static final String[] HARMLESS = {"select", "show", "savepoint", "release"};
  private static final String[] SETS = {"set", "use", "start", "commit", "rollback", "reset"};

  /** The ASCII characters that may start a literal, a comment or a list of markers. */
  private static final boolean[] SPECIAL = new boolean[128];

  static {
    for (char c : "0123456789'\"`?/-".toCharArray()) {
      SPECIAL[c] = true;
    }
  }

  private StatementText() {}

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

  public static boolean isQuery(String sql) {
    int at = skipBlanks(sql, 0);
    return isWord(sql, at, "select")
        || isWord(sql, at, "with")
        || isWord(sql, at, "values")
        || sql.startsWith("(", at);
  }

  /** Whether it is a write with a SELECT in it. Words in strings count too, which costs a parse. */
  public static boolean isWriteWithQuery(String sql) {
    int at = verb(sql);
    return (isAnyWord(sql, at, CHANGES)
            || isWord(sql, at, "insert")
            || (isWord(sql, at, "create")
                && Patterns.TABLE.matcher(sql).region(at, sql.length()).lookingAt()))
        && hasSelect(sql);
  }

  /** Whether it is an UPDATE or a DELETE. */
  static boolean changesRows(String sql) {
    return isAnyWord(sql, verb(sql), CHANGES);
  }

  /** Where the word stands that says what a statement does, after any WITH clause. */
  private static int verb(String sql) {
    int at = skipBlanks(sql, 0);
    if (!isWord(sql, at, "with")) {
      return at;
    }
    for (int depth = 0; at < sql.length(); ) {
      char c = sql.charAt(at);
      at = c < SPECIAL.length && SPECIAL[c] ? endOfSpecial(sql, at) : at + 1;
      if (c == '(') {
        depth++;
      } else if (c == ')' && --depth == 0) {
        at = skipBlanks(sql, at);
        if (!sql.startsWith(",", at) && !isWord(sql, at, "as")) {
          break;
        }
      }
    }
    return at;
  }

  /** Every plain write comes by here. Searching for one letter is much faster than a loop. */
  private static boolean hasSelect(String sql) {
    return hasSelect(sql, 'L') || hasSelect(sql, 'l');
  }

  private static boolean hasSelect(String sql, char third) {
    for (int at = sql.indexOf(third, 2); at >= 0; at = sql.indexOf(third, at + 1)) {
      if (isWord(sql, at - 2, "select")) {
        return true;
      }
    }
    return false;
  }

  /** Why nothing at all may be asked of the database for this text; null if something may. */
  static @Nullable String handsOff(String sql) {
    // Each rewritten execution asks, and a search by pattern takes longer than all else it does.
    if (startsAtAny(Patterns.OFF, sql, "/*")) {
      return "the statement is marked /* unknot:off */";
    }
    if (asksAboutLast(sql)) {
      return "the statement asks about the one before it";
    }
    return null;
  }

  /** Whether it reads the row count or the warnings of the statement before it. */
  static boolean asksAboutLast(String sql) {
    int at = skipBlanks(sql, 0);
    return startsAtAny(Patterns.LAST_COUNT, sql, "@@")
        || callsForLastRows(sql)
        || ((isWord(sql, at, "show") || isWord(sql, at, "get"))
            && Patterns.SHOWS_LAST.matcher(sql).region(at, sql.length()).lookingAt());
  }

  /** What a statement may do, as far as its first word tells. */
  enum Effect {
    NONE(false, false),
    WRITE(true, false),
    SESSION(false, true),
    ANY(true, true);

    final boolean writes;
    final boolean changesSession;

    Effect(boolean writes, boolean changesSession) {
      this.writes = writes;
      this.changesSession = changesSession;
    }
  }

  static Effect effect(@Nullable String sql) {
    if (sql == null) {
      return Effect.ANY;
    }
    int at = skipBlanks(sql, 0);
    if (isAnyWord(sql, at, WRITES)) {
      return Effect.WRITE;
    } else if (isAnyWord(sql, at, HARMLESS)) {
      return Effect.NONE;
    }
    return isAnyWord(sql, at, SETS) ? Effect.SESSION : Effect.ANY;
  }

  private static boolean isAnyWord(String sql, int at, String[] words) {
    for (String word : words) {
      if (isWord(sql, at, word)) {
        return true;
      }
    }
    return false;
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
   * A hash that texts share if they differ only in their literals, in how many literals or markers
   * a list has, or in comments that mean nothing to us or to the database. Where dialects differ on
   * the end of a literal, it can take two texts for one, so it decides no answer.
   */
  public static long template(String sql) {
    long hash = 1;
    // The hash after the last value, and the end of that value.
    long afterValue = 0;
    int valueEnd = -2;
    int length = sql.length();
    for (int at = 0; at < length; ) {
      char c = sql.charAt(at++);
      if (c >= SPECIAL.length || !SPECIAL[c]) {
        hash = hash * 1_000_003 + c;
        continue;
      }
      int start = at - 1;
      at = endOfSpecial(sql, start);
      boolean isValue =
          c == '\''
              || c == '?'
              || (c >= '0' && c <= '9' && (start == 0 || !isWordPart(sql.charAt(start - 1))));
      if (isValue) {
        boolean listed = start - valueEnd <= 2 && start > valueEnd && sql.charAt(valueEnd) == ',';
        hash =
            listed && sql.charAt(start - 1) <= ','
                ? afterValue
                : hash * 1_000_003 + (c == '?' ? c : 0);
        afterValue = hash;
        valueEnd = at;
      } else if ((c != '/' && c != '-') || at == start + 1 || isMeaningful(sql, start, at)) {
        for (int i = start; i < at; i++) {
          hash = hash * 1_000_003 + sql.charAt(i);
        }
      }
    }
    return hash;
  }

  /** The end of the number, quotation or comment that starts here, or else of this character. */
  private static int endOfSpecial(String sql, int start) {
    char c = sql.charAt(start);
    int end = start + 1;
    if (c >= '0' && c <= '9') {
      while (end < sql.length()
          && (sql.charAt(end) == '.' || (sql.charAt(end) >= '0' && sql.charAt(end) <= '9'))) {
        end++;
      }
      return end;
    } else if (c == '/' || c == '-') {
      end =
          sql.startsWith("/*", start)
              ? afterComment(sql, start)
              : sql.startsWith("--", start) ? sql.indexOf('\n', start) : end;
      return end < 0 ? sql.length() : end;
    } else if (c == '?') {
      return end;
    }
    do {
      end = sql.indexOf(c, end) + 1;
    } while (end > 0 && end < sql.length() && sql.charAt(end) == c && ++end > 0);
    return end == 0 ? sql.length() : end;
  }

  /** Whether a comment is a hint, is executed, or is addressed to us. */
  private static boolean isMeaningful(String sql, int start, int end) {
    int word = start + 2;
    while (word < end && sql.charAt(word) <= ' ') {
      word++;
    }
    return word < end && ("+!".indexOf(sql.charAt(word)) >= 0 || isWord(sql, word, "unknot"));
  }

  /** A text on one line, up to where it may hold the user's data, and without its numbers. */
  static String start(String sql) {
    String start = sql.substring(0, Math.min(sql.length(), 500)).split("['\"]|\\$\\w*\\$", 2)[0];
    String line = start.replaceAll("\\s+", " ").replaceAll("\\b\\d\\w*", "?");
    return start.length() < sql.length() ? line + "..." : line;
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
    static final Pattern TABLE = Pattern.compile("(?i)create\\s++(\\w++\\s++)?table\\b");
    static final Pattern LAST_COUNT = Pattern.compile("(?i)@@(\\w++\\.)?(warning|error)_count");
    static final Pattern SHOWS_LAST =
        Pattern.compile("(?is)(show\\s++(count\\W++)?(warnings|errors)|get\\s.*diagnostics)");
  }
}
