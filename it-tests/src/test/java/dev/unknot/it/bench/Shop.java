package dev.unknot.it.bench;

import dev.unknot.it.Database;
import dev.unknot.it.cases.CaseFile;
import java.util.Arrays;

/** The scripts that make the tables of the web shop. */
final class Shop {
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
