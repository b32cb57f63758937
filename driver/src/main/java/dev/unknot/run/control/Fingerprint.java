package dev.unknot.run.control;

import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Lexer;
import dev.unknot.dialect.Word;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * What statements have in common that differ only in their values, the length of lists, blanks,
 * letter case and comments. An application's text and a database's log of it have the same one.
 *
 * @param text holds no value
 */
public record Fingerprint(String text) {
  static final String ID = "[0-9a-f]{8}-[0-9a-f]{4}";
  private static final Word END = Word.at(List.of(), 0);
  private static final String ROW = "( ? ) ";

  public static Fingerprint of(List<Word> words) {
    Iterator<Word> rest = words.iterator();
    return of(() -> rest.hasNext() ? rest.next() : END);
  }

  /** Keeps no list of the words, which for a long text would take many times its size. */
  public static Fingerprint of(String sql, Set<Lexing> rules) {
    Lexer lexer = new Lexer(sql, rules);
    return of(
        () -> {
          while (lexer.next()) {
            if (lexer.kind() != Word.Kind.COMMENT) {
              return lexer.word();
            }
          }
          return END;
        });
  }

  private static Fingerprint of(Supplier<Word> words) {
    StringBuilder text = new StringBuilder();
    Word before = END;
    for (Word word = words.get(); !word.equals(END); ) {
      Word next = words.get();
      if (isValue(word) && !(word.isName() && before.is("IS", "NOT"))) {
        if (!dropIfLast(text, "? , ", ", ")) {
          text.append("? ");
        }
      } else if (!beginsValue(before, word, next) && !(word.is(";") && next.equals(END))) {
        text.append(word.key()).append(' ');
        dropIfLast(text, ROW + ", " + ROW, ", " + ROW);
      }
      before = word;
      word = next;
    }
    return new Fingerprint(text.toString().strip());
  }

  /** A short name, the same in every process. Users keep it in files, so it must never change. */
  public String id() {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
        .toString()
        .substring(0, 13);
  }

  private static boolean isValue(Word word) {
    return word.kind() == Word.Kind.STRING
        || word.kind() == Word.Kind.NUMBER
        || word.is("?", "NULL", "TRUE", "FALSE");
  }

  /** The dollar of {@code $1}, the sign of a number, or what a driver writes before bytes. */
  private static boolean beginsValue(Word before, Word word, Word next) {
    if (next.kind() == Word.Kind.STRING) {
      return word.is("X", "_BINARY");
    }
    return (next.kind() == Word.Kind.NUMBER || next.is("?", "$"))
        && (word.is("$")
            || (word.is("-")
                && before.is(
                    "(", ",", "=", "<", ">", "+", "-", "*", "/", "AND", "BETWEEN", "WHEN", "THEN",
                    "ELSE", "SELECT")));
  }

  private static boolean dropIfLast(StringBuilder text, String ending, String dropped) {
    int start = text.length() - ending.length();
    boolean found = start >= 0 && text.indexOf(ending, start) == start;
    if (found) {
      text.setLength(text.length() - dropped.length());
    }
    return found;
  }
}
