package dev.unknot.api;

import dev.unknot.ledger.Ledger;
import java.time.Duration;
import java.util.Objects;

/**
 * Hears of what Unknot does, on all connections. It is called on the statement's own thread, so it
 * must be quick and must not use the connection. A RuntimeException from it is logged and ignored.
 */
@FunctionalInterface
public interface Listener {
  void on(Event event);

  /** Adds a listener, which is held until it is removed. */
  static void add(Listener listener) {
    Ledger.SHARED.subscribe(new Subscription(Objects.requireNonNull(listener, "listener")));
  }

  static void remove(Listener listener) {
    Ledger.SHARED.unsubscribe(new Subscription(listener));
  }

  /** What happened. */
  enum Kind {
    /** A rewrite answered an execution. */
    REWRITE,
    /** Planning or a rewrite failed, and the caller was spared the failure. */
    FALLBACK,
    /** A rewrite was measured to be slower, and was given up for the original. */
    DEMOTION,
    /** In shadow mode, a rewrite gave another answer than the original. */
    MISMATCH
  }

  /** One thing that happened. It holds no literal and no bound value. */
  interface Event {
    Kind kind();

    String statement();

    /** The text that was sent for a rewrite; otherwise the reason, in plain words. */
    String detail();

    /** The time that a rewrite took; otherwise zero. */
    Duration time();
  }
}
