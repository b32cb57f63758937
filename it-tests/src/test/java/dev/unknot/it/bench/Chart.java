package dev.unknot.it.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Draws the mean gains on the shop as SVG bars, and prints the table of all suites. */
public final class Chart {
  private record Series(String name, String colour, ToDoubleFunction<Result> time) {}

  private static final List<Series> SERIES =
      List.of(
          new Series("Unknot", "#1f6feb", Result::settled),
          new Series("Best hand fix", "#9aa4af", Result::reference),
          new Series("Apache Calcite", "#e3a008", Result::calcite));
  private static final Map<String, String> NAMES =
      Map.of(
          "h2", "H2",
          "postgres", "PostgreSQL",
          "mariadb", "MariaDB",
          "mysql", "MySQL",
          "sqlite", "SQLite",
          "fk", "A fully indexed web shop");
  private static final int LEFT = 110;
  private static final int LONGEST_BAR = 540;
  private static final int BAR = 14;

  private final StringBuilder svg = new StringBuilder();
  private int top = 56;

  private Chart() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length < 2) {
      System.err.println("usage: run.sh bench.Chart RESULTS.csv... CHART.svg");
      System.exit(2);
    }
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < arguments.length - 1; i++) {
      results.addAll(Result.read(Path.of(arguments[i])));
    }
    List<Summary> cells =
        Summary.of(results).stream().filter(it -> it.cell().suite().equals("shop")).toList();
    Files.writeString(Path.of(arguments[arguments.length - 1]), new Chart().draw(cells));
    System.out.print(Summary.table(results));
  }

  private String draw(List<Summary> cells) {
    List<Series> timed =
        SERIES.stream()
            .filter(it -> cells.stream().anyMatch(cell -> !Double.isNaN(cell.mean(it.time))))
            .toList();
    double largest =
        cells.stream()
            .flatMap(cell -> timed.stream().map(it -> cell.mean(it.time)))
            .filter(gain -> !gain.isNaN())
            .reduce(1.0, Math::max);
    add("<text x='10' y='20' font-weight='bold'>%s</text>", "Times as fast as the raw driver");
    for (int i = 0; i < timed.size(); i++) {
      add(
          "<rect x='%d' y='31' width='10' height='10' fill='%s'/>",
          10 + 180 * i, timed.get(i).colour);
      add("<text x='%d' y='40'>%s</text>", 25 + 180 * i, timed.get(i).name);
    }
    for (String indexes : cells.stream().map(it -> it.cell().indexes()).distinct().toList()) {
      add("<text x='10' y='%d' font-weight='bold'>%s</text>", top + 14, NAMES.get(indexes));
      top += 24;
      cells.stream()
          .filter(it -> it.cell().indexes().equals(indexes))
          .forEach(it -> bars(it, timed, LONGEST_BAR / largest));
    }
    return """
        <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 720 %d' width='720' role='img'
          font-family='sans-serif' font-size='12'>
        <title>Geometric mean of the gains on the slow statements</title>
        <rect width='100%%' height='100%%' fill='white'/>
        %s</svg>
        """
        .formatted(top, svg);
  }

  private void bars(Summary cell, List<Series> timed, double pixelsPerGain) {
    add("<text x='20' y='%d'>%s</text>", top + 11, NAMES.get(cell.cell().database()));
    for (Series series : timed) {
      double gain = cell.mean(series.time);
      double width = Double.isNaN(gain) ? 0 : gain * pixelsPerGain;
      add(
          "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>",
          LEFT, top, width, BAR - 2, series.colour);
      add("<text x='%.1f' y='%d'>%s</text>", LEFT + width + 4, top + 11, Summary.times(gain));
      top += BAR;
    }
    top += 8;
  }

  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
