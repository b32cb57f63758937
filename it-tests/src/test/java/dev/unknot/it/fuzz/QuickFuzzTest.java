package dev.unknot.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.fuzz.generate.Profile;
import java.util.List;

class QuickFuzzTest {
  private static final long SEED = 1;

  @OnEachDatabase
  void rewritesKeepTheAnswer(Database database) throws Exception {
    StringBuilder examples = new StringBuilder();
    Report report = new Report(1, text -> examples.append(text).append('\n'));
    new Fuzzer(settings(database), report)
        .run(0, database == Database.SQLITE ? 1000 : 400, () -> true);

    String summary = "\n" + examples + report;
    assertThat(report.failures.total()).as(summary).isZero();
    // A run that has no failures proves nothing unless these hold too.
    assertThat(report.validShare()).as(summary).isGreaterThan(0.97);
    assertThat(report.nonEmptyShare()).as(summary).isGreaterThan(0.7);
    assertThat(report.rewrittenShare()).as(summary).isGreaterThan(0.4);
    assertThat(report.withoutOracle).as(summary).isLessThan(report.queries / 100);
  }

  @OnEachDatabase
  void damagedTextNeitherThrowsNorHangs(Database database) throws Exception {
    assertThat(new Mangler(settings(database)).run(2000)).isEmpty();
  }

  private static Fuzzer.Settings settings(Database database) {
    return new Fuzzer.Settings(
        database,
        List.of(Profile.values()),
        SEED,
        Fuzzer.Aim.REWRITES,
        1,
        Fuzzer.Settings.LARGE_EVERY);
  }
}
