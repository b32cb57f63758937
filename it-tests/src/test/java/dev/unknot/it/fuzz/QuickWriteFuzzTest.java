package dev.unknot.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import java.sql.SQLException;

class QuickWriteFuzzTest {
  @OnEachDatabase
  void rewritesKeepTheEffect(Database database) throws SQLException {
    // These numbers reach into two schemas, and so two isolation levels.
    WriteFuzz.Outcome outcome = new WriteFuzz().run(database, 500, 200);

    assertThat(outcome.failures).isEmpty();
    // A run that has no failures proves nothing unless these hold too.
    assertThat(outcome.rewritten).as("%s", outcome).isGreaterThan(outcome.writes / 10);
    assertThat(outcome.failing).as("%s", outcome).isLessThan(outcome.writes / 3);
  }
}
