package dev.unknot.run;

import dev.unknot.plan.BoundValues;
import dev.unknot.plan.Nature;
import dev.unknot.sql.Op.Kind;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The setter calls made on a prepared statement, kept to be made again on its rewrite. */
public final class Values implements BoundValues {
  /** More markers than any supported database takes. */
  private static final int MAX_MARKERS = 1_000_000;

  /** Stands for a value that cannot be bound again. */
  private static final Object SPENT = new Object();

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

  private static final Set<Object> INTEGER_TYPES =
      Set.of(Types.SMALLINT, Types.INTEGER, Types.BIGINT, JDBCType.INTEGER, JDBCType.BIGINT);

  /** One call: its value, what else the setter was told, and the call itself. */
  private record Call(@Nullable Object value, @Nullable Object how, Binding binding) {
    Kind kind() {
      if (how instanceof Encoding encoding && value != null) {
        return encoding.meaning == null ? Kind.UNKNOWN : kindOf(encoding.meaning, null);
      }
      return kindOf(value, how);
    }

    @Nullable Object meaning() {
      return how instanceof Encoding encoding ? encoding.meaning : value;
    }
  }

  private record Encoding(Object how, @Nullable Object meaning) {}

  private @Nullable Call[] calls = new Call[4];
  private int count;

  /** Keeps a value that cannot change. */
  public void put(int index, @Nullable Object value, Binding binding) {
    store(index, value, null, binding);
  }

  /**
   * Keeps the value as it is now, since callers reuse one array or date for several markers.
   *
   * @param how the setter's further arguments, if it has any
   */
  public <T> void putCopy(
      int index, @Nullable T value, @Nullable Object how, Binding.OfValue<T> binding) {
    Object copy = copy(value);
    @SuppressWarnings("unchecked") // A copy has the class of its original.
    T kept = SPENT.equals(copy) ? null : (T) copy;
    store(index, copy, how, (to, at) -> binding.apply(to, at, kept));
  }

  /** Notes a stream or large object, which can be bound only once unless it is null. */
  public void putOnce(int index, @Nullable Object value, Binding binding) {
    store(index, value == null ? null : SPENT, null, binding);
  }

  /**
   * Keeps a value that is sent on in the bytes that it came in.
   *
   * @param how all else that decides what they mean
   * @param meaning the value as a setter would have been given it; null if that is not known
   */
  public void putEncoded(
      int index, byte @Nullable [] bytes, Object how, @Nullable Object meaning, Binding binding) {
    store(index, bytes, new Encoding(how, meaning), binding);
  }

  private void store(int index, @Nullable Object value, @Nullable Object how, Binding binding) {
    // Some drivers accept any index, and complain only when the statement runs.
    if (index >= 1 && index <= MAX_MARKERS) {
      if (calls.length < index) {
        calls = Arrays.copyOf(calls, 2 * index);
      }
      calls[index - 1] = new Call(value, how, binding);
      count = Math.max(count, index);
    }
  }

  public void clear() {
    Arrays.fill(calls, 0, count, null);
    count = 0;
  }

  /** These values, whatever is bound later. */
  Values snapshot() {
    Values copy = new Values();
    copy.calls = Arrays.copyOf(calls, count);
    copy.count = count;
    return copy;
  }

  /** The first markers of the original. */
  static List<Integer> inOrder(int markers) {
    return IntStream.rangeClosed(1, markers).boxed().toList();
  }

  /** The original's markers, up to the last that has a value. */
  List<Integer> markers() {
    return inOrder(count);
  }

  boolean canRepeat() {
    return Arrays.stream(calls, 0, count).noneMatch(c -> c != null && SPENT.equals(c.value));
  }

  /** Whether each of the first markers has a value. */
  boolean cover(int markers) {
    return count >= markers && Arrays.stream(calls, 0, markers).allMatch(Objects::nonNull);
  }

  /** Equal for equal values, and mostly for no others. */
  long hash() {
    long hash = 0;
    for (int marker = 1; marker <= count; marker++) {
      Call call = call(marker);
      hash = hash * 1_000_003 + (call == null ? 0 : Arrays.deepHashCode(new Object[] {call.value}));
    }
    return hash;
  }

  /** A hash of the classes and named types of the values, which decide the markers' types. */
  long types() {
    long hash = 0;
    for (int marker = 1; marker <= count; marker++) {
      Call call = call(marker);
      Object type = call == null || call.value == null ? null : call.value.getClass();
      hash =
          hash * 1_000_003
              + Objects.hash(type, call == null || call.how instanceof Calendar ? null : call.how);
    }
    return hash;
  }

  /** A hash of which markers are NULL, since a statement then often does quite other work. */
  long nulls() {
    long hash = 0;
    for (int i = 0; i < count; i++) {
      Call call = calls[i];
      if (call != null && call.value == null) {
        hash = hash * 1_000_003 + i + 1;
      }
    }
    return hash;
  }

  @Override
  public Kind kind(int marker) {
    Call call = call(marker);
    return call == null ? Kind.UNKNOWN : call.kind();
  }

  @Override
  public boolean is(int marker, Nature nature) {
    Call call = call(marker);
    // A text that is bound with another type is converted.
    return nature.describes(
        call != null
                && call.value instanceof String
                && (call.how == null || call.how.equals(Types.VARCHAR))
            ? call.value
            : integer(marker));
  }

  @Override
  public boolean areSame(int first, int second) {
    Call one = call(first);
    Call other = call(second);
    return one != null
        && other != null
        && one.kind() != Kind.UNKNOWN
        && one.binding.getClass() == other.binding.getClass()
        && Objects.deepEquals(one.value, other.value)
        && (one.value == null
            || other.value == null
            || one.value.getClass() == other.value.getClass())
        && Objects.equals(one.how, other.how);
  }

  /** The whole number that is bound to a marker; null if it is anything else. */
  @Nullable Long integer(int marker) {
    Call call = call(marker);
    return call != null && call.kind() == Kind.INTEGER && call.meaning() instanceof Number number
        ? number.longValue()
        : null;
  }

  /**
   * Binds each marker of the target that has a value.
   *
   * @param markers for each of the target's markers, the original's that it stands for
   */
  void bindTo(PreparedStatement target, List<Integer> markers) throws SQLException {
    for (int at = 1; at <= markers.size(); at++) {
      Call call = call(markers.get(at - 1));
      if (call != null) {
        call.binding.apply(target, at);
      }
    }
  }

  private @Nullable Call call(int marker) {
    return marker <= count ? calls[marker - 1] : null;
  }

  private static Kind kindOf(@Nullable Object value, @Nullable Object how) {
    if (value == null) {
      return Kind.NULL;
    } else if (value instanceof Long || value instanceof Integer || value instanceof Short) {
      return how == null || INTEGER_TYPES.contains(how) ? Kind.INTEGER : Kind.PRESENT;
    } else if (value instanceof String text) {
      // Some databases take an empty text, or NaN, for NULL.
      return text.isEmpty() ? Kind.UNKNOWN : Kind.PRESENT;
    } else if (value instanceof Number number) {
      return Double.isNaN(number.doubleValue()) ? Kind.UNKNOWN : Kind.PRESENT;
    } else if (value instanceof LocalDate || value instanceof java.sql.Date) {
      boolean asDay = how == null || how.equals(Types.DATE) || how.equals(JDBCType.DATE);
      int year =
          (value instanceof java.sql.Date date ? date.toLocalDate() : (LocalDate) value).getYear();
      return asDay && year >= 1 && year <= 9998 ? Kind.DATE : Kind.PRESENT;
    }
    // A driver's own object may stand for NULL.
    return isUnchanging(value) || value instanceof Date || value instanceof Object[]
        ? Kind.PRESENT
        : Kind.UNKNOWN;
  }

  private static boolean isUnchanging(Object value) {
    return IMMUTABLE.contains(value.getClass())
        || value instanceof Enum<?>
        || value.getClass().getName().startsWith("java.time.");
  }

  /** {@link #SPENT} if there is no way to keep it. */
  private static @Nullable Object copy(@Nullable Object value) {
    if (value == null || isUnchanging(value) || value instanceof java.sql.Array) {
      return value;
    } else if (value instanceof Date date) {
      return date.clone();
    } else if (value instanceof Calendar calendar) {
      return calendar.clone();
    } else if (value.getClass().isArray()) {
      return copyOfArray(value);
    }
    try {
      // Such as PGobject and its kin.
      return value instanceof Cloneable ? value.getClass().getMethod("clone").invoke(value) : SPENT;
    } catch (ReflectiveOperationException e) {
      return SPENT;
    }
  }

  private static Object copyOfArray(Object array) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    for (int i = 0; copy instanceof Object[] && i < length; i++) {
      Object element = copy(Array.get(copy, i));
      if (SPENT.equals(element)) {
        return SPENT;
      }
      Array.set(copy, i, element);
    }
    return copy;
  }
}
