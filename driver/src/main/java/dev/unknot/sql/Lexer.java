package dev.unknot.sql;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.sql.Token.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Splits a text into tokens as the database would, and declines what it is not sure about. */
final class Lexer {
  private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|?";
  private static final List<String> LONG_SYMBOLS =
      List.of("<=>", "->>", "<=", ">=", "<>", "!=", "==", "||", "&&", "<<", ">>", "->", "::");

  private final String sql;
  private final Dialect dialect;
  private final boolean prepared;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private Lexer(String sql, Dialect dialect, boolean prepared) {
    this.sql = sql;
    this.dialect = dialect;
    this.prepared = prepared;
  }

  static List<Token> tokens(String sql, Dialect dialect, boolean prepared) {
    if (sql.indexOf('\0') >= 0) {
      throw new Declined("the text holds a NUL character");
    }
    if (dialect.has(Lexing.PREPROCESSES) && (sql.contains("${") || sql.contains("\\\n"))) {
      throw new Declined("it may hold a variable, or a continued comment");
    }
    Lexer lexer = new Lexer(sql, dialect, prepared);
    while (lexer.skipBlanksAndComments()) {
      lexer.token();
    }
    lexer.tokens.add(new Token(Type.END, "", "", sql.length()));
    return lexer.tokens;
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  private boolean skipBlanksAndComments() {
    while (at < sql.length()) {
      char c = peek(0);
      if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f') {
        at++;
      } else if (startsLineComment(c)) {
        skipLine();
      } else if (c == '/' && peek(1) == '*') {
        skipBlockComment();
      } else {
        return true;
      }
    }
    return false;
  }

  private boolean startsLineComment(char c) {
    return switch (c) {
      case '-' -> peek(1) == '-' && (!dialect.has(Lexing.HASH_COMMENTS) || peek(2) <= ' ');
      case '#' -> dialect.has(Lexing.HASH_COMMENTS);
      case '/' -> peek(1) == '/' && dialect.has(Lexing.SLASH_COMMENTS);
      default -> false;
    };
  }

  private void skipLine() {
    while (at < sql.length() && peek(0) != '\n') {
      if (peek(0) == '\r' && peek(1) != '\n') {
        // Databases and their drivers disagree on whether this ends the comment.
        throw new Declined("a comment holds a lone carriage return");
      }
      at++;
    }
  }

  private void skipBlockComment() {
    if (peek(2) == '+' || peek(2) == '!' || (peek(2) == 'M' && peek(3) == '!')) {
      throw new Declined("it has an optimizer hint or an executable comment");
    }
    int depth = 1;
    at += 2;
    while (depth > 0) {
      if (at >= sql.length()) {
        throw new Declined("a comment is not closed");
      } else if (peek(0) == '*' && peek(1) == '/') {
        depth--;
        at += 2;
      } else if (peek(0) == '/' && peek(1) == '*' && dialect.has(Lexing.NESTED_COMMENTS)) {
        depth++;
        at += 2;
      } else {
        at++;
      }
    }
  }

  private void token() {
    int start = at;
    Type type = scan(peek(0));
    String text = sql.substring(start, at);
    String key = type == Type.SYMBOL ? text : type == Type.WORD ? keyword(text) : "";
    tokens.add(new Token(type, text, key, start));
  }

  /** Only ASCII words can be keywords: a dotless i must not turn into I. */
  private static String keyword(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (word.charAt(i) > 127) {
        return "";
      }
    }
    return word.toUpperCase(Locale.ROOT);
  }

  private Type scan(char c) {
    boolean backslashes = dialect.has(Lexing.BACKSLASH_ESCAPES);
    if (c == '\'' || (c == '"' && dialect.has(Lexing.DOUBLE_QUOTED_STRINGS))) {
      return quoted(c, backslashes, Type.STRING);
    } else if (c == '"' || (c == '`' && dialect.has(Lexing.BACKTICK_NAMES))) {
      return quoted(c, false, Type.QUOTED_NAME);
    } else if (c == '[' && dialect.has(Lexing.BRACKET_NAMES)) {
      return until("]", at + 1, Type.QUOTED_NAME);
    } else if (c == '$' && dialect.has(Lexing.DOLLAR_QUOTES)) {
      return dollarQuoted();
    } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
      return number();
    } else if (Character.isLetter(c) || c == '_') {
      return word(backslashes);
    } else if (c == '?' && prepared && !(peek(1) == '?' && dialect.has(Lexing.FREE_OPERATORS))) {
      at++;
      if (isWordPart(peek(0))) {
        throw new Declined("it has numbered markers");
      }
      return Type.MARKER;
    }
    return symbol(c);
  }

  private Type quoted(char quote, boolean backslashes, Type type) {
    for (at++; at < sql.length(); at++) {
      char c = peek(0);
      if ((c == '\\' && backslashes) || (c == quote && peek(1) == quote)) {
        at++;
      } else if (c == quote) {
        at++;
        return type;
      }
    }
    throw new Declined("a quote is not closed");
  }

  private Type until(String closing, int from, Type type) {
    int end = sql.indexOf(closing, from);
    if (end < 0) {
      throw new Declined("a quote is not closed");
    }
    at = end + closing.length();
    return type;
  }

  private Type dollarQuoted() {
    int length = 1;
    while (peek(length) != '$' && isWordPart(peek(length))) {
      length++;
    }
    if (peek(length) != '$' || isDigit(peek(1))) {
      throw new Declined("it has numbered markers");
    }
    return until(sql.substring(at, at + length + 1), at + length + 1, Type.STRING);
  }

  private Type number() {
    if (peek(0) == '0' && peek(1) == 'x' && Character.digit(peek(2), 16) >= 0) {
      at += 2;
      while (Character.digit(peek(0), 16) >= 0) {
        at++;
      }
    } else {
      skipDigits();
      if (peek(0) == '.') {
        at++;
        skipDigits();
      }
      int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
      if ((peek(0) | 0x20) == 'e' && isDigit(peek(1 + sign))) {
        at += 1 + sign;
        skipDigits();
      }
    }
    if (isWordPart(peek(0)) || peek(0) == '.') {
      throw new Declined("a number runs into other text at position " + (at + 1));
    }
    return Type.NUMBER;
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private Type word(boolean backslashes) {
    int start = at;
    while (isWordPart(peek(0))) {
      at++;
    }
    char first = Character.toUpperCase(sql.charAt(start));
    boolean oneLetter = at == start + 1;
    if (oneLetter && first == 'U' && peek(0) == '&' && (peek(1) == '\'' || peek(1) == '"')) {
      throw new Declined("it has Unicode escapes");
    }
    if (peek(0) == '\'') {
      if (oneLetter && first == 'E' && dialect.has(Lexing.ESCAPE_STRINGS)) {
        return quoted('\'', true, Type.STRING);
      } else if (first == '_' || (oneLetter && "NXB".indexOf(first) >= 0)) {
        return quoted('\'', backslashes, Type.TYPED_STRING);
      }
    }
    return Type.WORD;
  }

  private Type symbol(char c) {
    if (dialect.has(Lexing.FREE_OPERATORS) && OPERATOR_CHARACTERS.indexOf(c) >= 0) {
      return freeOperator();
    }
    if (c != ',' && c != '(' && c != ')' && c != '.') {
      for (String symbol : LONG_SYMBOLS) {
        if (sql.startsWith(symbol, at)) {
          at += symbol.length();
          return Type.SYMBOL;
        }
      }
    }
    at++;
    return Type.SYMBOL;
  }

  private Type freeOperator() {
    int start = at;
    boolean mayEndInSign = false;
    while (OPERATOR_CHARACTERS.indexOf(peek(0)) >= 0
        && !sql.startsWith("--", at)
        && !sql.startsWith("/*", at)
        && !(prepared && peek(0) == '?' && peek(1) != '?')) {
      mayEndInSign |= "~!@#%^&|?".indexOf(peek(0)) >= 0;
      at += prepared && peek(0) == '?' ? 2 : 1;
      if (at - start > 64) {
        throw new Declined("an operator is too long");
      }
    }
    while (!mayEndInSign && at > start + 1 && (peek(-1) == '+' || peek(-1) == '-')) {
      at--;
    }
    return Type.SYMBOL;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$';
  }
}
