package dev.unknot.run.control;

import dev.unknot.dialect.Word;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/**
 * What statements have in common that differ only in their values, the length of lists, blanks,
 * letter case and comments. An application's text and a database's log of it have the same shape.
 *
 * @param text holds no value
 */
public record Shape(String text) {
  private static final String ROW = "( ? ) ";

  public static Shape of(List<Word> words) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      if (isValue(word)) {
        if (!dropIfLast(text, "? , ", ", ")) {
          text.append("? ");
        }
      } else if (!beginsValue(words, at) && !(word.is(";") && at == words.size() - 1)) {
        text.append(word.key()).append(' ');
        dropIfLast(text, ROW + ", " + ROW, ", " + ROW);
      }
    }
    return new Shape(text.toString().strip());
  }

  /** A short name, the same in every process. */
  public String id() {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
        .toString()
        .substring(0, 13);
  }

  private static boolean isValue(Word word) {
    return word.kind() == Word.Kind.STRING || word.kind() == Word.Kind.NUMBER || word.is("?");
  }

  /** The dollar of {@code $1}, or the sign of a value. */
  private static boolean beginsValue(List<Word> words, int at) {
    Word next = Word.at(words, at + 1);
    if (next.kind() != Word.Kind.NUMBER && !next.is("?", "$")) {
      return false;
    }
    Word before = Word.at(words, at - 1);
    return words.get(at).is("$")
        || (words.get(at).is("-")
            && before.is("(", ",", "=", "<", ">", "AND", "BETWEEN", "THEN", "ELSE", "SELECT"));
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
