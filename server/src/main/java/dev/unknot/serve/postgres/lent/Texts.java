package dev.unknot.serve.postgres.lent;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.dialect.Engines;
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Lexer;
import dev.unknot.dialect.Word;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts between the protocol's texts, with {@code $1}, and JDBC's, with {@code ?}. */
public final class Texts {
  private static final Set<Lexing> LEXING = Engines.sampleDialect().grammar().lexing();
  private static final Pattern NUMBERED = Pattern.compile("\\$([1-9]\\d{0,4}+)(?![\\w.$])");

  /** The engine's checks are long texts, and the same ones again and again. */
  private static final BoundedCache<String, List<List<String>>> SPLIT =
      new BoundedCache<>(2 << 20, (sql, statements) -> 200 + 4L * sql.length());

  private Texts() {}

  /**
   * A text for the engine.
   *
   * @param parameters for each {@code ?}, the number of the parameter that it stands for
   */
  public record Marked(String sql, List<Integer> parameters) {}

  /** One statement for the database, and the values of its parameters. */
  record Numbered(String sql, List<Argument> arguments) {}

  /** Null if it has both parameters and an operator that would be taken for one. */
  public static @Nullable Marked marked(String sql) {
    if (sql.indexOf('$') < 0) {
      return new Marked(sql, List.of());
    }
    StringBuilder marked = new StringBuilder();
    List<Integer> parameters = new ArrayList<>();
    Matcher numbered = NUMBERED.matcher(sql);
    boolean hasOperator = false;
    int copied = 0;
    for (Lexer lexer = new Lexer(sql, LEXING); lexer.next(); ) {
      hasOperator |= isSymbol(lexer, sql, '?');
      if (isSymbol(lexer, sql, '$') && numbered.region(lexer.start(), sql.length()).lookingAt()) {
        marked.append(sql, copied, lexer.start()).append('?');
        parameters.add(Integer.parseInt(numbered.group(1)));
        copied = numbered.end();
        lexer.resumeAt(copied);
      }
    }
    return hasOperator && !parameters.isEmpty()
        ? null
        : new Marked(marked.append(sql, copied, sql.length()).toString(), parameters);
  }

  /** Whether the text is surely one statement. */
  public static boolean isSingle(String sql) {
    boolean ended = false;
    for (Lexer lexer = new Lexer(sql, LEXING); sql.indexOf(';') >= 0 && lexer.next(); ) {
      if (isSymbol(lexer, sql, ';')) {
        ended = true;
      } else if (lexer.kind() == Word.Kind.UNCLEAR
          || (ended && lexer.kind() != Word.Kind.COMMENT)) {
        return false;
      }
    }
    return true;
  }

  /**
   * The statements of one of the engine's texts.
   *
   * @param bound by marker, from 1; null if {@code ?} is no marker
   */
  static List<Numbered> numbered(String sql, @Nullable Map<Integer, Argument> bound)
      throws SQLException {
    List<List<String>> split = SPLIT.get(sql);
    if (split == null) {
      split = split(sql);
      SPLIT.put(sql, split);
    }
    List<Numbered> statements = new ArrayList<>();
    int markers = 0;
    for (List<String> pieces : split) {
      StringBuilder text = new StringBuilder(pieces.get(0));
      Map<Argument, Integer> numbers = new LinkedHashMap<>();
      for (String piece : pieces.subList(1, pieces.size())) {
        Argument argument = bound == null ? null : bound.get(++markers);
        if (argument != null) {
          numbers.putIfAbsent(argument, numbers.size() + 1);
        } else if (bound != null) {
          throw new SQLException("Marker " + markers + " has no value.", "22023");
        }
        text.append(argument == null ? "?" : " $" + numbers.get(argument) + " ").append(piece);
      }
      statements.add(new Numbered(text.toString(), List.copyOf(numbers.keySet())));
    }
    return statements;
  }

  /** For each statement that is not empty, what stands before, between and after its {@code ?}. */
  private static List<List<String>> split(String sql) {
    List<List<String>> statements = new ArrayList<>();
    List<String> pieces = new ArrayList<>();
    boolean empty = true;
    int copied = 0;
    Lexer lexer = new Lexer(sql, LEXING);
    for (boolean more = true; more; ) {
      more = lexer.next();
      boolean ends = !more || isSymbol(lexer, sql, ';');
      if (ends || isSymbol(lexer, sql, '?')) {
        pieces.add(sql.substring(copied, lexer.start()));
        copied = lexer.end();
      }
      if (ends) {
        if (!empty) {
          statements.add(List.copyOf(pieces));
        }
        pieces.clear();
      }
      empty = ends || (empty && lexer.kind() == Word.Kind.COMMENT);
    }
    return statements;
  }

  private static boolean isSymbol(Lexer lexer, String sql, char symbol) {
    return lexer.kind() == Word.Kind.SYMBOL && sql.charAt(lexer.start()) == symbol;
  }
}
