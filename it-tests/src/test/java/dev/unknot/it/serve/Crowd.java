package dev.unknot.it.serve;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** A hundred read-only clients that query in a loop, and check every row. */
final class Crowd implements AutoCloseable {
  static final int CLIENTS = 100;
  static final int ITEMS = 100_000;

  final AtomicLong answered = new AtomicLong();
  final AtomicLong wrong = new AtomicLong();
  final Map<String, Integer> errors = new ConcurrentSkipListMap<>();

  private final List<Thread> threads = new ArrayList<>();
  private volatile boolean stopped;

  /** Of ten queries, nine read ten rows and one reads this many. */
  Crowd(Endpoint server, int longRead) throws SQLException {
    for (int i = 0; i < CLIENTS; i++) {
      Connection client = server.connect();
      client.setReadOnly(true);
      Random random = new Random(i);
      threads.add(new Thread(() -> loop(client, random, longRead)));
    }
    threads.forEach(Thread::start);
  }

  /** Whether exactly these items came, in order, each with its own text. */
  static boolean read(Connection client, int first, int count) throws SQLException {
    try (Statement statement = client.createStatement()) {
      ResultSet rows =
          statement.executeQuery(
              "SELECT id, name FROM items WHERE id >= "
                  + first
                  + " AND id < "
                  + (first + count)
                  + " ORDER BY id");
      int next = first;
      for (; rows.next(); next++) {
        if (rows.getInt(1) != next || !rows.getString(2).equals("item " + next)) {
          return false;
        }
      }
      return next == first + count;
    }
  }

  private void loop(Connection client, Random random, int longRead) {
    try (client) {
      while (!stopped) {
        int count = random.nextInt(10) == 0 ? longRead : 10;
        try {
          (read(client, 1 + random.nextInt(ITEMS - count), count) ? answered : wrong)
              .incrementAndGet();
        } catch (SQLException | RuntimeException failure) {
          errors.merge(Sql.stateOf(failure), 1, Integer::sum);
        }
      }
    } catch (SQLException failure) {
      errors.merge(Sql.stateOf(failure), 1, Integer::sum);
    }
  }

  @Override
  public void close() throws InterruptedException {
    stopped = true;
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
