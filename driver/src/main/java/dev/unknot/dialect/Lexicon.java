package dev.unknot.dialect;

import dev.unknot.dialect.Grammar.Lexing;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Where strings, names and comments end, in one session. */
public record Lexicon(Product product, Set<Lexing> rules) {
  /** Under the product's default settings. */
  public static Lexicon usual(Product product) {
    return new Lexicon(product, product.reading().usualLexing());
  }

  /** Under the session's present settings. */
  public static Lexicon of(Connection connection) throws SQLException {
    Product product = Product.of(connection);
    return new Lexicon(product, product.reading().lexing(connection));
  }

  /** The tokens of any text, without its comments. */
  public List<Word> words(String sql) {
    List<Word> words = new ArrayList<>();
    for (Lexer lexer = new Lexer(sql, rules); lexer.next(); ) {
      if (lexer.kind() != Word.Kind.COMMENT) {
        words.add(lexer.word());
      }
    }
    int variable = rules.contains(Lexing.PREPROCESSES) ? sql.indexOf("${") : -1;
    if (variable >= 0) {
      // It is expanded before the text is read, in strings and comments too.
      int before = (int) words.stream().filter(word -> word.end() <= variable).count();
      int place = before < words.size() ? Math.min(variable, words.get(before).start()) : variable;
      words.add(before, new Word(Word.Kind.UNCLEAR, "it has a ${variable}", place, place));
    }
    return words;
  }
}
