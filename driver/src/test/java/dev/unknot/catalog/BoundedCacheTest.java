package dev.unknot.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BoundedCacheTest {
  private final BoundedCache<Integer, String> cache =
      new BoundedCache<>(100, (key, value) -> value.length());

  private long held(int keys) {
    return IntStream.range(0, keys).filter(key -> cache.get(key) != null).count();
  }

  @Test
  void staysWithinItsWeightUnderConcurrentWriters() {
    IntStream.range(0, 50_000).parallel().forEach(key -> cache.put(key, "12345"));
    assertThat(held(50_000)).isBetween(10L, 20L);
  }

  @Test
  void keepsAnEntryInUseThroughAFloodOfNewOnes() {
    cache.put(-1, "hot");
    for (int key = 0; key < 1000; key++) {
      assertThat(cache.get(-1)).isEqualTo("hot");
      cache.put(key, "12345");
    }
  }

  @Test
  void replacingAndRemovingGiveWeightBack() {
    for (int i = 0; i < 50; i++) {
      cache.put(0, "x".repeat(50));
      cache.put(1, "x".repeat(50));
      cache.remove(1);
    }
    cache.put(2, "x".repeat(50));
    assertThat(held(3)).isEqualTo(2);
  }

  @Test
  void anOversizedEntryIsNotKeptAndEvictsOnlyItsOldValue() {
    cache.put(0, "old");
    cache.put(1, "other");
    cache.put(0, "x".repeat(101));
    assertThat(cache.get(0)).isNull();
    assertThat(cache.get(1)).isEqualTo("other");
  }
}
