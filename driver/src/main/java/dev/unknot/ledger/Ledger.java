package dev.unknot.ledger;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all connections have done, and who wants to hear of it. */
public final class Ledger {
  /** The one ledger of this copy of the driver. */
  public static final Ledger SHARED = new Ledger();

  private static final int MOST_SHAPES = 200;

  private final LongAdder seen = new LongAdder();
  private final LongAdder savedMicros = new LongAdder();
  private final Map<Notice.Kind, LongAdder> notices = counters(Notice.Kind.class);
  private final Map<Decline, LongAdder> declines = counters(Decline.class);
  private final Map<Long, Tally> shapes = new ConcurrentHashMap<>();
  private final List<Consumer<Notice>> subscribers = new CopyOnWriteArrayList<>();
  private volatile boolean subscriberFailed;

  private Ledger() {}

  public void addSeen() {
    seen.increment();
  }

  public void add(Decline why) {
    Objects.requireNonNull(declines.get(why)).increment();
  }

  public void add(Tally tally, Tally.Run run) {
    savedMicros.add(run.savedNanos() / 1000);
    tally.add(run);
  }

  public void add(Notice notice) {
    Objects.requireNonNull(notices.get(notice.kind())).increment();
    for (Consumer<Notice> subscriber : subscribers) {
      try {
        subscriber.accept(notice);
      } catch (RuntimeException e) {
        if (!subscriberFailed) {
          subscriberFailed = true;
          System.getLogger("dev.unknot")
              .log(System.Logger.Level.WARNING, "A listener failed; this is logged only once.", e);
        }
      }
    }
  }

  public void subscribe(Consumer<Notice> subscriber) {
    subscribers.add(subscriber);
  }

  public void unsubscribe(Consumer<Notice> subscriber) {
    subscribers.remove(subscriber);
  }

  public @Nullable Tally tally(long shape) {
    return shapes.get(shape);
  }

  /** Starts a shape's tally, if need be in place of the one that has saved the least. */
  public Tally startTally(long shape, String id, String statement) {
    if (shapes.size() >= MOST_SHAPES) {
      shapes.entrySet().stream()
          .min(Comparator.comparing(entry -> entry.getValue().read().saved()))
          .ifPresent(least -> shapes.remove(least.getKey()));
    }
    Tally started = new Tally(id, statement);
    return Objects.requireNonNullElse(shapes.putIfAbsent(shape, started), started);
  }

  public long seen() {
    return seen.sum();
  }

  public long count(Notice.Kind kind) {
    return Objects.requireNonNull(notices.get(kind)).sum();
  }

  /** The executions that went out as written, by the label of the reason. */
  public Map<String, Long> declined() {
    Map<String, Long> declined = new LinkedHashMap<>();
    declines.forEach((why, count) -> declined.put(why.label, count.sum()));
    return Collections.unmodifiableMap(declined);
  }

  public Duration saved() {
    return Duration.ofMillis(savedMicros.sum() / 1000);
  }

  /** The shapes that were rewritten, those that saved the most first. */
  public List<Tally.Reading> shapes() {
    return shapes.values().stream()
        .map(Tally::read)
        .filter(reading -> reading.executions() > 0)
        .sorted(Comparator.comparing(Tally.Reading::saved).reversed())
        .toList();
  }

  private static <K extends Enum<K>> Map<K, LongAdder> counters(Class<K> keys) {
    Map<K, LongAdder> counters = new EnumMap<>(keys);
    for (K key : keys.getEnumConstants()) {
      counters.put(key, new LongAdder());
    }
    return counters;
  }
}
