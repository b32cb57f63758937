package dev.unknot.check.shadow;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import dev.unknot.run.control.Fingerprint;
import java.util.List;

/**
 * A text that the application has sent.
 *
 * @param shape equal for queries that differ only in literals, the length of lists, blanks, letter
 *     case and comments; empty unless the text is one query that only reads
 */
public record Text(String sql, List<Purpose> purposes, String shape) {
  /** Of a longer text, only the start is read. */
  private static final int LONGEST = 1 << 20;

  static Text of(String sql, Product product) {
    List<Word> words =
        Lexicon.usual(product).words(sql.substring(0, Math.min(sql.length(), LONGEST)));
    List<Purpose> purposes = Purpose.of(words, product.reading());
    boolean query =
        sql.length() <= LONGEST
            && (purposes.equals(List.of(Purpose.QUERY))
                || purposes.equals(List.of(Purpose.SESSION_QUERY)));
    return new Text(sql, purposes, query ? Fingerprint.of(words).text() : "");
  }

  /** A name for the shape that is the same in every process. */
  String id() {
    return new Fingerprint(shape).id();
  }
}
