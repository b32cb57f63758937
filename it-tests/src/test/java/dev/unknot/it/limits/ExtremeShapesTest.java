package dev.unknot.it.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each shape at its promised size, from the test's own thread and so from a default stack. */
class ExtremeShapesTest {
  /** PostgreSQL accepts all the originals. */
  @ParameterizedTest
  @EnumSource
  void isRewrittenWithTheSameAnswer(Shape shape) throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Scratch scratch = Pair.create(Database.POSTGRES, 40)) {
      assertSameAnswer(scratch, shape.name(), shape.sql(shape.size()));
    }
  }

  /** A smaller size, which every database accepts. */
  @OnEachDatabase
  void givesTheSameAnswerEverywhere(Database database) throws SQLException {
    try (Scratch scratch = Pair.create(database, 40)) {
      for (Shape shape : Shape.values()) {
        assertSameAnswer(scratch, shape.name(), shape.sql(Math.min(40, shape.size() / 10)));
      }
    }
  }

  /** H2 takes forms of its own, and runs where no server does. */
  @Test
  void isPlannedForH2() throws SQLException {
    try (Scratch scratch = Pair.create(Database.H2, 40)) {
      WarmCatalog catalog = new WarmCatalog(scratch);
      for (Shape shape : Shape.values()) {
        Outcome outcome = Planner.plan(catalog.request(shape.sql(shape.size()), true));
        assertThat(outcome.rewrite()).as(shape + ": " + outcome.reason()).isTrue();
      }
    }
  }

  private static void assertSameAnswer(Scratch scratch, String name, String sql)
      throws SQLException {
    Connection forced = scratch.forced();
    Explanation explanation = Explanation.of(forced, Query.of(sql));
    assertThat(explanation.rewritten()).as(name + ": " + explanation.reason()).isTrue();
    Answer original = Answer.of(scratch.raw(), sql);
    assertThat(original.failed()).as(name + ": " + original.failure()).isFalse();
    assertThat(original.rows()).as(name).isNotEmpty();
    assertThat(Comparison.of(scratch.database(), false).between(original, Answer.of(forced, sql)))
        .as(name)
        .isEmpty();
  }
}
