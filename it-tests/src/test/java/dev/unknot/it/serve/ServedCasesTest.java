package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Every case gives the raw driver's labels and rows through the server and the stock client. */
class ServedCasesTest {
  @OnEachDatabase
  void casesKeepTheirAnswers(Database database) throws Exception {
    List<String> differences = new ArrayList<>();
    long rewritten = 0;
    for (CaseFile file : CaseFile.all()) {
      List<Case> cases =
          file.cases().stream().filter(each -> each.on().contains(database)).toList();
      if (cases.isEmpty()) {
        continue;
      }
      try (Scratch scratch = database.scratch()) {
        scratch.execute(file.setupOn(database));
        try (Served served =
                Served.of(scratch.unknotUrl("unknot.mode=always", "unknot.fallback=false"));
            Connection protobuf = served.connect("protobuf");
            Connection json = served.connect("json")) {
          Connection raw = scratch.raw();
          long before = Statistics.current().rewritten();
          for (Case each : cases) {
            Answer expected = Answer.of(raw, each.query());
            // The ways take turns, and start differently on each database.
            boolean plain = (cases.indexOf(each) + database.ordinal()) % 2 == 0;
            Answer actual =
                plain
                    ? Answer.of(json, each.query())
                    : Answer.of(protobuf, each.query().asPrepared());
            if (!agree(each, expected, actual)) {
              differences.add(
                  file.name()
                      + " "
                      + each.name()
                      + ":\n"
                      + summary(each, expected)
                      + "\n"
                      + summary(each, actual)
                      + " "
                      + actual.failure());
            }
          }
          rewritten += Statistics.current().rewritten() - before;
          assertThat(served.connectionsInUse()).isZero();
        }
      }
    }
    assertThat(differences).isEmpty();
    assertThat(rewritten).as("executions that were rewritten").isGreaterThan(25);
  }

  private static boolean agree(Case each, Answer expected, Answer actual) {
    boolean refused = actual.failed() && "25006".equals(actual.failure().getSQLState());
    // A read-only server allows no lock, sequence, variable or executable comment.
    boolean acts =
        each.query().sql().matches("(?is).*(FOR UPDATE|FOR SHARE|_ADVISORY_|NEXT ?VAL|:=|/\\*!).*");
    if (!expected.failed() && expected.rows().toString().contains("array [array")) {
      // The protocol has no nested arrays, so they come as the driver's text.
      return !actual.failed() && sorted(expected.texts()).equals(sorted(actual.texts()));
    }
    return (refused && acts) || summary(each, expected).equals(summary(each, actual));
  }

  private static List<String> sorted(List<List<String>> rows) {
    return rows.stream().map(String::valueOf).sorted().toList();
  }

  private static String summary(Case each, Answer answer) {
    if (answer.failed()) {
      return "SQLState " + answer.failure().getSQLState();
    }
    Stream<String> rows =
        answer.rows().stream()
            .map(row -> row.stream().map(ServedCasesTest::text).toList().toString());
    return answer.columns().stream().map(Answer.Column::label).toList()
        + " "
        + (each.query().ordered() ? rows : rows.sorted()).toList();
  }

  /**
   * Numbers go by value, since the protocol has fewer classes; sums may differ in their last
   * digits.
   */
  private static String text(Object value) {
    return value instanceof Number number
        ? new BigDecimal(number.toString())
            .round(new MathContext(12))
            .stripTrailingZeros()
            .toPlainString()
        : value == null ? "NULL" : "'" + value + "'";
  }
}
