package dev.unknot.run.monitor;

import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the JMX bean appears. Starting an MBean server takes longer than a first statement,
 * so unless one is running, that waits until such a statement has been answered.
 */
public final class Management {
  private static final Chore REGISTERING = new Chore();

  /** Held only here, since the MBean server's reference is weak. */
  private static @Nullable Object registration;

  private static boolean stopped;

  private Management() {}

  /** Registers the bean on a short-lived thread, the first time that it is called. */
  static void startSoon() {
    if (!REGISTERING.isStarted()) {
      REGISTERING.start("unknot-jmx", Management::start);
    }
  }

  /** Registers the bean soon, if an MBean server is running anyway. */
  public static void startIfCheap() {
    try {
      if (Registration.isCheap()) {
        startSoon();
      }
    } catch (LinkageError ignored) {
      // A runtime image without the module java.management.
    }
  }

  /** Removes the bean for good. */
  public static void stop() {
    remove();
    REGISTERING.await();
  }

  private static synchronized void remove() {
    stopped = true;
    try {
      if (registration != null) {
        ((Registration) registration).remove();
      }
    } catch (Exception ignored) {
      // An operator has removed it already.
    }
    registration = null;
  }

  private static synchronized void start() {
    try {
      registration = stopped ? null : new Registration();
    } catch (Exception | LinkageError e) {
      System.getLogger("dev.unknot").log(Level.DEBUG, "The JMX bean could not be registered.", e);
    }
  }
}
