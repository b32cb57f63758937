package dev.unknot.sql;

import dev.unknot.dialect.Dialect;
import java.util.Set;

/** A text as operators may see it. */
public final class Redaction {
  private static final Set<Token.Type> LITERALS =
      Set.of(Token.Type.STRING, Token.Type.TYPED_STRING, Token.Type.NUMBER);

  private Redaction() {}

  /**
   * The text on one line, without comments, and with {@code ?} for each literal.
   *
   * @throws Declined if it is not understood
   */
  public static String of(String sql, Dialect dialect, boolean prepared) {
    StringBuilder text = new StringBuilder();
    int end = 0;
    for (Token token : Tokenizer.tokens(sql, dialect, prepared)) {
      text.append(token.offset() > end ? " " : "");
      text.append(LITERALS.contains(token.type()) ? "?" : token.text());
      end = token.offset() + token.text().length();
    }
    return text.toString().strip();
  }
}
