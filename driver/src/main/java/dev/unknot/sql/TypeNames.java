package dev.unknot.sql;

import dev.unknot.sql.Token.Type;

/** Reads the names of types, which keep their spelling. */
final class TypeNames {
  private TypeNames() {}

  /** The type that fills the rest of a CAST. */
  static String beforeParenthesis(Tokens in) {
    StringBuilder type = new StringBuilder(word(in));
    while (!in.at(")")) {
      if (in.at("(")) {
        type.append(size(in));
      } else if (in.accept("[", "]")) {
        type.append("[]");
      } else {
        type.append(in.accept(".") ? "." : " ").append(word(in));
      }
    }
    return type.toString();
  }

  /** The type after {@code ::}, which an alias may follow. */
  static String afterColons(Tokens in) {
    StringBuilder type = new StringBuilder(word(in));
    if (in.accept(".")) {
      type.append('.').append(word(in));
    }
    if (in.at("PRECISION") || in.at("VARYING")) {
      type.append(' ').append(word(in));
    }
    type.append(size(in));
    if (in.at("WITH", "TIME") || in.at("WITHOUT", "TIME")) {
      type.append(' ').append(word(in)).append(' ').append(word(in)).append(' ').append(word(in));
    }
    while (in.accept("[", "]")) {
      type.append("[]");
    }
    switch (in.peek().key()) {
      case "[", "ARRAY", "YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND", "LARGE" ->
          throw in.unexpected();
      default -> {
        return type.toString();
      }
    }
  }

  /** A length, or a precision and scale, in parentheses; an empty text if there is none. */
  static String size(Tokens in) {
    return in.at("(")
        ? "(" + String.join(",", in.parenthesized(() -> in.next(Type.NUMBER).text())) + ")"
        : "";
  }

  private static String word(Tokens in) {
    return in.anyName().spelling();
  }
}
