package dev.unknot.catalog;

/**
 * As much of a type as decides whether a rewrite is safe.
 *
 * @param family on SQLite, the affinity: INTEGER, DECIMAL (numeric), FLOAT (real), TEXT or UNKNOWN
 * @param name the database's own name, in lower case and without length, as in {@code int4} or
 *     {@code bigint unsigned}
 * @param precision bits of an integer, digits of a decimal, length of a text, fraction digits of a
 *     time; -1 if unbounded or unknown
 * @param scale fraction digits of a decimal; -1 if it varies from value to value
 * @param collation equal exactly when two texts compare by the same rules; empty if there is none
 * @param equalIsIdentical whether nothing can tell two equal values of this type apart; false for
 *     floats (-0), decimals of varying scale, and collations that ignore case, accents or blanks
 */
public record SqlType(
    Family family,
    String name,
    int precision,
    int scale,
    String collation,
    boolean equalIsIdentical) {

  public static final SqlType UNKNOWN = new SqlType(Family.UNKNOWN, "", -1, -1, "", false);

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
