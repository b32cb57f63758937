package dev.unknot.compare.report;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Result;
import dev.unknot.compare.Times;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Figures in words, the same in the terminal and in the browser. */
final class Phrases {
  private Phrases() {}

  static String duration(double millis) {
    return millis >= 1000 ? figure(millis / 1000) + " s" : figure(millis) + " ms";
  }

  /** About three digits. */
  static String figure(double value) {
    return String.format(
        Locale.ROOT, value >= 99.95 ? "%,.0f" : value >= 1 ? "%.1f" : "%.2f", value);
  }

  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  static String time(Result.@Nullable Form form) {
    Times times = form == null ? null : form.times();
    return times == null ? "" : (times.timedOut() ? "more than " : "") + duration(times.median());
  }

  static String speed(@Nullable Gain gain) {
    if (gain == null) {
      return "";
    }
    String bound = gain.isBound() ? "more than " : "";
    return switch (gain.speed()) {
      case FASTER -> bound + figure(gain.ratio()) + "x faster";
      case SLOWER -> bound + figure(1 / gain.ratio()) + "x slower";
      case NO_CLEAR_DIFFERENCE -> "no clear difference";
    };
  }

  /** The interval, the same way round as {@link #speed}; empty if there is none. */
  static String interval(@Nullable Gain gain) {
    if (gain == null || gain.isBound()) {
      return "";
    }
    boolean slower = gain.speed() == Gain.Speed.SLOWER;
    return figure(slower ? 1 / gain.high() : gain.low())
        + "x to "
        + figure(slower ? 1 / gain.low() : gain.high())
        + "x";
  }

  /** Why the verdict is what it is; may be empty. */
  static String reason(Result result) {
    return result.verdict() == Verdict.UNCHANGED ? result.why() : result.finding().reason();
  }

  static String cell(Object cell) {
    if (cell instanceof String text) {
      return "'" + text + "'";
    }
    return cell instanceof BigDecimal decimal ? decimal.toPlainString() : cell.toString();
  }

  static String columns(Result.@Nullable Form form) {
    Answer answer = form == null ? null : form.answer();
    return answer == null
        ? ""
        : answer.columns().stream()
            .map(column -> (column.label() + " " + column.typeName()).strip())
            .collect(Collectors.joining(", "));
  }

  static String headline(Report report) {
    long different = report.count(Verdict.DIFFERENT);
    long same = report.count(Verdict.SAME);
    if (different > 0) {
      return count(different, "answer") + (different == 1 ? " differs" : " differ");
    } else if (same == 0) {
      return "No answers were compared";
    }
    return same == 1
        ? "The one compared answer matches"
        : "All " + same + " compared answers match";
  }

  static String tally(Report report) {
    return Stream.of(Verdict.values())
        .filter(verdict -> report.count(verdict) > 0)
        .map(verdict -> report.count(verdict) + " " + verdict.words())
        .collect(Collectors.joining(", "));
  }

  static String stop(Report report) {
    return "Stopped after "
        + report.results().size()
        + " of "
        + count(report.statements(), "statement");
  }
}
