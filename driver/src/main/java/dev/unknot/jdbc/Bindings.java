package dev.unknot.jdbc;

import dev.unknot.run.Query;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The setter calls made on a prepared statement, kept to be made again on its rewrite. */
final class Bindings implements Query.Values {
  /** More markers than any supported database takes. */
  private static final int MAX_MARKERS = 1_000_000;

  private static final Binding UNREPEATABLE = (to, at) -> {};
  private static final Set<Class<?>> IMMUTABLE =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigDecimal.class,
          BigInteger.class,
          UUID.class);

  private final List<@Nullable Binding> bindings = new ArrayList<>();
  private long[] hashes = new long[4];

  void put(int index, long hash, Binding binding) {
    // Some drivers accept any index, and complain only when the statement runs.
    if (index >= 1 && index <= MAX_MARKERS) {
      while (bindings.size() < index) {
        bindings.add(null);
      }
      bindings.set(index - 1, binding);
      if (hashes.length < index) {
        hashes = Arrays.copyOf(hashes, 2 * index);
      }
      hashes[index - 1] = hash;
    }
  }

  /** Keeps the value as it is now, since callers reuse one array or date for several markers. */
  <T> void putValue(int index, @Nullable T value, Binding.OfValue<T> binding) {
    if (canKeep(value)) {
      @SuppressWarnings("unchecked") // A copy has the class of its original.
      T kept = (T) copy(value);
      put(index, hash(kept), (to, at) -> binding.apply(to, at, kept));
    } else {
      put(index, 0, UNREPEATABLE);
    }
  }

  /** Notes a stream or large object, which can be bound only once unless it is null. */
  void putOnce(int index, @Nullable Object value, Binding binding) {
    put(index, 0, value == null ? binding : UNREPEATABLE);
  }

  void clear() {
    bindings.clear();
  }

  /** The original's markers, up to the last that has a value. */
  List<Integer> markers() {
    return IntStream.rangeClosed(1, bindings.size()).boxed().toList();
  }

  boolean canRepeat() {
    return !bindings.contains(UNREPEATABLE);
  }

  @Override
  public boolean cover(int count) {
    return bindings.size() >= count && !bindings.subList(0, count).contains(null);
  }

  @Override
  public long hash() {
    long hash = 0;
    for (int i = 0; i < bindings.size(); i++) {
      hash = hash * 1_000_003 + hashes[i];
    }
    return hash;
  }

  /** An SQL array has no hash of its contents. */
  static long hash(@Nullable Object value) {
    return value instanceof java.sql.Array ? 0 : Arrays.deepHashCode(new Object[] {value});
  }

  @Override
  public void bindTo(PreparedStatement target, List<Integer> markers) throws SQLException {
    for (int at = 1; at <= markers.size(); at++) {
      int index = markers.get(at - 1);
      Binding binding = index <= bindings.size() ? bindings.get(index - 1) : null;
      if (binding != null) {
        binding.apply(target, at);
      }
    }
  }

  private static boolean canKeep(@Nullable Object value) {
    if (value instanceof Object[] elements) {
      for (Object element : elements) {
        if (!canKeep(element)) {
          return false;
        }
      }
      return true;
    }
    return value == null
        || IMMUTABLE.contains(value.getClass())
        || value instanceof Date
        || value instanceof Calendar
        || value instanceof Enum<?>
        || value instanceof java.sql.Array
        || value.getClass().isArray()
        || value.getClass().getName().startsWith("java.time.");
  }

  private static @Nullable Object copy(@Nullable Object value) {
    if (value instanceof Date date) {
      return date.clone();
    }
    if (value instanceof Calendar calendar) {
      return calendar.clone();
    }
    if (value instanceof byte[] bytes) {
      return bytes.clone();
    }
    if (value == null || !value.getClass().isArray()) {
      return value;
    }
    int length = Array.getLength(value);
    Object copy = Array.newInstance(value.getClass().getComponentType(), length);
    System.arraycopy(value, 0, copy, 0, length);
    if (copy instanceof Object[] elements) {
      for (int i = 0; i < length; i++) {
        Array.set(copy, i, copy(elements[i]));
      }
    }
    return copy;
  }
}
