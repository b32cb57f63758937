package dev.unknot.run.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
  private static Fingerprint of(String sql) {
    return Fingerprint.of(Lexicon.usual(Product.POSTGRES).words(sql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT a FROM t WHERE b = ?   | /* x */ select A from t where b=$1; | true
          SELECT 1 WHERE b IN (?)       | SELECT 'x' WHERE b IN (-1, 2.5, 3)  | true
          VALUES (1, 2)                 | VALUES (1, 2), (3, 4), (5, 6)       | true
          SELECT a = ?, b IN (?)        | SELECT a = NULL, b IN (x'ff', TRUE) | true
          SELECT a IS NULL              | SELECT a IS TRUE                    | false
          SELECT a - 1                  | SELECT a + 1                        | false
          SELECT a FROM t WHERE b = ?   | SELECT a FROM t WHERE b <> ?        | false
          SELECT a FROM t1              | SELECT a FROM t2                    | false
          """)
  void onlyValuesAndSpellingAreLeftOut(String one, String other, boolean same) {
    assertThat(of(one).id().equals(of(other).id())).isEqualTo(same);
  }

  /** Users keep ids in files. */
  @Test
  void anIdNeverChanges() {
    assertThat(of("select name from t where id = 2").id()).isEqualTo("44d3c8d9-0fd0");
  }
}
