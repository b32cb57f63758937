package dev.unknot.it.cases;

import dev.unknot.it.Database;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tables, and statements to run on them, in the format that docs/testing.md describes. */
public record CaseFile(String name, List<Setup> setup, List<Case> cases) {
  /** A statement of the setup block. */
  public record Setup(String sql, Set<Database> on) {}

  /** Every file of the {@code cases} folder, and the files of the rules as one. */
  public static List<CaseFile> all() {
    try (Stream<Path> files = Files.list(resource("cases"))) {
      Stream<CaseFile> topics =
          files.filter(f -> f.toString().endsWith(".sql")).sorted().map(CaseFile::read);
      return Stream.concat(topics, Stream.of(RuleCases.all())).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A file on the class path, such as {@code workload/slow.sql}. */
  public static CaseFile load(String resource) {
    try (InputStream text = locate(resource).openStream()) {
      return parse(
          Path.of(resource).getFileName().toString(),
          new String(text.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static CaseFile read(Path file) {
    try {
      return parse(file.getFileName().toString(), Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static CaseFile parse(String name, String text) {
    return new CaseReader(name).read(text);
  }

  /** Spark also gets what is meant for H2, but for names in double quotes. */
  public String[] setupOn(Database database) {
    boolean spark = database == Database.SPARK;
    List<String> statements =
        setup.stream()
            .filter(s -> s.on().contains(database) || (spark && isLentToSpark(s)))
            .map(Setup::sql)
            .toList();
    return (spark ? SparkSetup.respell(statements) : statements).toArray(String[]::new);
  }

  private static boolean isLentToSpark(Setup setup) {
    return setup.on().contains(Database.H2)
        && !setup.sql().matches("(?s)(CREATE TABLE|INSERT INTO) \".*");
  }

  private static URL locate(String name) {
    URL url = CaseFile.class.getResource("/" + name);
    if (url == null) {
      throw new IllegalArgumentException("No test resource " + name);
    }
    return url;
  }

  static Path resource(String name) {
    try {
      return Path.of(locate(name).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
