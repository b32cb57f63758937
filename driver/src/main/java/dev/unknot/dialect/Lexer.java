package dev.unknot.dialect;

import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Word.Kind;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds where the comments, texts, names, numbers and symbols of any statement end. It reads on
 * past what it cannot be sure of, which it calls unclear, and leaves operators in single
 * characters.
 */
public final class Lexer {
  private static final Pattern NOT_IN_HINTS = Pattern.compile("['\"`?]|--|/\\*");

  private final String sql;
  private final Set<Lexing> rules;
  private Kind kind = Kind.COMMENT;
  private String doubt = "";
  private int start;
  private int at;

  /** A string that directly follows {@code E'...'} goes on with its escapes. */
  private boolean afterEscapeString;

  public Lexer(String sql, Set<Lexing> rules) {
    this.sql = sql;
    this.rules = rules;
  }

  /** Moves to the next token; false if there is none. */
  public boolean next() {
    while (at < sql.length() && isBlank(peek(0))) {
      at++;
    }
    start = at;
    if (at == sql.length()) {
      return false;
    }
    kind = scan(peek(0));
    afterEscapeString &= kind == Kind.STRING || kind == Kind.COMMENT;
    return true;
  }

  public Kind kind() {
    return kind;
  }

  public int start() {
    return start;
  }

  public int end() {
    return at;
  }

  /** What makes an unclear token so. */
  public String doubt() {
    return doubt;
  }

  /** Goes on from the end of a longer number or operator than the one that was found. */
  public void resumeAt(int position) {
    at = position;
  }

  /** The token, with its name or symbol as the key. */
  public Word word() {
    String key =
        switch (kind) {
          case UNCLEAR -> doubt;
          case STRING, COMMENT -> "";
          case NAME -> sql.substring(start, at).toUpperCase(Locale.ROOT);
          case QUOTED_NAME -> unquoted().toUpperCase(Locale.ROOT);
          case NUMBER, SYMBOL -> sql.substring(start, at);
        };
    return new Word(kind, key, start, at);
  }

  /** What stands between the quotes of a name, or of a text without backslashes. */
  public String unquoted() {
    String closing = sql.substring(at - 1, at);
    return sql.substring(start + 1, at - 1).replace(closing + closing, closing);
  }

  private Kind scan(char c) {
    if (startsLineComment(c)) {
      return lineComment();
    } else if (c == '/' && peek(1) == '*') {
      return blockComment();
    } else if (c == '\'' || (c == '"' && has(Lexing.DOUBLE_QUOTED_STRINGS))) {
      return quoted(c, afterEscapeString || has(Lexing.BACKSLASH_ESCAPES), Kind.STRING);
    } else if (c == '"' || (c == '`' && has(Lexing.BACKTICK_NAMES))) {
      return quoted(c, c == '"' && has(Lexing.PREPROCESSES), Kind.QUOTED_NAME);
    } else if (c == '[' && has(Lexing.BRACKET_NAMES)) {
      return quoted(']', false, Kind.QUOTED_NAME);
    } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
      return number();
    } else if (isNamePart(c) && (c != '$' || has(Lexing.DOLLAR_NAMES))) {
      return name();
    }
    String tag = c == '$' ? dollarTag() : "";
    if (!tag.isEmpty()) {
      afterEscapeString = false;
      return until(tag, at + tag.length());
    }
    at += c == ':' && (peek(1) == '=' || peek(1) == ':') ? 2 : 1;
    return Kind.SYMBOL;
  }

  private boolean startsLineComment(char c) {
    return switch (c) {
      case '-' ->
          peek(1) == '-' && (!has(Lexing.HASH_COMMENTS) || peek(2) <= ' ' || peek(2) == 0x7F);
      case '#' -> has(Lexing.HASH_COMMENTS);
      case '/' -> peek(1) == '/' && has(Lexing.SLASH_COMMENTS);
      default -> false;
    };
  }

  private Kind lineComment() {
    boolean loneReturn = false;
    for (; at < sql.length() && peek(0) != '\n'; at++) {
      if (peek(0) == '\r') {
        if (peek(1) == '\n' || at + 1 == sql.length() || has(Lexing.RETURN_ENDS_COMMENTS)) {
          break;
        }
        loneReturn = true;
      }
    }
    if (loneReturn) {
      return unclear("a comment holds a lone carriage return");
    }
    return has(Lexing.PREPROCESSES) && peek(0) == '\n' && peek(-1) == '\\'
        ? unclear("a backslash continues a comment on the next line")
        : Kind.COMMENT;
  }

  private Kind blockComment() {
    boolean nests = has(Lexing.NESTED_COMMENTS);
    boolean runs = peek(2) == '!' || (peek(2) == 'M' && peek(3) == '!');
    int depth = 1;
    at += 2;
    while (depth > 0 && at < sql.length()) {
      int step = sql.startsWith("*/", at) ? -1 : nests && sql.startsWith("/*", at) ? 1 : 0;
      depth += step;
      at += step == 0 ? 1 : 2;
    }
    if (depth > 0) {
      return unclear("a comment is not closed");
    } else if (runs && has(Lexing.EXECUTABLE_COMMENTS)) {
      return unclear("it has an executable comment");
    }
    return has(Lexing.PREPROCESSES) && hasUnclearHint(sql.substring(start, at))
        ? unclear("it has a hint with quotes or comments, or within a comment")
        : Kind.COMMENT;
  }

  /** A hint that is read as SQL does not count as a nested comment. */
  private static boolean hasUnclearHint(String comment) {
    return comment.indexOf("/*+", 1) > 0
        || (comment.startsWith("/*+") && NOT_IN_HINTS.matcher(comment).find(2));
  }

  private Kind quoted(char closing, boolean backslashes, Kind found) {
    for (at++; at < sql.length(); at++) {
      char c = peek(0);
      if ((c == '\\' && backslashes) || (c == closing && peek(1) == closing)) {
        at++;
      } else if (c == closing) {
        at++;
        return found;
      }
    }
    at = sql.length();
    return unclear("a quote is not closed");
  }

  private Kind until(String closing, int from) {
    int found = sql.indexOf(closing, from);
    at = found < 0 ? sql.length() : found + closing.length();
    return found < 0 ? unclear("a quote is not closed") : Kind.STRING;
  }

  /** Empty if no quote starts here. */
  private String dollarTag() {
    int length = 1;
    while (has(Lexing.TAGGED_QUOTES) && peek(length) != '$' && isNamePart(peek(length))) {
      length++;
    }
    return has(Lexing.DOLLAR_QUOTES) && peek(length) == '$' && !isDigit(peek(1))
        ? sql.substring(at, at + length + 1)
        : "";
  }

  /** A keyword may follow a number without a blank, as in {@code 1e0INTO}. */
  private Kind number() {
    skipDigits();
    if (peek(0) == '.') {
      at++;
      skipDigits();
    }
    int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
      at += 1 + sign;
      skipDigits();
    }
    return Kind.NUMBER;
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private Kind name() {
    while (isNamePart(peek(0))) {
      at++;
    }
    char prefix = at == start + 1 ? Character.toUpperCase(peek(-1)) : ' ';
    if (prefix == 'E' && peek(0) == '\'' && has(Lexing.ESCAPE_STRINGS)) {
      afterEscapeString = true;
      return quoted('\'', true, Kind.STRING);
    } else if (prefix == 'R' && has(Lexing.RAW_STRINGS) && (peek(0) == '\'' || peek(0) == '"')) {
      // After a digit, the R may belong to a name such as 1r.
      boolean afterNumber = start > 0 && (isDigit(peek(-2)) || peek(-2) == '.');
      Kind raw = until(String.valueOf(peek(0)), at + 1);
      return afterNumber ? unclear("a raw string follows a number") : raw;
    }
    return prefix == 'U' && peek(0) == '&' && peek(1) == '"'
        ? unclear("it has a name with Unicode escapes")
        : Kind.NAME;
  }

  private boolean isNamePart(char c) {
    return c > 0x7F
        ? !isBlank(c)
        : Character.isLetterOrDigit(c)
            || c == '_'
            || c == '$'
            || (c == '#' && has(Lexing.HASH_NAMES));
  }

  private boolean isBlank(char c) {
    return c <= ' '
        || (c > 0x7F
            && has(Lexing.UNICODE_BLANKS)
            && (Character.isWhitespace(c) || Character.isSpaceChar(c)));
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private boolean has(Lexing rule) {
    return rules.contains(rule);
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  private Kind unclear(String why) {
    doubt = why;
    return Kind.UNCLEAR;
  }
}
