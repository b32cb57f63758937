package dev.unknot.serve.session;

import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.pool.Ticker;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/**
 * While requests wait for a full pool, takes connections back from the clients that have been
 * silent the longest. They may be dead, or unable to ask: the stock client has 25 sockets for a
 * whole JVM, and the waiting requests can occupy them all.
 */
final class Reclaimer implements AutoCloseable {
  private static final Duration PERIOD = Duration.ofMillis(20);

  private final Collection<Session> sessions;
  private final Collection<DatabasePool> pools;
  private final Runnable onLoss;
  private final Set<Session> yielding = ConcurrentHashMap.newKeySet();
  private final ExecutorService workers =
      Executors.newCachedThreadPool(Ticker.daemons("unknot-reclaim"));
  private final Ticker ticker;

  /**
   * @param onLoss told of each client that loses a result or a transaction
   */
  Reclaimer(Collection<Session> sessions, Collection<DatabasePool> pools, Runnable onLoss) {
    this.sessions = sessions;
    this.pools = pools;
    this.onLoss = onLoss;
    ticker = new Ticker("unknot-reclaimer", PERIOD.toMillis(), this::tick);
  }

  private void tick() {
    for (DatabasePool pool : pools) {
      int waiting = pool.shortage();
      if (waiting > 0) {
        long underWay = yielding.stream().filter(session -> session.pool == pool).count();
        silentHolders(pool).stream().limit(Math.max(0, waiting - underWay)).forEach(this::ask);
      }
    }
  }

  private List<Session> silentHolders(DatabasePool pool) {
    Map<Session, Duration> silences =
        sessions.stream()
            .filter(session -> session.pool == pool && session.canYield())
            .collect(Collectors.toMap(session -> session, Session::idleTime));
    return silences.entrySet().stream()
        .filter(entry -> entry.getValue().compareTo(PERIOD) > 0)
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private void ask(Session session) {
    workers.execute(
        () -> {
          if (yielding.add(session)) {
            try {
              if (session.yieldConnections()) {
                onLoss.run();
              }
            } finally {
              yielding.remove(session);
            }
          }
        });
  }

  @Override
  public void close() {
    ticker.close();
    workers.shutdown();
  }
}
