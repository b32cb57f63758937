package dev.unknot.sql;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Lexer;
import dev.unknot.dialect.Word;
import dev.unknot.sql.Token.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes the parser's tokens of what the {@link Lexer} finds, and declines all that is unusual. */
final class Tokenizer {
  private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|?";
  private static final List<String> LONG_SYMBOLS =
      List.of("<=>", "->>", "<=", ">=", "<>", "!=", "==", "||", "&&", "<<", ">>", "->", "::");

  private final String sql;
  private final Dialect dialect;
  private final boolean prepared;
  private final Lexer lexer;
  private int at;

  private Tokenizer(String sql, Dialect dialect, boolean prepared) {
    this.sql = sql;
    this.dialect = dialect;
    this.prepared = prepared;
    this.lexer = new Lexer(sql, dialect.grammar().lexing());
  }

  static List<Token> tokens(String sql, Dialect dialect, boolean prepared) {
    if (sql.indexOf('\0') >= 0) {
      throw new Declined("the text holds a NUL character");
    }
    if (dialect.has(Lexing.PREPROCESSES) && (sql.contains("${") || sql.contains("\\\n"))) {
      throw new Declined("it may hold a variable, or a continued comment");
    }
    return new Tokenizer(sql, dialect, prepared).read();
  }

  private List<Token> read() {
    List<Token> tokens = new ArrayList<>();
    while (lexer.next()) {
      int start = lexer.start();
      passBlanks(start);
      at = lexer.end();
      Type type =
          switch (lexer.kind()) {
            case UNCLEAR -> throw new Declined(lexer.doubt());
            case COMMENT -> comment(start);
            case NAME -> word(start);
            case QUOTED_NAME -> Type.QUOTED_NAME;
            case STRING -> string(start);
            case NUMBER -> number(start);
            case SYMBOL -> markerOrSymbol(start);
          };
      lexer.resumeAt(at);
      if (type != null) {
        String text = sql.substring(start, at);
        String key = type == Type.SYMBOL ? text : type == Type.WORD ? keyword(text) : "";
        tokens.add(new Token(type, text, key, start));
      }
    }
    passBlanks(sql.length());
    tokens.add(new Token(Type.END, "", "", sql.length()));
    return tokens;
  }

  private void passBlanks(int end) {
    for (; at < end; at++) {
      if (" \n\t\r\f".indexOf(peek(0)) < 0) {
        throw unusual(at);
      }
    }
  }

  private static Declined unusual(int position) {
    return new Declined("it has an unusual character at position " + (position + 1));
  }

  private @Nullable Type comment(int start) {
    if (sql.startsWith("/*+", start)
        || sql.startsWith("/*!", start)
        || sql.startsWith("/*M!", start)) {
      throw new Declined("it has an optimizer hint or an executable comment");
    } else if (!sql.startsWith("/*", start) && peek(0) == '\r' && peek(1) != '\n') {
      // Databases and their drivers disagree on whether this ends the comment.
      throw new Declined("a comment holds a lone carriage return");
    }
    return null;
  }

  private Type word(int start) {
    for (int i = start; i < at; i++) {
      char c = sql.charAt(i);
      if (i == start ? !Character.isLetter(c) && c != '_' : !isWordPart(c)) {
        throw unusual(i);
      }
    }
    char first = Character.toUpperCase(sql.charAt(start));
    boolean oneLetter = at == start + 1;
    if (oneLetter && first == 'U' && peek(0) == '&' && peek(1) == '\'') {
      throw new Declined("it has Unicode escapes");
    } else if (peek(0) != '\'' || !(first == '_' || (oneLetter && "NXB".indexOf(first) >= 0))) {
      return Type.WORD;
    } else if (lexer.next() && lexer.kind() == Word.Kind.UNCLEAR) {
      throw new Declined(lexer.doubt());
    }
    at = lexer.end();
    return Type.TYPED_STRING;
  }

  private Type string(int start) {
    if ((sql.charAt(start) | 0x20) == 'r') {
      throw new Declined("it has a raw string");
    }
    return Type.STRING;
  }

  private Type number(int start) {
    if (at == start + 1 && sql.startsWith("0x", start) && Character.digit(peek(1), 16) >= 0) {
      do {
        at++;
      } while (Character.digit(peek(0), 16) >= 0);
    }
    if (isWordPart(peek(0)) || peek(0) == '.') {
      throw new Declined("a number runs into other text at position " + (at + 1));
    }
    return Type.NUMBER;
  }

  private Type markerOrSymbol(int start) {
    at = start;
    char c = peek(0);
    boolean marker =
        c == '?' && prepared && !(peek(1) == '?' && dialect.has(Lexing.FREE_OPERATORS));
    if (marker ? isWordPart(peek(1)) : c == '$' && dialect.has(Lexing.DOLLAR_QUOTES)) {
      throw new Declined("it has numbered markers");
    } else if (marker) {
      at++;
      return Type.MARKER;
    }
    return symbol(c);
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

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$';
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }
}
