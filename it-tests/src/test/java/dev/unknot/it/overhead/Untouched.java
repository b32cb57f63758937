package dev.unknot.it.overhead;

import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.jdbc.forward.Forwarding;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Statements that go out as written, raw and through Unknot, in short rounds that take turns. */
final class Untouched {
  private static final long ROUND_NANOS_PER_THREAD = 500_000;
  private static final int FEWEST_PAIRS = 10;

  private final Report report;
  private final long nanos;
  private final boolean control;
  private final Random order = new Random(1);
  private int serial;

  Untouched(Report report, long nanos, boolean control) {
    this.report = report;
    this.control = control;
    this.nanos = nanos;
  }

  void run(List<Database> databases, List<Load> loads, List<Integer> threads) throws Exception {
    report.table(
        "Statements that no rule touches: "
            + (control ? "raw" : "Unknot's")
            + " time over raw time",
        "Database",
        "Statement",
        "Threads",
        "Raw us",
        "Pairs",
        "Ratio",
        "95% interval",
        "Quartiles",
        "Target");
    for (Database database : databases) {
      try (Scratch scratch = database.scratch()) {
        // H2's query cache is on, as applications have it: that makes raw as fast as it gets.
        String url = scratch.unknotUrl().replace(";QUERY_CACHE_SIZE=0", "");
        try (Crew loader = new Crew(url, 1)) {
          Tables.fill(loader.raw.get(0), Load.ROWS);
        }
        for (int count : threads) {
          try (Crew crew = new Crew(url, count)) {
            for (Load load : loads) {
              measure(database, crew, load);
            }
          }
        }
      }
    }
  }

  private void measure(Database database, Crew crew, Load load) throws Exception {
    int batch = 1;
    for (WarmUp warmUp = new WarmUp(nanos); warmUp.goesOn(); ) {
      Pair pair = pair(crew, load, batch);
      long wanted = batch * ROUND_NANOS_PER_THREAD * crew.size() / Math.max(pair.raw, pair.ours);
      batch = (int) Math.max(1, Math.min(2L * batch, (batch + wanted + 1) / 2));
    }
    long rewritten = Statistics.current().rewritten();
    Samples ratios = new Samples();
    Samples rawMicros = new Samples();
    long end = System.nanoTime() + nanos;
    while (System.nanoTime() < end || ratios.count() < FEWEST_PAIRS) {
      Pair pair = pair(crew, load, batch);
      ratios.add((double) pair.ours / pair.raw);
      rawMicros.add(pair.raw / 1e3 / batch / crew.size());
    }
    // A trial now and then is part of the cost, but more would make this another measurement.
    rewritten = Statistics.current().rewritten() - rewritten;
    if (rewritten > ratios.count() * batch * crew.size() / 100) {
      throw new IllegalStateException(load + " was rewritten " + rewritten + " times.");
    }
    report.row(
        database.id(),
        load.label,
        Integer.toString(crew.size()),
        rawMicros.median(1),
        Integer.toString(ratios.count()),
        ratios.median(3),
        ratios.confidence(3),
        ratios.quartiles(2),
        report.target(ratios.median(), database.isEmbedded() ? 1.10 : 1.03, 2));
  }

  private record Pair(long raw, long ours) {}

  /** The side that goes second finds the rows in the caches, so each goes first once. */
  private Pair pair(Crew crew, Load load, int batch) throws Exception {
    long[] times = new long[2];
    int leader = order.nextInt(2);
    for (int first : new int[] {leader, 1 - leader}) {
      long[] sums = new long[2];
      for (int side : new int[] {first, 1 - first}) {
        long start = System.nanoTime();
        sums[side] = crew.run(load, serial, batch, side);
        times[side] += System.nanoTime() - start;
      }
      if (sums[0] != sums[1] || sums[0] == 0) {
        throw new IllegalStateException(load + " gave " + sums[1] + ", and raw " + sums[0]);
      }
      serial += batch * crew.size();
    }
    return new Pair(times[0] / 2, times[1] / 2);
  }

  /** Threads with a connection each. Raw uses the very connections that Unknot wraps. */
  private final class Crew implements AutoCloseable {
    private final List<Connection> ours = new ArrayList<>();
    private final List<Connection> raw = new ArrayList<>();
    private final ExecutorService threads;

    Crew(String url, int size) throws SQLException {
      for (int i = 0; i < size; i++) {
        ours.add(DriverManager.getConnection(url));
        raw.add((Connection) Forwarding.behind(ours.get(i)));
      }
      threads = Executors.newFixedThreadPool(size);
    }

    int size() {
      return ours.size();
    }

    long run(Load load, int first, int batch, int side) throws Exception {
      List<Connection> connections = side == 0 || control ? raw : ours;
      if (size() == 1) {
        return load.run(connections.get(0), first, batch, side);
      }
      List<Callable<Long>> tasks = new ArrayList<>();
      for (Connection connection : connections) {
        int from = first + batch * tasks.size();
        tasks.add(() -> load.run(connection, from, batch, side));
      }
      long sum = 0;
      for (Future<Long> done : threads.invokeAll(tasks)) {
        sum += done.get();
      }
      return sum;
    }

    @Override
    public void close() throws SQLException {
      threads.shutdownNow();
      for (Connection connection : ours) {
        connection.close();
      }
    }
  }
}
