package dev.unknot.jdbc.monitor;

import dev.unknot.api.Listener;
import dev.unknot.api.Statistics;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts what all connections do, and passes it on to listeners and to Flight Recorder. */
public final class Monitor {
  private static final int MOST_SHAPES = 200;
  private static final int TOP = 20;

  private static final LongAdder SEEN = new LongAdder();
  private static final LongAdder REWRITTEN = new LongAdder();
  private static final LongAdder FALLBACKS = new LongAdder();
  private static final LongAdder DEMOTIONS = new LongAdder();
  private static final LongAdder SAVED_MICROS = new LongAdder();
  private static final LongAdder[] DECLINED = new LongAdder[Decline.values().length];
  private static final Map<Long, Tally> SHAPES = new ConcurrentHashMap<>();
  private static final List<Listener> LISTENERS = new CopyOnWriteArrayList<>();

  private static volatile boolean switchedOff;
  private static volatile boolean lacksRecorder;
  private static volatile boolean listenerFailed;

  static {
    for (int i = 0; i < DECLINED.length; i++) {
      DECLINED[i] = new LongAdder();
    }
  }

  private Monitor() {}

  /** Whether an operator has turned rewriting off. */
  public static boolean isSwitchedOff() {
    return switchedOff;
  }

  static void switchOff(boolean off) {
    switchedOff = off;
  }

  public static void seen() {
    SEEN.increment();
  }

  public static void declined(Decline why) {
    DECLINED[why.ordinal()].increment();
    Management.startSoon();
  }

  public static @Nullable Tally tally(long shape) {
    return SHAPES.get(shape);
  }

  /** Starts a shape's tally, if need be in place of the one that has saved the least. */
  public static Tally startTally(long shape, String statement) {
    if (SHAPES.size() >= MOST_SHAPES) {
      evictLeast();
    }
    Tally started = new Tally(statement);
    return Objects.requireNonNullElse(SHAPES.putIfAbsent(shape, started), started);
  }

  public static void rewrote(Tally tally, Tally.Run run) {
    REWRITTEN.increment();
    SAVED_MICROS.add(run.savedNanos() / 1000);
    tally.add(run);
    Management.startSoon();
    publish(Listener.Kind.REWRITE, tally.statement(), run.rewrite(), run.nanos());
  }

  public static void fellBack(String statement, String reason) {
    FALLBACKS.increment();
    publish(Listener.Kind.FALLBACK, statement, reason, 0);
  }

  public static void demoted(String statement, String reason) {
    DEMOTIONS.increment();
    publish(Listener.Kind.DEMOTION, statement, reason, 0);
  }

  public static void add(Listener listener) {
    LISTENERS.add(Objects.requireNonNull(listener, "listener"));
  }

  public static void remove(Listener listener) {
    LISTENERS.remove(listener);
  }

  public static Statistics statistics() {
    Map<String, Long> declined = new LinkedHashMap<>();
    for (Decline why : Decline.values()) {
      declined.put(why.label, DECLINED[why.ordinal()].sum());
    }
    return new Snapshot(
        SEEN.sum(),
        REWRITTEN.sum(),
        Collections.unmodifiableMap(declined),
        FALLBACKS.sum(),
        DEMOTIONS.sum(),
        Duration.ofMillis(SAVED_MICROS.sum() / 1000),
        SHAPES.values().stream()
            .map(Tally::entry)
            .filter(entry -> entry.executions() > 0)
            .sorted(Comparator.comparing(Statistics.Entry::timeSaved).reversed())
            .limit(TOP)
            .toList());
  }

  private static void evictLeast() {
    Long least = null;
    long leastSaved = Long.MAX_VALUE;
    for (Map.Entry<Long, Tally> shape : SHAPES.entrySet()) {
      long saved = shape.getValue().savedNanos();
      if (saved < leastSaved) {
        least = shape.getKey();
        leastSaved = saved;
      }
    }
    if (least != null) {
      SHAPES.remove(least);
    }
  }

  private static void publish(Listener.Kind kind, String statement, String detail, long nanos) {
    if (!lacksRecorder) {
      try {
        FlightEvents.commit(kind, statement, detail, nanos);
      } catch (LinkageError e) {
        // A runtime image without the module jdk.jfr.
        lacksRecorder = true;
      }
    }
    for (Listener listener : LISTENERS) {
      try {
        listener.on(new Event(kind, statement, detail, Duration.ofNanos(nanos)));
      } catch (RuntimeException e) {
        if (!listenerFailed) {
          listenerFailed = true;
          System.getLogger("dev.unknot")
              .log(System.Logger.Level.WARNING, "A listener failed; this is logged only once.", e);
        }
      }
    }
  }

  private record Event(Listener.Kind kind, String statement, String detail, Duration time)
      implements Listener.Event {}

  private record Snapshot(
      long seen,
      long rewritten,
      Map<String, Long> declined,
      long fallbacks,
      long demotions,
      Duration timeSaved,
      List<Entry> top)
      implements Statistics {}
}
