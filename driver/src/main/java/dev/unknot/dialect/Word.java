package dev.unknot.dialect;

import java.util.Arrays;
import java.util.List;

/**
 * A token of any statement, and its place in the text.
 *
 * @param key a name in upper case and without quotes, a symbol, or what makes the token unclear
 */
public record Word(Kind kind, String key, int start, int end) {
  private static final Word NONE = new Word(Kind.SYMBOL, "", 0, 0);

  /** What a token is. */
  public enum Kind {
    NAME,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    /** Never among the {@linkplain Lexicon#words words} of a text. */
    COMMENT,
    /** The database or its driver might find other tokens here than we do. */
    UNCLEAR
  }

  /** The word at an index; past either end, one that matches nothing. */
  public static Word at(List<Word> words, int index) {
    return index >= 0 && index < words.size() ? words.get(index) : NONE;
  }

  /** Whether it is one of these keywords or symbols. */
  public boolean is(String... keys) {
    return (kind == Kind.NAME || kind == Kind.SYMBOL) && Arrays.asList(keys).contains(key);
  }

  public boolean isName() {
    return kind == Kind.NAME || kind == Kind.QUOTED_NAME;
  }
}
