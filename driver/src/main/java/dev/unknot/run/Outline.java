package dev.unknot.run;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Lexer;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Word;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** Finds the parts of a query that sending it needs. The query has been understood before. */
final class Outline {
  /** No literal in these bears on a column's type. */
  private static final Set<String> CONDITIONS =
      Set.of("WHERE", "ON", "HAVING", "LIMIT", "OFFSET", "FETCH");

  private static final Set<String> OTHER_CLAUSES =
      Set.of("SELECT", "FROM", "JOIN", "GROUP", "ORDER", "WINDOW", "VALUES", "UNION");

  private Outline() {}

  /** A query, with the places where a limiter may add to it. */
  static TimeLimiter.Text text(String sql, Dialect dialect, long maxRows) {
    Lexer lexer = lexer(sql, dialect);
    int start = -1;
    int withinDefinition = 0;
    String before = "";
    while (lexer.next()) {
      if (lexer.kind() == Word.Kind.COMMENT) {
        continue;
      }
      start = start < 0 ? lexer.start() : start;
      String word = syntax(lexer);
      if (word.equals("(") && (withinDefinition > 0 || before.equals("AS"))) {
        withinDefinition++;
      } else if (word.equals(")") && withinDefinition > 0) {
        withinDefinition--;
      } else if (word.equals("SELECT") && withinDefinition == 0) {
        break;
      }
      before = word;
    }
    return new TimeLimiter.Text(sql, Math.max(0, start), lexer.end(), maxRows);
  }

  /**
   * A form with the original's comments, which routers and tracers act on. Those at the end stay
   * there, and all others go before it.
   */
  static String withComments(String form, String original, Dialect dialect) {
    StringBuilder before = new StringBuilder();
    StringBuilder pending = new StringBuilder();
    for (Lexer lexer = lexer(original, dialect); lexer.next(); ) {
      if (lexer.kind() == Word.Kind.COMMENT) {
        pending.append(original, lexer.start(), lexer.end());
        pending.append(original.startsWith("/*", lexer.start()) ? ' ' : '\n');
      } else if (original.charAt(lexer.start()) != ';') {
        before.append(pending);
        pending.setLength(0);
      }
    }
    return before + form + (pending.isEmpty() ? "" : " " + pending.toString().stripTrailing());
  }

  /**
   * Equal for queries whose columns have the same types, and the same labels but for quotations.
   */
  static String columnsKey(String sql, Dialect dialect) {
    StringBuilder key = new StringBuilder();
    Deque<Boolean> enclosing = new ArrayDeque<>();
    boolean inCondition = false;
    int copied = -1;
    int end = 0;
    for (Lexer lexer = lexer(sql, dialect); lexer.next(); ) {
      if (lexer.kind() == Word.Kind.COMMENT) {
        continue;
      }
      copied = copied < 0 ? lexer.start() : copied;
      end = lexer.end();
      String word = syntax(lexer);
      if (word.equals("(")) {
        enclosing.push(inCondition);
      } else if (word.equals(")")) {
        inCondition = !enclosing.isEmpty() && enclosing.pop();
      } else if (CONDITIONS.contains(word) || OTHER_CLAUSES.contains(word)) {
        inCondition = CONDITIONS.contains(word);
      } else if (inCondition
          && (lexer.kind() == Word.Kind.NUMBER || lexer.kind() == Word.Kind.STRING)) {
        String between = sql.substring(copied, lexer.start());
        // Lists of any length are alike.
        key.append(between.strip().equals(",") ? "" : between + '\0');
        copied = end;
      }
    }
    return key.append(sql, Math.max(0, copied), end).toString();
  }

  private static String syntax(Lexer lexer) {
    return lexer.kind() == Word.Kind.NAME || lexer.kind() == Word.Kind.SYMBOL
        ? lexer.word().key()
        : "";
  }

  private static Lexer lexer(String sql, Dialect dialect) {
    return new Lexer(sql, dialect.grammar().lexing());
  }
}
