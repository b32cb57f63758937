package dev.unknot.sql;

/**
 * One token.
 *
 * @param text as written
 * @param key a word in upper case, or a symbol; empty for anything that cannot be syntax
 */
record Token(Type type, String text, String key, int offset) {
  enum Type {
    WORD,
    QUOTED_NAME,
    STRING,
    /** A string with a prefix that changes its type, such as {@code X'ff'}. */
    TYPED_STRING,
    NUMBER,
    MARKER,
    SYMBOL,
    END
  }
}
