package dev.unknot.cli;

import dev.unknot.check.answer.Tolerance;
import dev.unknot.compare.Method;
import java.time.Duration;
import picocli.CommandLine.Option;

/** How {@code compare} measures. */
final class MethodOptions {
  private static final int MAX_RUNS = 1000;
  private static final double MAX_SECONDS = 86_400;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "The most timed runs of a side; ${DEFAULT-VALUE} by default. 0 only compares.")
  private int runs = 15;

  @Option(
      names = "--budget",
      paramLabel = "SECONDS",
      description =
          "Stop timing a side that has run twice and used this long; ${DEFAULT-VALUE} by default.")
  private double budget = 5;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Cancel a run after this long; ${DEFAULT-VALUE} by default.")
  private double timeout = 120;

  @Option(
      names = "--tolerance",
      paramLabel = "SHARE",
      description = "How far floating values may differ, relatively; 1e-9 by default.")
  private double tolerance = Tolerance.USUAL.relative();

  Method method() throws CannotStartException {
    if (runs < 0 || runs > MAX_RUNS) {
      throw new CannotStartException("--runs must be from 0 to " + MAX_RUNS + ".");
    } else if (!(tolerance >= 0 && tolerance < 1)) {
      throw new CannotStartException("--tolerance must be at least 0 and less than 1.");
    }
    return new Method(
        runs, seconds("--budget", budget), seconds("--timeout", timeout), new Tolerance(tolerance));
  }

  private static Duration seconds(String option, double seconds) throws CannotStartException {
    if (!(seconds >= 0.001 && seconds <= MAX_SECONDS)) {
      throw new CannotStartException(option + " must be from 0.001 to 86400 seconds.");
    }
    return Duration.ofMillis(Math.round(seconds * 1000));
  }
}
