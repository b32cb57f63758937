package dev.unknot.cli;

import dev.unknot.compare.report.HtmlReport;
import dev.unknot.compare.report.JsonReport;
import dev.unknot.compare.report.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the reports go. */
final class ReportOptions {
  @Option(names = "--report", paramLabel = "FILE", description = "Write the HTML report here.")
  private @Nullable Path html;

  @Option(names = "--json", paramLabel = "FILE", description = "Write the JSON report here.")
  private @Nullable Path json;

  /** Writes the HTML report there unless another place was given, or that one is read-only. */
  void defaultTo(Path file) {
    if (html == null && obstacle(file) == null) {
      html = file;
    }
  }

  /** Fails now, not after a long run, and keeps a report from replacing an input. */
  void check(List<Path> inputs) throws CannotStartException {
    Set<Path> taken = new HashSet<>();
    inputs.forEach(input -> taken.add(input.toAbsolutePath().normalize()));
    for (Path file : Stream.of(html, json).flatMap(Stream::ofNullable).toList()) {
      String obstacle = obstacle(file);
      // As in "--report *.sql", where the first script is taken for the report's name.
      if (!taken.add(file.toAbsolutePath().normalize()) || InputFiles.isScript(file)) {
        obstacle = "that would replace a script or the other report";
      }
      refuse(file, obstacle);
    }
  }

  static void refuse(Path file, @Nullable String obstacle) throws CannotStartException {
    if (obstacle != null) {
      throw new CannotStartException("Cannot write " + file + ": " + obstacle);
    }
  }

  void write(Report report, PrintWriter out) throws CannotStartException {
    if (json != null) {
      write(json, JsonReport.of(report), out);
    }
    if (html != null) {
      write(html, HtmlReport.of(report, SqlLayout::of), out);
    }
  }

  private static void write(Path file, String text, PrintWriter out) throws CannotStartException {
    try {
      // Unlike writeString, this does not fail on half a surrogate pair in the data.
      Files.write(file, text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new CannotStartException("Cannot write " + file + ": " + e.getMessage(), e);
    }
    out.println("Wrote " + file);
    out.flush();
  }

  static @Nullable String obstacle(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      return "it is a folder";
    } else if (!Files.isDirectory(folder)) {
      return "its folder does not exist";
    }
    return Files.isWritable(Files.exists(file) ? file : folder) ? null : "permission denied";
  }
}
