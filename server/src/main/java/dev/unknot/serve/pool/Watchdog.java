package dev.unknot.serve.pool;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Stops calls to a database that have run out of time, or that their client has given up. */
public final class Watchdog implements AutoCloseable {
  private static final long TICK_MILLIS = 100;

  /** A cancel is lost if it comes before the statement starts, so it is repeated. */
  private static final int TICKS_BETWEEN_CANCELS = 5;

  private static final int TICKS_BEFORE_ABORT = 50;

  private final Duration limit;
  private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
  private final Ticker clock;
  private final ExecutorService cancellers =
      Executors.newCachedThreadPool(Ticker.daemons("unknot-cancel"));

  public Watchdog(Duration limit) {
    this.limit = limit;
    clock = new Ticker("unknot-watchdog", TICK_MILLIS, () -> watches.forEach(Watch::tick));
  }

  Watch watch(Lease lease, BooleanSupplier givenUp) {
    Watch watch = new Watch(lease, givenUp);
    watches.add(watch);
    return watch;
  }

  @Override
  public void close() {
    clock.close();
    cancellers.shutdown();
  }

  /** One call. */
  final class Watch {
    private final Lease lease;
    private final BooleanSupplier givenUp;
    private final long deadline = System.nanoTime() + limit.toNanos();
    private volatile @Nullable String reason;
    private volatile boolean ended;
    private int ticksSinceStop;

    private Watch(Lease lease, BooleanSupplier givenUp) {
      this.lease = lease;
      this.givenUp = givenUp;
    }

    /** Why the call is being stopped; null if it is not. */
    @Nullable String reason() {
      return reason;
    }

    /** Waits for a cancel that is under way, which must not hit the next statement. */
    synchronized void end() {
      ended = true;
      watches.remove(this);
    }

    private void tick() {
      if (reason == null && System.nanoTime() - deadline > 0) {
        reason =
            "The statement was cancelled after the server's limit.query-time of "
                + limit.toMillis() / 1000.0
                + " s.";
      } else if (reason == null && givenUp.getAsBoolean()) {
        reason = "The statement was cancelled, because it or its connection was closed.";
      }
      if (reason == null) {
        return;
      }
      if (ticksSinceStop == TICKS_BEFORE_ABORT) {
        cancellers.execute(lease::abort);
      } else if (ticksSinceStop < TICKS_BEFORE_ABORT
          && ticksSinceStop % TICKS_BETWEEN_CANCELS == 0) {
        cancellers.execute(this::cancel);
      }
      ticksSinceStop++;
    }

    private synchronized void cancel() {
      if (!ended) {
        lease.cancel();
      }
    }
  }
}
