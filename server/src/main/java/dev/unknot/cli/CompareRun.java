package dev.unknot.cli;

import dev.unknot.compare.Result;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.report.Report;
import dev.unknot.compare.report.TextReport;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Goes through the statements, and ends with the reports however it is stopped. */
final class CompareRun {
  private final Report empty;
  private final List<Entry> entries;
  private final ReportOptions reports;
  private final PrintWriter out;
  private final Interruption interruption;
  private final TextReport text;
  private final List<Result> results = new CopyOnWriteArrayList<>();
  private @Nullable Report finished;

  /** Compares the statement at an index. */
  @FunctionalInterface
  interface Step {
    Result compare(int at) throws CannotStartException;
  }

  CompareRun(Report empty, ReportOptions reports, PrintWriter out, Interruption interruption) {
    this.empty = empty;
    this.entries = empty.workload().entries();
    this.reports = reports;
    this.out = out;
    this.interruption = interruption;
    this.text = new TextReport(out, PasswordOptions.hasScreen(), entries);
  }

  Report through(Step step) throws CannotStartException {
    interruption.ifStuck(this::finishOrComplain);
    text.heading(empty);
    ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    clock.scheduleWithFixedDelay(text::tick, 1, 1, TimeUnit.SECONDS);
    try {
      for (int at = 0; at < entries.size() && !interruption.getAsBoolean(); at++) {
        text.starting(entries.get(at));
        Result result = step.compare(at);
        // A cancelled run would pass for a timeout.
        if (!interruption.getAsBoolean()) {
          results.add(result);
          text.finished(result);
        }
      }
    } catch (CannotStartException lostConnection) {
      finish();
      throw lostConnection;
    } finally {
      clock.shutdownNow();
    }
    return finish();
  }

  private synchronized Report finish() throws CannotStartException {
    Report report = finished;
    if (report == null) {
      report = empty.with(results);
      finished = report;
      text.summary(report);
      reports.write(report, out);
    }
    return report;
  }

  private void finishOrComplain() {
    try {
      finish();
    } catch (CannotStartException e) {
      System.err.println("unknot: " + e.getMessage());
    }
  }
}
