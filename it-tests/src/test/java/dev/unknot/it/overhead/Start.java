package dev.unknot.it.overhead;

import dev.unknot.UnknotDriver;
import dev.unknot.it.Database;
import dev.unknot.it.Fork;
import dev.unknot.it.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The time from the start of a new JVM's main method to the last row of its first query. */
final class Start {
  private static final double TARGET_MILLIS = 200;
  private static final String LOOKUP = "SELECT id, name, credit FROM customer WHERE id = 1";

  private final Report report;
  private final int starts;

  Start(Report report, int starts) {
    this.report = report;
    this.starts = starts;
  }

  void run(List<Database> databases) throws Exception {
    report.table(
        "The first statement in a new JVM",
        "Database",
        "Statement",
        "Raw ms",
        "Unknot ms",
        "More",
        "Quartiles",
        "Target");
    Path folder = Files.createTempDirectory("unknot-start");
    try {
      Path jar = driverJar(folder);
      for (Database database : databases) {
        try (Scratch scratch = database.scratch()) {
          // Filling an H2 in the new JVM's memory would warm that JVM.
          String url = database == Database.H2 ? "jdbc:h2:" + folder.resolve("h2") : scratch.url();
          try (Connection raw = DriverManager.getConnection(url)) {
            Tables.fill(raw, Tables.SMALL);
          }
          measure(database, url, jar, false);
          measure(database, url, jar, true);
        }
      }
    } finally {
      delete(folder);
    }
  }

  private void measure(Database database, String url, Path jar, boolean slow) throws Exception {
    String sql = slow ? Tables.SLOW : LOOKUP;
    String swapped = url.replaceFirst("jdbc:", "jdbc:unknot:");
    String plain =
        Fork.origin(FirstStatement.class)
            + File.pathSeparator
            + Fork.origin(DriverManager.getDriver(url).getClass());
    Samples raw = new Samples();
    Samples ours = new Samples();
    Samples more = new Samples();
    int rewritten = 0;
    for (int i = 0; i < starts; i++) {
      Run theirs = Run.of(plain, url, sql);
      Run through = Run.of(plain + File.pathSeparator + jar, swapped, sql);
      if (through.sum != theirs.sum) {
        throw new IllegalStateException("The answers differ for " + sql);
      }
      raw.add(theirs.millis);
      ours.add(through.millis);
      more.add(through.millis - theirs.millis);
      rewritten += through.rewritten ? 1 : 0;
    }
    report.row(
        database.id(),
        slow ? "Planned, and rewritten in " + rewritten + " of " + starts : "Untouched",
        raw.median(0),
        ours.median(0),
        more.median(0),
        more.quartiles(0),
        report.target(more.median(), TARGET_MILLIS, 0));
  }

  private record Run(double millis, long sum, boolean rewritten) {
    static Run of(String classPath, String url, String sql) throws Exception {
      // All compilers, as applications have them.
      Fork fork =
          Fork.java(
              "-XX:TieredStopAtLevel=4",
              "-cp",
              classPath,
              FirstStatement.class.getName(),
              url,
              sql);
      List<Long> printed =
          fork.output().lines().filter(line -> line.matches("\\d+")).map(Long::valueOf).toList();
      if (fork.exitCode() != 0 || printed.size() != 3) {
        throw new IllegalStateException("The new JVM failed: " + fork.output());
      }
      return new Run(printed.get(0) / 1e6, printed.get(1), printed.get(2) > 0);
    }
  }

  /** The driver has no dependencies, so its classes make the jar that the build would. */
  private static Path driverJar(Path folder) throws Exception {
    Path origin = Fork.origin(UnknotDriver.class);
    if (Files.isRegularFile(origin)) {
      return origin;
    }
    Path jar = folder.resolve("unknot-driver.jar");
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    if (tool.run(System.out, System.err, "cf", jar.toString(), "-C", origin.toString(), ".") != 0) {
      throw new IOException("The driver's classes could not be packed.");
    }
    return jar;
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
