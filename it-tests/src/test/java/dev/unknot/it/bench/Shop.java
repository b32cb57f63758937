package dev.unknot.it.bench;

import dev.unknot.it.Database;
import dev.unknot.it.cases.CaseFile;
import dev.unknot.sample.SampleTable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scripts that make the tables of the web shop. */
public final class Shop {
  private static final Pattern COLUMN =
      Pattern.compile(
          "([a-z_]+) ((?:INTEGER|TIMESTAMP|VARCHAR|DECIMAL)(?:\\([\\d,]+\\))?)( NOT NULL)?");

  private Shop() {}

  static String[] empty(Database database) {
    return Arrays.stream(script(database))
        .filter(sql -> !sql.startsWith("INSERT"))
        .toArray(String[]::new);
  }

  /** At ten times the size, there are ten times the customers, orders, reviews and counts. */
  static String[] filled(Database database, int scale) {
    if (scale != 1 && scale != 10) {
      throw new IllegalArgumentException("The shop's scale must be 1 or 10: " + scale);
    }
    return Arrays.stream(script(database))
        .map(sql -> scale == 1 ? sql : tenfold(sql))
        .toArray(String[]::new);
  }

  /** The tables without rows, for a peer. */
  static List<SampleTable> tables() {
    return made("TABLE (\\w+) \\((id .*)").map(Shop::table).toList();
  }

  private static SampleTable table(MatchResult script) {
    List<SampleTable.Column> columns =
        COLUMN
            .matcher(script.group(2))
            .results()
            .map(it -> new SampleTable.Column(it.group(1), it.group(2), it.group(3) == null))
            .toList();
    return new SampleTable(script.group(1), columns, List.of("id"), List.of(), List.of());
  }

  /** The statement with its views as CTEs, so that a peer can see into them. */
  static String withViews(String sql) {
    String views =
        made("VIEW (\\w+) AS (.*)")
            .filter(view -> sql.contains(" " + view.group(1) + " "))
            .map(view -> view.group(1) + " AS (" + view.group(2) + ")")
            .collect(Collectors.joining(", "));
    return views.isEmpty() ? sql : "WITH " + views + " " + sql;
  }

  private static Stream<MatchResult> made(String pattern) {
    Pattern statement = Pattern.compile("^CREATE " + pattern, Pattern.DOTALL);
    return Arrays.stream(script(Database.H2)).flatMap(sql -> statement.matcher(sql).results());
  }

  /** With a tenth of the orders, for tests. */
  public static String[] small(Database database) {
    return Arrays.stream(script(database))
        .map(
            sql ->
                sql.replace(" + 10000 * f.d", "")
                    .replace(", digits f", "")
                    .replaceAll("\\(1 \\+ ([bc]) % 20000\\)", "(1 + $1 % 10000)"))
        .toArray(String[]::new);
  }

  private static String tenfold(String sql) {
    return sql.replace("10000 * f.d AS n FROM", "10000 * f.d + 100000 * g.d AS n FROM digits g,")
        .replace("n * 600 + a % 600", "n * 60 + a % 60")
        .replace("n * 600 + b", "n * 60 + b")
        .replace("n <= 20000", "n <= 200000")
        .replaceAll("\\(1 \\+ ([bc]) % 20000\\)", "(1 + $1 % 200000)")
        .replace("99500", "995000")
        .replace("SELECT 100000 + n, n", "SELECT 1000000 + n, n");
  }

  private static String[] script(Database database) {
    return CaseFile.load("workload/shop/schema.sql").setupOn(database);
  }
}
