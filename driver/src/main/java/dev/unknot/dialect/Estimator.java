package dev.unknot.dialect;

/** An {@link Engine} whose database has costs that deserve trust, even across different texts. */
public interface Estimator {

  /** The statement that asks for the plan of a text, and has the same markers. */
  String explaining(String sql);

  /** The cost in the answer to that statement, in rows read; NaN if it gives none. */
  double cost(String firstLine);
}
