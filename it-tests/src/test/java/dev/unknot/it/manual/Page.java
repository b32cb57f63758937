package dev.unknot.it.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, or a section of one. A search that finds nothing in it is a failure. */
public record Page(Path file, String text) {
  static final Path ROOT = Path.of("..");

  /** The page {@code docs/NAME.md}. */
  public static Page of(String name) {
    return read(ROOT.resolve("docs/" + name + ".md"));
  }

  static Page read(Path file) {
    try {
      return new Page(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Page readme() {
    return read(ROOT.resolve("README.md"));
  }

  /** The README, and then the others. */
  static List<Page> all() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      Stream<Path> pages = files.filter(file -> file.toString().endsWith(".md")).sorted();
      return Stream.concat(Stream.of(readme()), pages.map(Page::read)).toList();
    }
  }

  /** The text from this heading to the next. */
  public Page section(String heading) {
    return new Page(file, find("(?ms)^#+ " + Pattern.quote(heading) + "\n(.*?)(?=^##|\\z)").get(0));
  }

  /** The fenced blocks in a language. */
  public List<String> blocks(String language) {
    return find("(?s)```" + language + "\n(.*?)```");
  }

  /** All that stands in backticks. */
  public List<String> code() {
    return find("`([^`\n]+)`");
  }

  /** The first group of each match. */
  public List<String> find(String regex) {
    List<String> found = findAny(regex);
    if (found.isEmpty()) {
      throw new AssertionError(this + " has no " + regex);
    }
    return found;
  }

  /** The same, but there may be none. */
  List<String> findAny(String regex) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
