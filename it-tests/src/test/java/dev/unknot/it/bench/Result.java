package dev.unknot.it.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What was measured for one statement, in milliseconds; NaN for a contender that was not timed.
 *
 * @param answer {@code same}, {@code WRONG}, or {@code unchecked} if nothing else finished
 */
record Result(
    Cell cell,
    String name,
    double raw,
    double first,
    double settled,
    double reference,
    double calcite,
    String answer) {

  static final String WRONG = "WRONG";
  private static final String VERSION = "1";
  private static final String HEADER =
      "version,suite,database,indexes,case,raw_ms,first_ms,settled_ms,reference_ms,calcite_ms,"
          + "answer";

  /** One suite on one database with one set of indexes. */
  record Cell(String suite, String database, String indexes) {
    @Override
    public String toString() {
      return suite + " " + database + " " + indexes;
    }
  }

  /** The two milliseconds keep statements that take next to no time from swaying a mean. */
  double gain(double millis) {
    return (raw + 2) / (millis + 2);
  }

  boolean settlesSlower() {
    return gain(settled) < 0.9;
  }

  boolean startsSlowly() {
    return first > 2 * raw + 30;
  }

  static void write(List<Result> results, Path file) throws IOException {
    List<String> lines = new ArrayList<>(List.of(HEADER));
    for (Result it : results) {
      List<String> fields =
          new ArrayList<>(
              List.of(VERSION, it.cell.suite, it.cell.database, it.cell.indexes, it.name));
      for (double time : new double[] {it.raw, it.first, it.settled, it.reference, it.calcite}) {
        fields.add(Double.isNaN(time) ? "" : String.format(Locale.ROOT, "%.2f", time));
      }
      fields.add(it.answer);
      lines.add(String.join(",", fields));
    }
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.write(file, lines);
  }

  static List<Result> read(Path file) throws IOException {
    List<Result> results = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      if (line.equals(HEADER)) {
        continue;
      }
      String[] it = line.split(",", -1);
      if (it.length != 11 || !it[0].equals(VERSION)) {
        throw new IOException(file + " is no benchmark result of version " + VERSION + ": " + line);
      }
      results.add(
          new Result(
              new Cell(it[1], it[2], it[3]),
              it[4],
              time(it[5]),
              time(it[6]),
              time(it[7]),
              time(it[8]),
              time(it[9]),
              it[10]));
    }
    return results;
  }

  private static double time(String field) {
    return field.isEmpty() ? Double.NaN : Double.parseDouble(field);
  }
}
