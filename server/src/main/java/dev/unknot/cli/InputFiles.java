package dev.unknot.cli;

import dev.unknot.check.answer.Value;
import dev.unknot.compare.Comparer;
import dev.unknot.compare.input.BadInputException;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Scripts;
import dev.unknot.dialect.Lexicon;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The texts behind the files and folders on a command line. */
final class InputFiles {
  private static final String STANDARD_INPUT = "-";

  private final Map<Path, String> texts = new LinkedHashMap<>();

  InputFiles(List<Path> arguments) throws CannotStartException {
    for (Path argument : arguments) {
      if (argument.toString().equals(STANDARD_INPUT)) {
        texts.putIfAbsent(Path.of("stdin"), TextInput.read(System.in, "standard input"));
      } else {
        for (Path file : Files.isDirectory(argument) ? scripts(argument) : List.of(argument)) {
          texts.put(file, TextInput.read(file));
        }
      }
    }
  }

  static boolean isScript(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(sql|jsonl)");
  }

  List<Path> paths() {
    return List.copyOf(texts.keySet());
  }

  /** The statements, of which those with markers but no values of their own take the given ones. */
  List<Entry> entries(Lexicon syntax, IntFunction<@Nullable List<Value>> valuesOfEntry)
      throws CannotStartException {
    List<Entry> entries = new ArrayList<>();
    try {
      for (Map.Entry<Path, String> file : texts.entrySet()) {
        for (Entry entry : Scripts.read(file.getKey().toString(), file.getValue(), syntax)) {
          boolean needsValues = entry.values() == null && Comparer.markers(syntax, entry.sql()) > 0;
          List<Value> values = needsValues ? valuesOfEntry.apply(entries.size()) : entry.values();
          entries.add(new Entry(entry.name(), entry.source(), entry.sql(), values));
        }
      }
    } catch (BadInputException e) {
      throw new CannotStartException(e.getMessage() + ".", e);
    }
    return entries;
  }

  private static List<Path> scripts(Path folder) throws CannotStartException {
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      // macOS leaves binary files named ._x.sql in archives.
      List<Path> scripts =
          all.filter(file -> isScript(file) && Files.isRegularFile(file))
              .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
              .sorted()
              .toList();
      if (scripts.isEmpty()) {
        throw new CannotStartException("There is no .sql or .jsonl file in " + folder + ".");
      }
      return scripts;
    } catch (IOException | UncheckedIOException e) {
      throw new CannotStartException("Cannot read " + folder + ": " + e.getMessage(), e);
    }
  }
}
