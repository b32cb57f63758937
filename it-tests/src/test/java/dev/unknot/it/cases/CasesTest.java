package dev.unknot.it.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.unknot.it.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every case on every database. {@code -Dit.file} and {@code -Dit.case} narrow the run. */
class CasesTest {
  private CaseRunner current;

  @TestFactory
  List<DynamicTest> answersAndMarksHold() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Database database : Database.allAvailable()) {
      for (CaseFile file : CaseFile.all()) {
        if (file.name().contains(System.getProperty("it.file", ""))) {
          CaseRunner runner = new CaseRunner(file, database);
          for (Case each : runner.cases(System.getProperty("it.case", ""))) {
            tests.add(dynamicTest(runner.title(each), () -> check(runner, each)));
          }
        }
      }
    }
    assertThat(tests).as("cases that match the filters").isNotEmpty();
    return tests;
  }

  private void check(CaseRunner runner, Case checked) throws SQLException {
    if (runner != current) {
      dropDatabase();
      current = runner;
    }
    CaseRunner.Result result = runner.run(checked);
    if (!result.findings().isEmpty()) {
      AssertionError failure = new AssertionError(result);
      failure.setStackTrace(new StackTraceElement[0]); // It would only bury the message.
      throw failure;
    }
  }

  @AfterEach
  void dropDatabase() throws SQLException {
    if (current != null) {
      current.close();
    }
  }
}
