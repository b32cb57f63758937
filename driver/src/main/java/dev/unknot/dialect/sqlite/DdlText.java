package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Identifiers;
import dev.unknot.dialect.Lexer;
import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A CREATE statement from sqlite_master, read for what no pragma reports. */
final class DdlText {
  private static final List<String> TABLE_CONSTRAINTS =
      List.of("constraint", "primary", "unique", "check", "foreign");

  private final String sql;
  private final List<Token> tokens = new ArrayList<>();

  /**
   * A word, a quoted text or a punctuation mark.
   *
   * @param text without quotes, and folded
   * @param depth the parentheses around it
   */
  private record Token(String text, boolean quoted, int depth, int end) {
    boolean is(String word) {
      return !quoted && text.equals(word);
    }
  }

  DdlText(String sql) {
    this.sql = sql;
    int depth = 0;
    for (Lexer lexer = new Lexer(sql, SqliteReading.LEXING); lexer.next(); ) {
      String text = sql.substring(lexer.start(), lexer.end());
      if (text.startsWith("--") || text.startsWith("/*")) {
        continue;
      }
      boolean quoted = lexer.kind() == Word.Kind.STRING || lexer.kind() == Word.Kind.QUOTED_NAME;
      depth -= text.equals(")") ? 1 : 0;
      tokens.add(new Token(fold(quoted ? lexer.unquoted() : text), quoted, depth, lexer.end()));
      depth += text.equals("(") ? 1 : 0;
    }
  }

  /** SQLite ignores the case of ASCII letters only. */
  static String fold(String name) {
    return Identifiers.asciiLowerCase(name);
  }

  boolean isVirtualTable() {
    return tokens.size() > 1 && tokens.get(1).is("virtual");
  }

  /** Whether a word such as STRICT or WITHOUT follows the column list of a CREATE TABLE. */
  boolean hasTableOption(String word) {
    for (int i = tokens.size() - 1; i >= 0 && !tokens.get(i).is(")"); i--) {
      if (tokens.get(i).is(word)) {
        return true;
      }
    }
    return false;
  }

  boolean hasKeyword(String word) {
    return tokens.stream().anyMatch(token -> token.is(word));
  }

  /** Every word and quoted text, folded: among them are the names of all tables it reads. */
  List<String> words() {
    return tokens.stream()
        .filter(token -> token.quoted || isWordPart(token.text.charAt(0)))
        .map(Token::text)
        .distinct()
        .toList();
  }

  /** The collation of each column of a CREATE TABLE that names one, by position. */
  Map<Integer, String> collations() {
    Map<Integer, String> collations = new HashMap<>();
    List<Token> list = tokens.stream().filter(token -> token.depth == 1).toList();
    int column = 0;
    for (int i = 0; i + 1 < list.size(); i++) {
      Token next = list.get(i + 1);
      if (list.get(i).is("collate")) {
        collations.put(column, next.text);
      } else if (list.get(i).is(",")) {
        if (!next.quoted && TABLE_CONSTRAINTS.contains(next.text)) {
          break;
        }
        column++;
      }
    }
    return collations;
  }

  /** Whether it creates the index of this name, which stands before the first ON. */
  boolean isIndex(String name) {
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i).is("on")) {
        return tokens.get(i - 1).text.equals(fold(name));
      }
    }
    return false;
  }

  /** The words of those keys of a CREATE INDEX that are more than a column, folded. */
  List<String> wordsInExpressions() {
    List<String> words = new ArrayList<>();
    List<Token> key = new ArrayList<>();
    for (Token token : tokens.stream().dropWhile(it -> it.depth == 0).toList()) {
      if (token.depth > 1 || (token.depth == 1 && !token.is(","))) {
        key.add(token);
        continue;
      }
      if (key.stream().anyMatch(part -> !part.quoted && !isWordPart(part.text.charAt(0)))) {
        key.forEach(part -> words.add(part.text));
      }
      key.clear();
      if (token.depth == 0) {
        break;
      }
    }
    return words;
  }

  /** The SELECT of a CREATE VIEW. */
  String viewSelect() {
    return tokens.stream()
        .filter(token -> token.depth == 0 && token.is("as"))
        .findFirst()
        .map(as -> sql.substring(as.end).strip())
        .orElse("");
  }

  private static boolean isWordPart(char c) {
    return c >= 0x80 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }
}
