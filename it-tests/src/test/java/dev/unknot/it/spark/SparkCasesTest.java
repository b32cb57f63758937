package dev.unknot.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.cases.Cases;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Each case takes seconds on Spark, so one stands for them. {@code run.sh cases.Cases} has all. */
class SparkCasesTest extends OnSpark {
  @Test
  void aCaseOfTheOtherDatabasesHolds() {
    CommandLine cases = new CommandLine(new Cases()).setCaseInsensitiveEnumValuesAllowed(true);
    assertThat(
            cases.execute(
                "-d", "spark", "-f", "combine", "-c", "^aggregates-of-one-table-in-where$"))
        .isZero();
  }
}
