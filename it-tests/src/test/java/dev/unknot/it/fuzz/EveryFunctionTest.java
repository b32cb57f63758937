package dev.unknot.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;

class EveryFunctionTest {
  /** The exit code is also 1 if no query was rewritten. */
  @OnEachDatabase
  void aFewKeepTheAnswerInEveryPlace(Database database) {
    String few = "^(FLOOR.wide|ROUND.exact|DATE.word|YEAR.born|UPPER.word|AVG.exact)";
    assertThat(new EveryFunction().execute("-d", database.name(), "-f", few)).isZero();
  }
}
