package dev.unknot.catalog;

import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A concurrent map that evicts what was not read lately once its entries weigh too much (the clock
 * algorithm). Reads take no lock. It stands in for a cache library, which would add to the time of
 * an application's first statement and take up half of the driver's jar.
 */
public final class BoundedCache<K, V> {
  private final ConcurrentHashMap<K, Slot<V>> slots = new ConcurrentHashMap<>();
  private final AtomicLong weight = new AtomicLong();
  private final long maxWeight;
  private final ToLongBiFunction<K, V> weigher;

  private final ReentrantLock evicting = new ReentrantLock();
  private Iterator<Map.Entry<K, Slot<V>>> hand = slots.entrySet().iterator();

  public BoundedCache(long maxWeight, ToLongBiFunction<K, V> weigher) {
    this.maxWeight = maxWeight;
    this.weigher = weigher;
  }

  public @Nullable V get(K key) {
    Slot<V> slot = slots.get(key);
    if (slot == null) {
      return null;
    }
    // Writing only on a change keeps a hot entry's cache line shared between cores.
    if (!slot.read) {
      slot.read = true;
    }
    return slot.value;
  }

  /** Replaces the key's entry. One that alone outweighs the cache is not kept. */
  public void put(K key, V value) {
    long entryWeight = Math.max(1, weigher.applyAsLong(key, value));
    if (entryWeight > maxWeight) {
      remove(key);
      return;
    }
    Slot<V> added = new Slot<>(value, entryWeight);
    Slot<V> replaced = slots.put(key, added);
    if (weight.addAndGet(entryWeight - (replaced == null ? 0 : replaced.weight)) > maxWeight) {
      evictAllBut(added);
    }
  }

  public void remove(K key) {
    Slot<V> removed = slots.remove(key);
    if (removed != null) {
      weight.addAndGet(-removed.weight);
    }
  }

  private void evictAllBut(Slot<V> added) {
    evicting.lock();
    try {
      // Readers could keep marking entries for ever, so marks count for one turn only.
      int reprieves = slots.size();
      while (weight.get() > maxWeight && slots.size() > 1) {
        if (!hand.hasNext()) {
          hand = slots.entrySet().iterator();
          continue;
        }
        Map.Entry<K, Slot<V>> entry = hand.next();
        Slot<V> slot = entry.getValue();
        if (slot.read && reprieves-- > 0) {
          slot.read = false;
        } else if (!slot.equals(added) && slots.remove(entry.getKey(), slot)) {
          weight.addAndGet(-slot.weight);
        }
      }
    } finally {
      evicting.unlock();
    }
  }

  private static final class Slot<V> {
    final V value;
    final long weight;
    volatile boolean read;

    Slot(V value, long weight) {
      this.value = value;
      this.weight = weight;
    }
  }
}
