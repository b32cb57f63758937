package dev.unknot.compare.report;

import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Result;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Problems;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Results as they come: a table under a progress bar in a terminal, plain lines in a pipe. */
public final class TextReport {
  public static final String CLEAR_LINE = "\r\u001B[K";
  private static final int BAR = 24;
  private static final int LONGEST_NAME = 28;
  private static final int LONGEST_START = 70;
  private static final int LONGEST_DETAIL = 400;

  private final PrintWriter out;
  private final boolean terminal;
  private final boolean colours;
  private final int total;
  private final int nameWidth;
  private final long started = System.nanoTime();
  private String current = "";
  private int done;

  public TextReport(PrintWriter out, boolean terminal, List<Entry> entries) {
    this.out = out;
    this.terminal = terminal;
    this.colours = terminal && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    this.total = entries.size();
    int longest = entries.stream().mapToInt(entry -> entry.name().length()).max().orElse(0);
    this.nameWidth = Math.max("Statement".length(), Math.min(longest, LONGEST_NAME));
  }

  public synchronized void heading(Report report) {
    Report.Subject a = report.a();
    Report.Subject b = report.b();
    out.printf("A: %s, on %s. B: %s, on %s.%n", a.title(), a.database(), b.title(), b.database());
    Phrases.input(report).forEach(line -> out.println(line.replaceAll("\\p{Cc}+", " ")));
    if (terminal) {
      out.println();
      out.println(paint("1", row("Statement", pad("Answer"), "A", "B", "Speed of B")));
    }
    out.flush();
  }

  public synchronized void starting(Entry entry) {
    current = shortName(entry);
    tick();
  }

  public static String bar(long done, long total) {
    int filled = (int) (BAR * done / total);
    return "[" + "#".repeat(filled) + "-".repeat(BAR - filled) + "]";
  }

  /** Draws the progress bar again, with the time that has passed. */
  public synchronized void tick() {
    if (terminal && !current.isEmpty()) {
      long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started);
      out.printf(
          Locale.ROOT,
          "%s%s %d/%d  %d:%02d  %s",
          CLEAR_LINE,
          bar(done, total),
          done,
          total,
          seconds / 60,
          seconds % 60,
          current);
      out.flush();
    }
  }

  public synchronized void finished(Result result) {
    clearBar();
    done++;
    out.println(terminal ? tableRow(result) : plainLine(result));
    Entry entry = result.entry();
    if (entry.load() != null) {
      String start = entry.sql().strip().replaceAll("\\s+", " ");
      out.println(
          "    "
              + Phrases.load(entry)
              + ": "
              + oneLine(
                  start.length() > LONGEST_START
                      ? start.substring(0, LONGEST_START) + "..."
                      : start));
    }
    details(result).forEach(line -> out.println("    " + line));
    out.flush();
  }

  public synchronized void summary(Report report) {
    clearBar();
    out.println();
    if (!report.isComplete()) {
      out.println(Phrases.stop(report) + ".");
    }
    if (!report.results().isEmpty()) {
      out.println(paint("1", Phrases.saving(report) + "."));
      out.println(
          Phrases.count(report.results().size(), "statement") + ": " + Phrases.tally(report) + ".");
    }
    if (report.results().stream().anyMatch(result -> result.gain() != null)) {
      out.printf(
          "B is faster on %d and slower on %d; no clear difference on %d.%n",
          report.count(Gain.Speed.FASTER),
          report.count(Gain.Speed.SLOWER),
          report.count(Gain.Speed.NO_CLEAR_DIFFERENCE));
    }
    long unread = report.workload().unread().stream().mapToLong(Problems.Problem::count).sum();
    if (unread > 0) {
      out.printf(
          Locale.ROOT, "Files or entries that could not be read: %,d, named above.%n", unread);
    }
    out.println(paint("1", Phrases.headline(report) + "."));
    out.flush();
  }

  /** The reason, the errors and the sample rows, a line each. */
  public static List<String> details(Result result) {
    List<String> lines = new ArrayList<>(List.of(Phrases.reason(result)));
    if (result.verdict() == Verdict.DIFFERENT && result.rewritten()) {
      lines.add("form: " + result.form());
    } else if (!Phrases.forms(result).isEmpty()) {
      lines.add("forms checked: " + Phrases.forms(result));
    }
    Result.Form b = result.b();
    String errorA = result.a().error();
    String errorB = b == null ? null : b.error();
    if (errorA != null) {
      lines.add("A: " + errorA);
    }
    if (errorB != null && !errorB.equals(errorA)) {
      lines.add("B: " + errorB);
    }
    if (result.verdict() == Verdict.DIFFERENT && errorA == null && errorB == null) {
      lines.add("columns of A: " + Phrases.columns(result.a()));
      if (!Phrases.columns(b).equals(Phrases.columns(result.a()))) {
        lines.add("columns of B: " + Phrases.columns(b));
      }
    }
    result.finding().onlyInA().forEach(row -> lines.add("A: " + cells(row)));
    result.finding().onlyInB().forEach(row -> lines.add("B: " + cells(row)));
    return lines.stream().filter(line -> !line.isEmpty()).map(TextReport::oneLine).toList();
  }

  private void clearBar() {
    if (terminal && !current.isEmpty()) {
      out.print(CLEAR_LINE);
    }
    current = "";
  }

  private String tableRow(Result result) {
    String colour =
        switch (result.verdict()) {
          case SAME -> "32";
          case DIFFERENT -> "1;31";
          case FAILED, NOT_COMPARABLE -> "33";
          case UNCHANGED, EXPLAINED, SKIPPED -> "2";
        };
    return row(
        shortName(result.entry()),
        paint(colour, pad(verdict(result))),
        Phrases.time(result.a()),
        Phrases.time(result.b()),
        speed(result));
  }

  private String row(String name, String verdict, String a, String b, String speed) {
    return ("%-" + nameWidth + "s  %s %10s %10s  %s")
        .formatted(name, verdict, a, b, speed)
        .stripTrailing();
  }

  private static String plainLine(Result result) {
    List<String> parts = new ArrayList<>(List.of(verdict(result)));
    Long rows = result.a().rows();
    if (rows != null) {
      parts.add(Phrases.count(rows, "row"));
    }
    String a = Phrases.time(result.a());
    String b = Phrases.time(result.b());
    parts.addAll(List.of(a.isEmpty() ? "" : "A " + a, b.isEmpty() ? "" : "B " + b, speed(result)));
    parts.removeIf(String::isEmpty);
    return oneLine(result.entry().name()) + ": " + String.join("; ", parts);
  }

  private static String verdict(Result result) {
    return result.verdict() == Verdict.DIFFERENT ? "DIFFERENT" : result.verdict().words();
  }

  private static String speed(Result result) {
    String interval = Phrases.interval(result.gain());
    return Phrases.speed(result.gain()) + (interval.isEmpty() ? "" : " (" + interval + ")");
  }

  private static String pad(String verdict) {
    return "%-14s".formatted(verdict);
  }

  private String paint(String code, String text) {
    return colours ? "\u001B[" + code + "m" + text + "\u001B[0m" : text;
  }

  private String shortName(Entry entry) {
    String name = oneLine(entry.name());
    return name.length() <= nameWidth
        ? name
        : "..." + name.substring(name.length() - nameWidth + 3);
  }

  private static String cells(List<Object> row) {
    return row.stream().map(Phrases::cell).collect(Collectors.joining(", ", "(", ")"));
  }

  /** Data must not move the cursor or forge a line. */
  private static String oneLine(String text) {
    String line = text.replaceAll("\\p{Cc}+", " ");
    return line.length() > LONGEST_DETAIL ? line.substring(0, LONGEST_DETAIL) + "..." : line;
  }
}
