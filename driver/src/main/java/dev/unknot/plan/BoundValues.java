package dev.unknot.plan;

/** What a plan may ask about the values of one execution. Markers are counted from 1. */
public interface BoundValues {
  /** For a statement whose values are not known. */
  BoundValues UNKNOWN =
      new BoundValues() {
        @Override
        public Kind kind(int marker) {
          return Kind.UNKNOWN;
        }

        @Override
        public boolean is(int marker, Nature nature) {
          return false;
        }

        @Override
        public boolean areSame(int first, int second) {
          return false;
        }
      };

  /** The sorts of value that rules tell apart. */
  enum Kind {
    NULL,
    /** A whole number. */
    INTEGER,
    /** A day, without a time or a zone. */
    DATE,
    /** Any other value that is not NULL. */
    PRESENT,
    /** Nothing is known, not even whether it is NULL. */
    UNKNOWN
  }

  Kind kind(int marker);

  /** Whether a marker's value is surely of this nature. */
  boolean is(int marker, Nature nature);

  /** Whether two markers are surely bound to one value, in one way. */
  boolean areSame(int first, int second);
}
