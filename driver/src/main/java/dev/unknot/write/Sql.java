package dev.unknot.write;

/**
 * The text of an expression.
 *
 * @param rank how tightly it binds; an operand that binds too loosely gets parentheses
 * @param source what it takes to evaluate
 * @param unrounded whether it may have digits that a derived table would drop
 */
record Sql(String text, int rank, Source source, boolean unrounded) {
  /** Operators that databases rank differently: always in parentheses, as are their operands. */
  static final int UNRANKED = 0;

  static final int OR = 1;
  static final int AND = 2;
  static final int NOT = 3;
  static final int PREDICATE = 4;
  static final int SUM = 5;
  static final int PRODUCT = 6;
  static final int ATOM = 7;

  /** From the cheapest to repeat to the dearest. */
  enum Source {
    COLUMN,
    COMPUTED,
    /** It holds an aggregate or window function, which a subquery would claim as its own. */
    AGGREGATE,
    SUBQUERY
  }

  static Sql column(String text) {
    return new Sql(text, ATOM, Source.COLUMN, false);
  }
}
