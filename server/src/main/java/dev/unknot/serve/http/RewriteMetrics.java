package dev.unknot.serve.http;

import dev.unknot.api.Statistics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.ToDoubleFunction;

/** The driver's statistics, as meters. */
final class RewriteMetrics {
  private RewriteMetrics() {}

  static void register(MeterRegistry meters) {
    counter("unknot.queries.seen", "Queries that a rule might apply to", Statistics::seen, meters);
    counter(
        "unknot.queries.rewritten",
        "Queries that a rewrite answered",
        Statistics::rewritten,
        meters);
    counter(
        "unknot.fallbacks",
        "Failed rewrites that the original made up for",
        Statistics::fallbacks,
        meters);
    counter("unknot.demotions", "Rewrites given up as slower", Statistics::demotions, meters);
    counter(
        "unknot.mismatches", "Other answers found by shadow mode", Statistics::mismatches, meters);
    // A gauge, since it falls when a rewrite loses.
    Gauge.builder("unknot.time.saved", () -> Statistics.current().timeSaved().toNanos() / 1e9)
        .baseUnit("seconds")
        .description("The originals' measured times, less the rewrites'")
        .register(meters);
    for (String reason : Statistics.current().declined().keySet()) {
      ToDoubleFunction<Statistics> count = now -> now.declined().getOrDefault(reason, 0L);
      builder("unknot.queries.declined", "Queries sent as written", count)
          .tag("reason", reason)
          .register(meters);
    }
  }

  private static void counter(
      String name, String description, ToDoubleFunction<Statistics> count, MeterRegistry meters) {
    builder(name, description, count).register(meters);
  }

  private static FunctionCounter.Builder<?> builder(
      String name, String description, ToDoubleFunction<Statistics> count) {
    // Micrometer holds the counted object weakly, and a class is never collected.
    return FunctionCounter.builder(
            name, Statistics.class, unused -> count.applyAsDouble(Statistics.current()))
        .description(description);
  }
}
