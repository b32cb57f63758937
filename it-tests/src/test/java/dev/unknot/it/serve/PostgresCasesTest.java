package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Through the port, PostgreSQL's driver gets every case's answer, and the rewrites of Unknot's
 * driver.
 */
class PostgresCasesTest {
  /** Extended and unnamed, named with binary values, simple, and through a cursor. */
  private static final List<String> WAYS =
      List.of("", "&prepareThreshold=-1", "&preferQueryMode=simple", "&defaultRowFetchSize=2");

  @Test
  void casesKeepTheirAnswers() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    List<String> differences = new ArrayList<>();
    long throughPort = 0;
    long throughDriver = 0;
    int turn = Integer.getInteger("it.seed", 0);
    for (CaseFile file : CaseFile.all()) {
      List<Case> cases =
          file.cases().stream().filter(each -> each.on().contains(Database.POSTGRES)).toList();
      if (cases.isEmpty()) {
        continue;
      }
      String way = WAYS.get(turn++ % WAYS.size());
      try (Scratch scratch = Database.POSTGRES.scratch();
          Relayed relayed = new Relayed(scratch.url(), "&unknot.mode=always")) {
        scratch.execute(file.setupOn(Database.POSTGRES));
        try (Connection raw = relayed.direct.connect(way);
            Connection through = relayed.address.connect(way)) {
          Connection driver = scratch.unknot("unknot.mode=always");
          for (Case each : cases) {
            Answer expected = answer(raw, each, way);
            long before = Relayed.rewritten();
            Answer actual = answer(through, each, way);
            long between = Relayed.rewritten();
            answer(driver, each, way);
            throughPort += between - before;
            throughDriver += Relayed.rewritten() - between;
            new Comparison(
                    Database.POSTGRES, Comparison.Depth.DETAILS, each.query().ordered(), false)
                .between(expected, actual)
                .ifPresent(
                    found -> differences.add(file.name() + " " + each.name() + way + ": " + found));
          }
        }
      }
    }
    assertThat(differences).isEmpty();
    assertThat(throughPort).as("rewrites").isGreaterThan(Math.max(100, throughDriver * 9 / 10));
  }

  private static Answer answer(Connection connection, Case each, String way) throws SQLException {
    connection.setAutoCommit(!way.contains("Fetch"));
    Answer answer = Answer.of(connection, each.query());
    connection.setAutoCommit(true);
    return answer;
  }
}
