package dev.unknot.it.senders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Query;
import dev.unknot.it.cases.CaseFile;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** What mappers, BI tools and analysts send reaches the rules, and keeps its answer. */
class SendersTest {
  @OnEachDatabase
  void nearlyAllIsPlannedAndAllAnswersAreKept(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      scratch.execute(CaseFile.load("senders/schema.sql").setupOn(database));
      Coverage coverage = new Coverage(scratch);
      for (String file : List.of("analysts", "mappers", "dashboards")) {
        coverage.add(CaseFile.load("senders/" + file + ".sql"), database);
      }
      for (Map.Entry<String, Query> chart : Charts.all(database).entrySet()) {
        coverage.add(chart.getKey(), chart.getValue(), false);
      }

      System.out.println(database.id() + ": " + coverage);
      assertThat(coverage.wrong()).isEmpty();
      assertThat(coverage.statements())
          .isGreaterThanOrEqualTo(database == Database.POSTGRES ? 300 : 100);
      assertThat(coverage.declined()).hasSizeLessThanOrEqualTo(coverage.statements() / 50);
    }
  }
}
