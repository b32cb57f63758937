package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.List;
import java.util.Locale;

/**
 * Reads five million rows through a server with a heap of 128 MB, and checks each. The arguments
 * name the databases, of {@code postgres} and {@code h2}; both by default.
 */
public final class LargeResult {
  private static final int ROWS = 5_000_000;

  private LargeResult() {}

  public static void main(String[] args) throws Exception {
    Served.quiet();
    for (Database database :
        Database.listOf(args.length == 0 ? "postgres h2" : String.join(" ", args))) {
      String source =
          switch (database) {
            case POSTGRES -> "generate_series(1, " + ROWS + ") x";
            case H2 -> "SYSTEM_RANGE(1, " + ROWS + ")";
            default -> throw new IllegalArgumentException("Accepted: postgres, h2");
          };
      try (Scratch scratch = database.scratch();
          Child server =
              Child.serve(
                  List.of("-Xmx128m", "-XX:+ExitOnOutOfMemoryError"),
                  "database.db.url=" + scratch.url());
          Connection client = server.connect()) {
        long start = System.nanoTime();
        ResultSet rows =
            client
                .createStatement()
                .executeQuery("SELECT x, LPAD(CAST(x AS VARCHAR), 60, '-') FROM " + source);
        assertThat(Sql.readInOrder(rows, 1)).isEqualTo(ROWS);
        System.out.printf(
            Locale.ROOT,
            "%s: %d rows in order, in %.1f s%n",
            database.id(),
            ROWS,
            (System.nanoTime() - start) / 1e9);
      }
    }
  }
}
