package dev.unknot.it.fuzz.generate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded choices. */
public final class Dice {
  private final Random random;

  /** Something to choose, as often as its weight says. A weight of 0 rules it out. */
  public record Option<T>(int weight, Supplier<T> make) {}

  public Dice(long seed) {
    // Random's sequence is the same on every JDK, but starts alike for neighbouring seeds.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  public static <T> Option<T> option(int weight, Supplier<T> make) {
    return new Option<>(weight, make);
  }

  public static <T> Option<T> option(boolean allowed, int weight, Supplier<T> make) {
    return new Option<>(allowed ? weight : 0, make);
  }

  @SafeVarargs
  public final <T> T choose(Option<T>... options) {
    int total = 0;
    for (Option<T> option : options) {
      total += option.weight();
    }
    int roll = random.nextInt(total);
    for (Option<T> option : options) {
      roll -= option.weight();
      if (roll < 0) {
        return option.make().get();
      }
    }
    throw new AssertionError();
  }

  public boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  /** Both ends included. */
  public int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  public <T> T pick(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  public String pick(String... values) {
    return values[random.nextInt(values.length)];
  }

  <T> List<T> several(int least, int most, Supplier<T> make) {
    List<T> made = new ArrayList<>();
    for (int count = between(least, most); count > 0; count--) {
      made.add(make.get());
    }
    return made;
  }

  <T> List<T> shuffled(List<T> values) {
    List<T> copy = new ArrayList<>(values);
    Collections.shuffle(copy, random);
    return copy;
  }

  long seed() {
    return random.nextLong();
  }
}
