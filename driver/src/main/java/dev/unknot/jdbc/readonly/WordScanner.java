package dev.unknot.jdbc.readonly;

import dev.unknot.jdbc.readonly.Word.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a text into words. Unlike the planner's lexer, it reads on past what it cannot parse. */
final class WordScanner {
  private static final Pattern NOT_IN_HINTS = Pattern.compile("['\"`?]|--|/\\*");

  private final String sql;
  private final Syntax syntax;
  private final Product product;
  private final List<Word> words = new ArrayList<>();
  private int start;
  private int at;

  /** On PostgreSQL, a string that directly follows {@code E'...'} goes on with its escapes. */
  private int wordAfterEscapeString = -1;

  WordScanner(String sql, Syntax syntax) {
    this.sql = sql;
    this.syntax = syntax;
    this.product = syntax.product();
  }

  List<Word> scan() {
    while (at < sql.length()) {
      start = at;
      next(peek(0));
    }
    int variable = product == Product.SPARK ? sql.indexOf("${") : -1;
    if (variable >= 0) {
      // Spark expands it before it reads the text, in strings and comments too.
      int before = (int) words.stream().filter(word -> word.end() <= variable).count();
      int place = before < words.size() ? Math.min(variable, words.get(before).start()) : variable;
      words.add(before, new Word(Kind.UNCLEAR, "it has a ${variable}", place, place));
    }
    return words;
  }

  private void next(char c) {
    if (c <= ' ' || (hasUnicodeBlanks() && isUnicodeBlank(c))) {
      at++;
    } else if (startsLineComment(c)) {
      lineComment();
    } else if (c == '/' && peek(1) == '*') {
      blockComment();
    } else if (c == '\'' || (c == '"' && syntax.doubleQuotedStrings())) {
      string(c, words.size() == wordAfterEscapeString);
    } else if (c == '"' || (c == '`' && product != Product.POSTGRES)) {
      quoted(c, c == '"' && product == Product.SPARK, Kind.QUOTED_NAME);
    } else if (c == '[' && syntax.bracketNames()) {
      quoted(']', false, Kind.QUOTED_NAME);
    } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
      number();
    } else if (c == '$' && dollarTag() != null) {
      dollarQuoted(Objects.requireNonNull(dollarTag()));
    } else if (isNamePart(c) && (c != '$' || product.isMySqlFamily())) {
      name();
    } else {
      at += c == ':' && (peek(1) == '=' || peek(1) == ':') ? 2 : 1;
      add(Kind.SYMBOL, sql.substring(start, at));
    }
  }

  private boolean startsLineComment(char c) {
    boolean mysql = product.isMySqlFamily();
    return (c == '-' && peek(1) == '-' && (!mysql || peek(2) <= ' ' || peek(2) == 0x7F))
        || (c == '#' && mysql)
        || (c == '/' && peek(1) == '/' && product == Product.H2);
  }

  private void lineComment() {
    while (at < sql.length() && peek(0) != '\n' && peek(0) != '\r') {
      at++;
    }
    boolean endsThere = product == Product.H2 || product == Product.POSTGRES;
    if (peek(0) == '\r' && peek(1) != '\n' && at + 1 < sql.length() && !endsThere) {
      add(Kind.UNCLEAR, "a comment holds a lone carriage return");
    } else if (product == Product.SPARK && peek(0) == '\n' && peek(-1) == '\\') {
      add(Kind.UNCLEAR, "a backslash continues a comment on the next line");
    }
  }

  private void blockComment() {
    boolean nests =
        product == Product.H2 || product == Product.POSTGRES || product == Product.SPARK;
    boolean runs = peek(2) == '!' || (peek(2) == 'M' && peek(3) == '!');
    int depth = 1;
    at += 2;
    while (depth > 0 && at < sql.length()) {
      int step = sql.startsWith("*/", at) ? -1 : nests && sql.startsWith("/*", at) ? 1 : 0;
      depth += step;
      at += step == 0 ? 1 : 2;
    }
    if (depth > 0) {
      add(Kind.UNCLEAR, "a comment is not closed");
    } else if (runs && product.isMySqlFamily()) {
      add(Kind.UNCLEAR, "it has an executable comment");
    } else if (product == Product.SPARK && hasUnclearHint(sql.substring(start, at))) {
      add(Kind.UNCLEAR, "it has a hint with quotes or comments, or within a comment");
    }
  }

  /** Spark reads a hint as SQL, and does not count one as a nested comment. */
  private static boolean hasUnclearHint(String comment) {
    return comment.indexOf("/*+", 1) > 0
        || (comment.startsWith("/*+") && NOT_IN_HINTS.matcher(comment).find(2));
  }

  private void string(char quote, boolean escapeString) {
    quoted(quote, escapeString || syntax.backslashEscapes(), Kind.STRING);
    if (escapeString) {
      wordAfterEscapeString = words.size();
    }
  }

  private void quoted(char closing, boolean backslashes, Kind kind) {
    for (at++; at < sql.length(); at++) {
      char c = peek(0);
      if ((c == '\\' && backslashes) || (c == closing && peek(1) == closing)) {
        at++;
      } else if (c == closing) {
        String name = kind == Kind.STRING ? "" : sql.substring(start + 1, at);
        at++;
        add(kind, name.replace("" + closing + closing, "" + closing).toUpperCase(Locale.ROOT));
        return;
      }
    }
    at = sql.length();
    add(Kind.UNCLEAR, "a quote is not closed");
  }

  private @Nullable String dollarTag() {
    int length = 1;
    while (product == Product.POSTGRES && peek(length) != '$' && isNamePart(peek(length))) {
      length++;
    }
    boolean quotes = product == Product.POSTGRES || product == Product.H2;
    return quotes && peek(length) == '$' && !isDigit(peek(1))
        ? sql.substring(at, at + length + 1)
        : null;
  }

  private void dollarQuoted(String tag) {
    int closing = sql.indexOf(tag, at + tag.length());
    at = closing < 0 ? sql.length() : closing + tag.length();
    add(closing < 0 ? Kind.UNCLEAR : Kind.STRING, closing < 0 ? "a quote is not closed" : "");
  }

  /** A keyword may follow a number without a blank, as in {@code 1e0INTO}. */
  private void number() {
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
    add(Kind.NUMBER, sql.substring(start, at));
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private void name() {
    while (isNamePart(peek(0))) {
      at++;
    }
    String key = sql.substring(start, at).toUpperCase(Locale.ROOT);
    if (key.equals("E") && peek(0) == '\'' && product == Product.POSTGRES) {
      string('\'', true);
    } else if (key.equals("R") && product == Product.SPARK && (peek(0) == '\'' || peek(0) == '"')) {
      rawString();
    } else if (key.equals("U") && peek(0) == '&' && peek(1) == '"') {
      add(Kind.UNCLEAR, "it has a name with Unicode escapes");
    } else {
      add(Kind.NAME, key);
    }
  }

  /** After a digit, the R may belong to a name such as {@code 1r}. */
  private void rawString() {
    boolean clear = start == 0 || !(isDigit(sql.charAt(start - 1)) || sql.charAt(start - 1) == '.');
    int closing = sql.indexOf(peek(0), at + 1);
    at = closing < 0 ? sql.length() : closing + 1;
    if (closing < 0) {
      add(Kind.UNCLEAR, "a quote is not closed");
    } else {
      add(clear ? Kind.STRING : Kind.UNCLEAR, clear ? "" : "a raw string follows a number");
    }
  }

  private boolean isNamePart(char c) {
    if (c > 0x7F) {
      return !hasUnicodeBlanks() || !isUnicodeBlank(c);
    }
    return Character.isLetterOrDigit(c)
        || c == '_'
        || c == '$'
        || (c == '#' && product == Product.H2);
  }

  private boolean hasUnicodeBlanks() {
    return product == Product.H2 || product == Product.SPARK;
  }

  private static boolean isUnicodeBlank(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  private void add(Kind kind, String key) {
    words.add(new Word(kind, key, start, at));
  }
}
