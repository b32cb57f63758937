package dev.unknot.check.shadow;

import dev.unknot.check.answer.Verdict;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The comparisons for one database: a bounded queue, and a thread while there is work. */
final class Shadow {
  private static final int QUEUE_LENGTH = 64;
  private static final int MOST_SHAPES = 10_000;
  private static final long IDLE_MILLIS = 1_000;
  private static final long GIVE_WAY_MILLIS = 1_000;
  private static final Map<String, Shadow> BY_DATABASE = new ConcurrentHashMap<>();

  private final Deque<Sample> queue = new ArrayDeque<>();
  private final Set<Integer> sampledShapes = ConcurrentHashMap.newKeySet();
  private final Set<String> reported = new HashSet<>();
  private final AtomicInteger writers = new AtomicInteger();
  private volatile boolean readersBlockWriters;
  private boolean hasThread;
  private boolean reading;

  private Shadow(boolean readersBlockWriters) {
    this.readersBlockWriters = readersBlockWriters;
  }

  static Shadow of(String database, boolean mayBlockWrites) {
    return BY_DATABASE.computeIfAbsent(database, key -> new Shadow(mayBlockWrites));
  }

  /** Takes the first execution of each shape and a share of the others, while there is room. */
  void offer(Sample sample) {
    double share = sample.settings().shadowSample();
    int shape = sample.execution().text().shape().hashCode();
    boolean first =
        share > 0 && sampledShapes.size() < MOST_SHAPES && !sampledShapes.contains(shape);
    if (!first && ThreadLocalRandom.current().nextDouble() >= share) {
      return;
    }
    synchronized (this) {
      if (queue.size() < QUEUE_LENGTH) {
        queue.add(sample);
        if (first) {
          sampledShapes.add(shape);
        }
        if (!hasThread) {
          Thread thread = new Thread(this::work, "unknot-shadow");
          thread.setDaemon(true);
          thread.setPriority(Thread.MIN_PRIORITY);
          thread.start();
          hasThread = true;
        }
        notifyAll();
      }
    }
  }

  /**
   * Stops the comparison that runs, and starts none until {@link #resume}, so that the application
   * does not run into its locks.
   */
  synchronized void giveWay() {
    writers.incrementAndGet();
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GIVE_WAY_MILLIS);
    try {
      while (reading && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  synchronized void resume() {
    writers.decrementAndGet();
    notifyAll();
  }

  boolean mustStop() {
    return writers.get() > 0;
  }

  /** Whether any write has to wait for all readers, as far as is known. */
  boolean blocksWrites() {
    return readersBlockWriters;
  }

  void learn(boolean blocksWrites) {
    readersBlockWriters = blocksWrites;
  }

  /** Lets a shape whose comparison was cut off be taken again at its next execution. */
  void forget(Sample sample) {
    sampledShapes.remove(sample.execution().text().shape().hashCode());
  }

  /** Whether this is the first such verdict for the shape. */
  synchronized boolean isNews(Sample sample, Verdict verdict) {
    String key = sample.execution().id(verdict.name());
    return reported.size() < MOST_SHAPES
        ? reported.add(key)
        : verdict == Verdict.DIFFERENT && !reported.contains(key);
  }

  private void work() {
    try (SideConnection side = new SideConnection(this)) {
      for (Sample sample = take(); sample != null; sample = take()) {
        try {
          side.compare(sample);
        } catch (SQLException | RuntimeException | LinkageError | VirtualMachineError e) {
          side.close();
          ShadowLog.failed(e);
        } finally {
          doneReading();
        }
      }
    }
  }

  private synchronized void doneReading() {
    reading = false;
    notifyAll();
  }

  /** Null once there has been nothing to do for a while, which ends the thread. */
  private synchronized @Nullable Sample take() {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(IDLE_MILLIS);
    try {
      while (queue.isEmpty() ? deadline - System.nanoTime() > 0 : mustStop()) {
        wait(IDLE_MILLIS / 4);
      }
    } catch (InterruptedException e) {
      queue.clear();
    }
    Sample next = queue.poll();
    hasThread = next != null;
    reading = next != null;
    return next;
  }
}
