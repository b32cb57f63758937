package dev.unknot.run.verdict;

/** What the original did for recent sets of values. A new entry may push out an older one. */
final class ValueClasses {
  /** How a set of values is run. */
  enum Kind {
    UNKNOWN,
    /** The original is slow for them, so the shape's verdict holds. */
    HEAVY,
    /** The original is quick for them. */
    LIGHT,
    /** The shape's best form is slow for them. */
    AVERSE
  }

  private static final Kind[] KINDS = Kind.values();
  private static final int SLOT_BITS = 7;
  private static final long KIND_MASK = 3;
  private static final long[] NONE = {};

  private long[] slots = NONE;

  Kind of(long values) {
    long slot = slots.length == 0 ? 0 : slots[index(values)];
    return (slot & ~KIND_MASK) == tag(values) ? KINDS[(int) (slot & KIND_MASK)] : Kind.UNKNOWN;
  }

  boolean wantOriginal(long values) {
    Kind kind = of(values);
    return kind == Kind.LIGHT || kind == Kind.AVERSE;
  }

  void put(long values, Kind kind) {
    if (slots.length == 0) {
      slots = new long[1 << SLOT_BITS];
    }
    slots[index(values)] = tag(values) | kind.ordinal();
  }

  void clear() {
    slots = NONE;
  }

  private static long tag(long values) {
    return (values * 0x9E3779B97F4A7C15L) << 2;
  }

  private static int index(long values) {
    return (int) (tag(values) >>> (Long.SIZE - SLOT_BITS));
  }
}
