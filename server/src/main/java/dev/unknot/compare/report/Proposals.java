package dev.unknot.compare.report;

import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Result;
import dev.unknot.run.control.Fingerprint;
import dev.unknot.run.control.VerdictFile;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a comparison has found, in the files that the driver reads. Neither holds a value. */
public final class Proposals {
  private static final int LONGEST_TEXT = 200;

  private Proposals() {}

  /** A control file that pins each clear gain, and bans each statement whose answer differed. */
  public static String control(Report report) {
    StringBuilder text =
        new StringBuilder("# Proposed by unknot compare. Review it before use.\nversion 1\n");
    byId(report)
        .forEach(
            (id, results) -> {
              Result winner = winner(results);
              String shape =
                  Fingerprint.of(report.a().syntax().words(results.get(0).entry().sql()))
                      .text()
                      .replaceAll("[\\p{Cc}\\v]", " ");
              String about =
                  "\n# " + shape.substring(0, Math.min(shape.length(), LONGEST_TEXT)) + "\n# ";
              if (results.stream().anyMatch(result -> result.verdict() == Verdict.DIFFERENT)) {
                text.append(about).append("The answers differed.\nban ").append(id).append('\n');
              } else if (winner != null) {
                String load = Phrases.load(winner.entry());
                text.append(about)
                    .append(Phrases.speed(winner.gain()))
                    .append(load.isEmpty() ? "" : "; " + load);
                text.append("\npin ").append(id).append(' ').append(winner.form()).append('\n');
              }
            });
    return text.toString();
  }

  /** The statements for which one text was clearly the faster. */
  public static Map<String, VerdictFile.Kept> verdicts(Report report) {
    Map<String, VerdictFile.Kept> verdicts = new LinkedHashMap<>();
    byId(report)
        .forEach(
            (id, results) -> {
              Result winner = winner(results);
              if (winner != null) {
                Gain gain = Objects.requireNonNull(winner.gain());
                verdicts.put(
                    id,
                    new VerdictFile.Kept(
                        winner.form(), nanos(gain.b().median()), nanos(gain.a().median()), true));
              } else if (results.stream()
                  .allMatch(result -> result.rewritten() && result.is(Gain.Speed.SLOWER))) {
                long nanos = nanos(Objects.requireNonNull(results.get(0).gain()).a().median());
                verdicts.put(id, new VerdictFile.Kept("", nanos, nanos, true));
              }
            });
    return verdicts;
  }

  /**
   * The largest saving among the runs of one shape, unless any of them speaks against a rewrite.
   */
  private static @Nullable Result winner(List<Result> results) {
    if (results.stream()
        .anyMatch(
            result -> result.verdict() == Verdict.DIFFERENT || result.is(Gain.Speed.SLOWER))) {
      return null;
    }
    return results.stream()
        .filter(
            result ->
                result.rewritten()
                    && result.verdict() == Verdict.SAME
                    && result.is(Gain.Speed.FASTER))
        .max(
            Comparator.comparingDouble(
                result -> Objects.requireNonNull(result.gain()).a().median()))
        .orElse(null);
  }

  private static Map<String, List<Result>> byId(Report report) {
    return report.results().stream()
        .collect(Collectors.groupingBy(report::idOf, LinkedHashMap::new, Collectors.toList()));
  }

  private static long nanos(double millis) {
    return Math.round(millis * 1e6);
  }
}
