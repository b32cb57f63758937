package dev.unknot.catalog;

import java.util.HashSet;
import java.util.Set;

/**
 * As much of a type as decides whether a rewrite is safe.
 *
 * @param family on SQLite, the affinity: INTEGER, DECIMAL (numeric), FLOAT (real), TEXT or UNKNOWN
 * @param name the database's own name, in lower case and without length, as in {@code int4} or
 *     {@code bigint unsigned}; empty if the type is inferred
 * @param precision bits of an integer's values, digits of a decimal, length of a text, fraction
 *     digits of a time; -1 if unbounded or unknown
 * @param scale fraction digits of a decimal; -1 if it varies from value to value
 * @param collation equal exactly when two texts compare by the same rules; empty if there is none
 * @param equalIsIdentical whether nothing can tell two equal values of this type apart; false for
 *     floats (-0), decimals of varying scale, and collations that ignore case, accents or blanks
 * @param width the bits in which the database holds or computes an integer; else 0
 */
public record SqlType(
    Family family,
    String name,
    int precision,
    int scale,
    String collation,
    boolean equalIsIdentical,
    int width,
    Set<Mark> marks) {

  public static final SqlType UNKNOWN = new SqlType(Family.UNKNOWN, "", -1, -1, "", false);

  /** A type without marks. An integer may take any value of its width. */
  public SqlType(
      Family family,
      String name,
      int precision,
      int scale,
      String collation,
      boolean equalIsIdentical) {
    this(
        family,
        name,
        precision,
        scale,
        collation,
        equalIsIdentical,
        family != Family.INTEGER ? 0 : precision > 0 ? precision : Long.SIZE,
        Set.of());
  }

  /** The type of an expression, which is known only in outline. */
  public static SqlType computed(
      Family family, int precision, int scale, String collation, boolean equalIsIdentical) {
    return new SqlType(
        family, "", precision, scale, collation, equalIsIdentical, 0, Set.of(Mark.COMPUTED));
  }

  public boolean is(Mark mark) {
    return marks.contains(mark);
  }

  public SqlType with(Mark mark) {
    Set<Mark> more = new HashSet<>(marks);
    more.add(mark);
    return new SqlType(
        family, name, precision, scale, collation, equalIsIdentical, width, Set.copyOf(more));
  }

  /** What else is known of a type. */
  public enum Mark {
    /** Inferred, and not declared. On SQLite, such a value has no affinity. */
    COMPUTED,
    UNSIGNED,
    /** A number of rows, which is never negative. */
    COUNT,
    /**
     * Not known to read the same as a column, as a subquery's value and within an expression. A
     * ZEROFILL number, say, has its zeros only as a column.
     */
    PLACE_BOUND,
    /** A column has both names and positions, and a subquery gives only the name. */
    ENUMERATED
  }

  /** Types that compare alike. Every family but UNKNOWN can be grouped and sorted. */
  public enum Family {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOAT,
    TEXT,
    /** Blank-padded text. */
    CHAR,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    /** An instant, shown in some time zone. */
    TIMESTAMP_TZ,
    UUID,
    /** Everything else: JSON, LOBs, arrays, enums, intervals, users' types. */
    UNKNOWN
  }
}
