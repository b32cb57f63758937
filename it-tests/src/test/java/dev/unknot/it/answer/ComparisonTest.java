package dev.unknot.it.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Comparison.Depth;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every other test relies on the comparison seeing each sort of difference. */
class ComparisonTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          VALUES 1, 2               | VALUES 2, 1                  | false | same
          VALUES 1, 2               | VALUES 2, 1                  | true  | order of rows
          VALUES 1, 1, 2            | VALUES 1, 2, 2               | false | rows
          VALUES 0, 1               | VALUES NULL, 1               | false | rows
          VALUES 'a'                | VALUES 'a '                  | false | rows
          VALUES 1.0                | VALUES 1.00                  | false | classes or scales
          VALUES 1                  | VALUES 1::BIGINT             | false | classes or scales
          VALUES NULL::INT          | VALUES NULL::BIGINT          | false | types
          SELECT 1 AS a             | SELECT 1 AS b                | false | labels
          VALUES 1                  | VALUES (1, 1)                | false | number of columns
          VALUES 0.3::DOUBLE        | VALUES 0.1::DOUBLE + 0.2::DOUBLE | false | same
          VALUES 0.3::DOUBLE        | VALUES 0.3001::DOUBLE        | false | rows
          VALUES ARRAY[1, NULL]     | VALUES ARRAY[1, NULL]        | false | same
          VALUES ARRAY[1, NULL]     | VALUES ARRAY[1]              | false | rows
          VALUES 1                  | VALUES 1 / 0                 | false | added error 22012
          VALUES 1 / 0              | VALUES 1                     | false | same
          VALUES (VALUES 1, 2) + 1  | VALUES 1                     | false | lost error 90053
          SELECT nothing            | VALUES 1                     | false | lost error 42S22
          SELECT nothing            | VALUES 1 / 0                 | false | changed error to 22012
          """)
  void namesTheDifference(String original, String actual, boolean ordered, String kind)
      throws SQLException {
    try (Scratch scratch = Database.H2.scratch()) {
      Connection raw = scratch.raw();
      Comparison comparison = new Comparison(Database.H2, Depth.LABELS, ordered, true);
      assertThat(
              comparison
                  .between(Answer.of(raw, original), Answer.of(raw, actual))
                  .map(Difference::kind)
                  .orElse("same"))
          .isEqualTo(kind);
    }
  }

  @Test
  void seesALaterExecution() throws SQLException {
    try (Scratch scratch = Database.H2.scratch()) {
      Connection raw = scratch.raw();
      List<List<Parameter>> later = List.of(List.of(Parameter.parse("int:2")));
      Query query =
          new Query("VALUES ?::INT", List.of(Parameter.parse("int:1")), true, false, later);
      Answer stale = Answer.of(raw, query.withSql("VALUES LEAST(?::INT, 1)"));
      assertThat(Comparison.of(Database.H2, false).between(Answer.of(raw, query), stale))
          .hasValueSatisfying(found -> assertThat(found.detail()).startsWith("in execution 2"));
    }
  }

  @Test
  void seesAnotherTextOfTheSameValue() throws SQLException {
    try (Scratch scratch = Database.H2.scratch()) {
      Answer plain = Answer.of(scratch.raw(), "VALUES 42");
      Answer padded =
          new Answer(plain.columns(), plain.rows(), List.of(List.of("0042")), null, List.of());
      assertThat(Comparison.of(Database.H2, false).between(plain, padded).map(Difference::kind))
          .contains("texts from getString");
    }
  }
}
