package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.PrivateServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * The load run: speed beside stock Avatica, then a hundred clients while others are killed and the
 * database restarts. Its argument is the seconds of each timed part, 3 by default.
 */
public final class Load {
  private static final int POOL = 10;

  /** The JIT's first tier alone, because the run is over before the second would pay. */
  private static final List<String> JVM = List.of("-Xmx512m", "-XX:TieredStopAtLevel=1");

  private Load() {}

  public static void main(String[] args) throws Exception {
    int seconds = args.length == 0 ? 3 : Integer.parseInt(args[0]);
    Served.quiet();
    try (PrivateServer postgres = new PrivateServer(Database.POSTGRES, false)) {
      try (Connection raw = postgres.connect()) {
        Sql.run(
            raw,
            "CREATE TABLE items AS SELECT id, 'item ' || id AS name FROM generate_series(1, "
                + Crowd.ITEMS
                + ") id",
            "ALTER TABLE items ADD PRIMARY KEY (id)",
            "CREATE TABLE uncommitted (n INT)",
            "ANALYZE",
            "CHECKPOINT");
      }
      try (Child ours =
          Child.serve(
              JVM,
              "database.db.url=" + postgres.url(),
              Served.WRITABLE,
              "database.db.pool-size=" + POOL,
              "limit.idle-hold=3s")) {
        try (Child stock = stock(postgres.url())) {
          measure(postgres, ours, stock, seconds);
        }
        disturb(postgres, ours);
      }
    }
  }

  /** When one of its processes is killed, PostgreSQL ends all the others and starts again. */
  private static void crashAndRestart(PrivateServer postgres) throws SQLException {
    try (Connection connection = postgres.connect()) {
      long pid = Long.parseLong(Sql.one(connection, "SELECT pg_backend_pid()"));
      ProcessHandle.of(pid).orElseThrow().destroyForcibly();
    }
  }

  private static Child stock(String url) throws IOException {
    Path file = Files.writeString(Files.createTempFile("unknot-load", ".url"), url);
    try {
      return Child.start(JVM, StockServer.class, file.toString());
    } finally {
      Files.delete(file);
    }
  }

  private static void measure(PrivateServer postgres, Child ours, Child stock, int seconds)
      throws Exception {
    double[] throughput = {throughput(stock, seconds), throughput(ours, seconds)};
    try (Connection raw = postgres.connect();
        Connection toStock = stock.connect();
        Connection toOurs = ours.connect()) {
      toOurs.setReadOnly(true);
      List<Connection> clients = List.of(raw, toStock, toOurs);
      String line = "%-40s %10s %10.2f %10.2f%n";
      System.out.printf("%-40s %10s %10s %10s%n", "", "raw", "stock", "unknot");
      System.out.printf(
          Locale.ROOT, line, "100 clients, queries a second", "", throughput[0], throughput[1]);
      for (int rows : new int[] {1, Crowd.ITEMS}) {
        double[] millis = medianMillis(clients, rows, rows == 1 ? 301 : 3);
        System.out.printf(
            Locale.ROOT,
            line,
            "1 client, " + rows + " rows, median ms",
            String.format(Locale.ROOT, "%.2f", millis[0]),
            millis[1],
            millis[2]);
      }
    }
  }

  private static double throughput(Endpoint server, int seconds) throws Exception {
    Crowd crowd = new Crowd(server, 1000);
    double rate;
    try (crowd) {
      // Until the clients have their sockets and the code is warm.
      Sql.await(() -> crowd.answered.get() >= 5L * Crowd.CLIENTS);
      long start = System.nanoTime();
      long before = crowd.answered.get();
      TimeUnit.SECONDS.sleep(seconds);
      rate = (crowd.answered.get() - before) * 1e9 / (System.nanoTime() - start);
    }
    assertThat(crowd.wrong).hasValue(0);
    assertThat(crowd.errors).isEmpty();
    return rate;
  }

  /** The clients take turns, so that other work on the machine hits them alike. */
  private static double[] medianMillis(List<Connection> clients, int rows, int rounds)
      throws SQLException {
    double[][] millis = new double[clients.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < clients.size(); i++) {
        long start = System.nanoTime();
        boolean right = Crowd.read(clients.get(i), rows == 1 ? round + 1 : 1, rows);
        millis[i][round] = (System.nanoTime() - start) / 1e6;
        assertThat(right).isTrue();
      }
    }
    return Arrays.stream(millis)
        .mapToDouble(times -> Arrays.stream(times).sorted().toArray()[rounds / 2])
        .toArray();
  }

  private static void disturb(PrivateServer postgres, Child ours) throws Exception {
    Child doomed = Child.start(JVM, DoomedClients.class, ours.uri.toString());
    doomed.close();
    // Longer than a frame, so that the restart cuts results in two.
    Crowd crowd = new Crowd(ours, 12_000);
    long beforeRestart;
    try (crowd) {
      Sql.await(() -> ours.metric("unknot_server_swept") >= 3);
      beforeRestart = crowd.answered.get();
      crashAndRestart(postgres);
      Sql.await(() -> crowd.answered.get() > beforeRestart + 500);
    }
    System.out.printf(
        "%nWith 3 killed clients and a restart: %d right answers (%d after the restart), %d wrong,"
            + " errors by SQLState %s%n",
        crowd.answered.get(),
        crowd.answered.get() - beforeRestart,
        crowd.wrong.get(),
        crowd.errors);
    assertThat(crowd.wrong).hasValue(0);
    try (Connection raw = postgres.connect()) {
      String others =
          "SELECT COUNT(*) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <>"
              + " pg_backend_pid()";
      int open = Integer.parseInt(Sql.one(raw, others));
      String busy = Sql.one(raw, others + " AND state <> 'idle'");
      String kept = Sql.one(raw, "SELECT COUNT(*) FROM uncommitted");
      System.out.printf(
          "Afterwards: %d borrowed, %d open in the database, %s of them not idle, %s uncommitted"
              + " rows kept%n",
          ours.connectionsInUse(), open, busy, kept);
      assertThat(ours.connectionsInUse()).isZero();
      assertThat(open).isLessThanOrEqualTo(POOL);
      assertThat(List.of(busy, kept)).containsOnly("0");
    }
  }
}
