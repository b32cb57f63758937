package dev.unknot.compare.report;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Result;
import dev.unknot.compare.Times;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Problems;
import dev.unknot.compare.input.Workload;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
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
    return switch (result.verdict()) {
      case UNCHANGED -> result.why();
      case EXPLAINED ->
          Stream.of(
                  result.finding().reason(),
                  (result.rewritten()
                          ? "it would be rewritten by " + String.join(", ", result.rules())
                          : "it would stay as written")
                      + ": "
                      + result.why())
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining("; "));
      default -> result.finding().reason();
    };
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

  /** As in "3 same, 1 not comparable"; empty if B is the only form. */
  static String forms(Result result) {
    if (result.forms().size() <= (result.rewritten() ? 1 : 0)) {
      return "";
    }
    return result.forms().stream()
        .collect(
            Collectors.groupingBy(Result.Checked::verdict, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(verdict -> verdict.getValue() + " " + verdict.getKey().words())
        .collect(Collectors.joining(", "));
  }

  static String percent(double share) {
    return String.format(
        Locale.ROOT,
        share > 0 && share < 0.0995 ? "%.1f%%" : "%.0f%%",
        share > 0.99 && share < 1 ? 99 : 100 * share);
  }

  /** As in "41% of the time, 1,200 calls"; empty for a statement of a script. */
  static String load(Entry entry) {
    Entry.Load load = entry.load();
    if (load == null) {
      return "";
    }
    return (load.millis() > 0 ? percent(load.share()) + " of the time, " : "")
        + count(load.calls(), "call");
  }

  /** The sentence that a report opens with. */
  static String saving(Report report) {
    Saving saving = Saving.of(report);
    String who = report.b().title().equals(Report.REWRITTEN) ? "Unknot" : "B";
    String whole = saving.logged() ? "this database's time" : "these statements' time";
    long untimed = report.results().stream().filter(Saving::isUnmeasured).count();
    String part =
        saving.logged()
            ? ", with " + percent(saving.unmeasured() / saving.total()) + " of " + whole
            : "";
    if (report.foundNothing()) {
      return "Nothing was checked: every statement was skipped or failed";
    } else if (!saving.timed() && untimed > 0) {
      return "Unknot would rewrite "
          + count(untimed, "statement")
          + part
          + "; the saving was not measured";
    } else if (saving.total() == 0) {
      return who.equals("B")
          ? "The saving was not measured"
          : report.count(Verdict.DIFFERENT) > 0
              ? "No saving was confirmed"
              : "Unknot would rewrite none of these statements";
    }
    return "%s would save %s of %s: %s of %s, unchanged statements included%s"
        .formatted(
            who,
            percent(saving.share()),
            whole,
            duration(saving.saved()),
            duration(saving.total()),
            untimed == 0 ? "" : "; not counted: " + count(untimed, "further rewrite") + part);
  }

  /** What the logs held beside the statements that are listed, and what could not be read. */
  static List<String> input(Report report) {
    List<String> lines = new ArrayList<>();
    Workload.Totals totals = report.workload().totals();
    if (totals != null) {
      List<Entry.Load> loads =
          report.workload().entries().stream()
              .flatMap(entry -> Stream.ofNullable(entry.load()))
              .toList();
      String shapes =
          count(totals.calls(), "execution")
              + ", with "
              + count(totals.shapes(), "shape")
              + " of queries";
      lines.add(
          totals.millis() > 0
              ? "Read %s. The heaviest %d take %s of the time; writes and other statements take %s."
                  .formatted(
                      shapes,
                      loads.size(),
                      percent(loads.stream().mapToDouble(Entry.Load::share).sum()),
                      percent(1 - totals.queryMillis() / totals.millis()))
              : "Read %s, and no times: the %d most frequent are taken."
                  .formatted(shapes, loads.size()));
      if (totals.elsewhere() > 0) {
        lines.add("Left out " + count(totals.elsewhere(), "execution") + " in other databases.");
      }
    }
    for (Problems.Problem problem : report.workload().unread()) {
      lines.add("Could not read " + problem.describe() + ".");
    }
    return lines;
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
