package dev.unknot.it.bench;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The figures of one cell. */
record Summary(Result.Cell cell, List<Result> results) {
  static List<Summary> of(List<Result> results) {
    return results.stream()
        .collect(Collectors.groupingBy(Result::cell, LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(entry -> new Summary(entry.getKey(), entry.getValue()))
        .toList();
  }

  /** A Markdown table of the cells, and then the statements that miss a target. */
  static String table(List<Result> results) {
    StringBuilder text = new StringBuilder();
    text.append(
        row("Cell", "Cases", "Unknot", "Median", "First", "Ref.", "Share", "Calcite", "Worst"));
    text.append("|---".repeat(9)).append("|\n");
    of(results).forEach(summary -> text.append(summary.row()));
    list(text, "Settled below 0.9x", results, Result::settlesSlower);
    list(text, "First run over twice the raw time plus 30 ms", results, Result::startsSlowly);
    list(text, "Answer unchecked", results, it -> it.answer().equals("unchecked"));
    list(text, "WRONG ANSWER", results, it -> it.answer().equals(Result.WRONG));
    return text.toString();
  }

  /** The geometric mean of the gains; NaN unless the contender was timed on every case. */
  double mean(ToDoubleFunction<Result> time) {
    return Math.exp(
        results.stream()
            .mapToDouble(it -> Math.log(it.gain(time.applyAsDouble(it))))
            .average()
            .orElseThrow());
  }

  static String times(double gain) {
    return Double.isNaN(gain)
        ? "-"
        : String.format(Locale.ROOT, gain < 2 ? "%.2fx" : "%.1fx", gain);
  }

  private String row() {
    List<Result> sorted =
        results.stream().sorted(Comparator.comparingDouble(Summary::settledGain)).toList();
    int count = sorted.size();
    double median =
        (settledGain(sorted.get((count - 1) / 2)) + settledGain(sorted.get(count / 2))) / 2;
    double share = mean(Result::settled) / mean(Result::reference);
    return row(
        cell,
        count,
        times(mean(Result::settled)),
        times(median),
        times(mean(Result::first)),
        times(mean(Result::reference)),
        Double.isNaN(share) ? "-" : Math.round(100 * share) + "%",
        times(mean(Result::calcite)),
        times(settledGain(sorted.get(0))) + " " + sorted.get(0).name());
  }

  private static double settledGain(Result result) {
    return result.gain(result.settled());
  }

  private static String row(Object... fields) {
    return "| %-17s | %5s | %7s | %7s | %7s | %7s | %5s | %7s | %s |\n".formatted(fields);
  }

  private static void list(
      StringBuilder text, String title, List<Result> results, Predicate<Result> test) {
    if (results.stream().anyMatch(test)) {
      text.append('\n').append(title).append(":\n");
    }
    for (Result it : results.stream().filter(test).toList()) {
      text.append(
          String.format(
              Locale.ROOT,
              "  %s %s: raw %.1f ms, first %.1f ms, settled %.1f ms%n",
              it.cell(),
              it.name(),
              it.raw(),
              it.first(),
              it.settled()));
    }
  }
}
