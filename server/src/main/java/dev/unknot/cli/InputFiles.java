package dev.unknot.cli;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.compare.input.BadInputException;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Problems;
import dev.unknot.compare.input.Scripts;
import dev.unknot.compare.input.Workload;
import dev.unknot.compare.log.Digests;
import dev.unknot.compare.log.LogFormat;
import dev.unknot.compare.log.Traffic;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** The statements behind the files and folders on a command line. */
final class InputFiles {
  static final Path STANDARD_INPUT = Path.of("-");

  private final Set<Path> files = new LinkedHashSet<>();

  /** The files in folders that only their content can show to be logs. */
  private final Set<Path> perhapsLogs = new LinkedHashSet<>();

  private final PrintWriter out;
  private final BooleanSupplier stopped;

  /**
   * What to read beside the files, and how.
   *
   * @param parameters as written, for the markers of statements that have no values of their own
   */
  record Choice(boolean statistics, int top, List<String> parameters) {}

  InputFiles(List<Path> arguments, PrintWriter out, BooleanSupplier stopped)
      throws CannotStartException {
    this.out = out;
    this.stopped = stopped;
    for (Path argument : arguments) {
      if (Files.isDirectory(argument)) {
        List<Path> found = search(argument);
        files.addAll(found);
        found.stream().filter(file -> !isScript(file)).forEach(perhapsLogs::add);
      } else if (argument.equals(STANDARD_INPUT) || Files.exists(argument)) {
        files.add(argument);
      } else {
        throw new CannotStartException("Cannot read " + argument + ": no such file");
      }
    }
  }

  static boolean isScript(Path file) {
    return lowerName(file).matches("(?s).*\\.(sql|jsonl)(\\.gz)?");
  }

  /**
   * The files that a report must not replace. In a folder, a JSON file may be an earlier report.
   */
  List<Path> paths() {
    return files.stream().filter(file -> !(perhapsLogs.contains(file) && isReport(file))).toList();
  }

  /** The heaviest queries of the logs and statistics, and then the statements of the scripts. */
  Workload read(ReadSession session, Choice choice) throws CannotStartException, SQLException {
    Problems problems = new Problems();
    Traffic traffic = new Traffic(session.lexicon(), problems);
    boolean logged = choice.statistics();
    if (logged) {
      try {
        new Digests(traffic).readLive(session.raw());
        session.rollBack();
      } catch (SQLException e) {
        throw new CannotStartException("Cannot read the statistics: " + e.getMessage(), e);
      }
    }
    List<Entry> scripted = new ArrayList<>();
    for (Path file : paths()) {
      String name = file.equals(STANDARD_INPUT) ? "stdin" : file.toString();
      try (InputStream in = open(file)) {
        TextInput text =
            TextInput.of(lowerName(file).endsWith(".gz") ? new GZIPInputStream(in, 1 << 16) : in);
        Optional<LogFormat> format =
            lowerName(file).endsWith(".sql") ? Optional.empty() : LogFormat.of(text.start());
        if (format.isPresent()) {
          logged = true;
          format.get().read(text.stream(), name, traffic);
        } else if (!perhapsLogs.contains(file) && !isNamedLikeALog(file)) {
          scripted.addAll(Scripts.read(name, text.whole(), session.lexicon(), choice.parameters()));
        } else if (!text.start().isBlank()) {
          problems.addFile(name, "it is no log or export of statistics in a known format");
        }
      } catch (InterruptedIOException e) {
        throw new CannotStartException("Stopped while reading " + name + ".", e);
      } catch (IOException e) {
        problems.addFile(name, TextInput.cause(e));
      } catch (BadInputException e) {
        problems.addFile(e.place(), e.reason());
      }
    }
    Workload heaviest = traffic.heaviest(choice.top(), session.raw().getCatalog());
    List<Entry> entries = Stream.concat(heaviest.entries().stream(), scripted.stream()).toList();
    if (entries.isEmpty()) {
      List<String> causes = problems.all().stream().map(Problems.Problem::describe).toList();
      String none =
          logged
              ? "The input holds no query. Is the database told to log statements?"
              : "The input holds no statement.";
      throw new CannotStartException(
          causes.isEmpty()
              ? none
              : (logged ? none + " " : "") + "Cannot read " + String.join("; ", causes) + ".");
    }
    return new Workload(entries, logged ? heaviest.totals() : null, problems.all());
  }

  private InputStream open(Path file) throws IOException {
    return file.equals(STANDARD_INPUT)
        ? new ReadingProgress(CloseShieldInputStream.wrap(System.in), 0, out, stopped)
        : new ReadingProgress(Files.newInputStream(file), Files.size(file), out, stopped);
  }

  private static List<Path> search(Path folder) throws CannotStartException {
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      // macOS leaves binary files named ._x.sql in archives.
      List<Path> found =
          all.filter(
                  file ->
                      isScript(file)
                          || isNamedLikeALog(file)
                          || lowerName(file).matches("(?s).*\\.json(\\.gz)?"))
              .filter(file -> Files.isRegularFile(file) && !lowerName(file).startsWith("."))
              .sorted()
              .toList();
      if (found.isEmpty()) {
        throw new CannotStartException(
            "There is no .sql, .jsonl, .log, .csv or .json file in " + folder + ".");
      }
      return found;
    } catch (IOException | UncheckedIOException e) {
      throw new CannotStartException("Cannot read " + folder + ": " + e.getMessage(), e);
    }
  }

  /** Rotation adds a number or a date. */
  private static boolean isNamedLikeALog(Path file) {
    return lowerName(file).matches("(?s).*\\.(log|csv|tsv)([.-][\\d-]+)?(\\.gz)?");
  }

  private static boolean isReport(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return TextInput.of(in).start().matches("(?s)\\{\\s*\"version\" : \\d+,\\s*\"started\".*");
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static String lowerName(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }
}
