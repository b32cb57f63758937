package dev.unknot.it.limits;

import dev.unknot.it.Database;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/**
 * Runs {@link PlanningBenchmark} and prints its figures beside their targets. All cases share this
 * JVM, as statements of all shapes share an application's, so that one warm-up serves them all.
 */
public final class PlanningTimes {
  private static final double MAX_GROWTH = 15;

  /**
   * Before the first figure, the planner runs this often, so that a busy machine warms it no less.
   */
  private static final int WARMUP_CALLS = 4_000;

  private final Database database;
  private final TimeValue iteration;
  private boolean missed;

  private PlanningTimes(Database database, int iterationMillis) {
    this.database = database;
    this.iteration = TimeValue.milliseconds(iterationMillis);
  }

  /** Exits with 1 if a target is missed. */
  public static void main(String[] arguments) throws RunnerException {
    if (arguments.length > 2 || (arguments.length == 2 && !arguments[1].matches("[1-9]\\d{0,5}"))) {
      System.err.println("usage: limits.PlanningTimes [DATABASE [MILLISECONDS_PER_ITERATION]]");
      System.exit(2);
    }
    PlanningTimes times =
        new PlanningTimes(
            arguments.length > 0 ? Database.of(arguments[0]) : Database.H2,
            arguments.length > 1 ? Integer.parseInt(arguments[1]) : 300);
    times.warmUp();
    times.growth();
    // Last, as a short call shows most of what the JIT compilers have yet to do.
    System.out.println();
    times.latencies();
    System.exit(times.missed ? 1 : 0);
  }

  private void warmUp() throws RunnerException {
    Shape cases = Shape.CASES_OVER_ALIASES;
    for (ChainedOptionsBuilder options :
        List.of(options(cases, 4), options(Shape.OR_TERMS, 30), options("tpcds"))) {
      run(
          options
              .mode(Mode.SingleShotTime)
              .warmupIterations(0)
              .measurementIterations(1)
              .measurementBatchSize(WARMUP_CALLS));
    }
  }

  private void latencies() throws RunnerException {
    System.out.println("| Statement | Median ms | 90th percentile | Target |\n|---|---|---|---|");
    latency("TPC-DS queries", 1, options("tpcds"));
    latency("30 ORed terms", 1, options(Shape.OR_TERMS, 30));
    Shape cases = Shape.CASES_OVER_ALIASES;
    latency("CASE over aliases", 25, options(cases, cases.size()));
  }

  private void latency(String name, int target, ChainedOptionsBuilder options)
      throws RunnerException {
    Statistics millis = run(options.mode(Mode.SampleTime)).getPrimaryResult().getStatistics();
    double median = millis.getPercentile(50);
    System.out.printf(
        "| %s | %.2f%s | %.2f | %d |%n",
        name, median, verdict(median, target), millis.getPercentile(90), target);
  }

  private void growth() throws RunnerException {
    System.out.println(
        "| Shape | 10n | ms at n | ms at 10n | Ratio | MB at n | MB at 10n | Ratio |\n"
            + "|---".repeat(8)
            + "|");
    for (Shape shape : Shape.values()) {
      RunResult small = run(options(shape, shape.size() / 10).mode(Mode.AverageTime));
      RunResult large = run(options(shape, shape.size()).mode(Mode.AverageTime));
      System.out.printf(
          "| %s | %d | %s | %s |%n",
          shape,
          shape.size(),
          ratio(millis(small), millis(large)),
          ratio(megabytes(small), megabytes(large)));
    }
  }

  /** The best iteration's mean, since other work on the machine can only add to it. */
  private static double millis(RunResult result) {
    return result.getPrimaryResult().getStatistics().getMin();
  }

  private static double megabytes(RunResult result) {
    return result.getSecondaryResults().get("gc.alloc.rate.norm").getScore() / 1e6;
  }

  private String ratio(double small, double large) {
    double ratio = large / small;
    return "%.2f | %.2f | %.1f%s".formatted(small, large, ratio, verdict(ratio, MAX_GROWTH));
  }

  private String verdict(double value, double target) {
    missed |= value > target;
    return value > target ? " MISSED" : "";
  }

  private ChainedOptionsBuilder options(Shape shape, int size) {
    return options("shape").param("shape", shape.name()).param("size", Integer.toString(size));
  }

  private ChainedOptionsBuilder options(String method) {
    return new OptionsBuilder()
        .include(PlanningBenchmark.class.getName() + "." + method)
        .param("database", database.name())
        .timeUnit(TimeUnit.MILLISECONDS)
        .forks(0)
        .warmupIterations(3)
        .warmupTime(iteration)
        .measurementIterations(5)
        .measurementTime(iteration)
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  private static RunResult run(ChainedOptionsBuilder options) throws RunnerException {
    return new Runner(options.build()).runSingle();
  }
}
