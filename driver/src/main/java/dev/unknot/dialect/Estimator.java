package dev.unknot.dialect;

import java.sql.SQLException;

/** An {@link Engine} whose database has costs that deserve trust, even across different texts. */
public interface Estimator {
  /** The database's cost of a query, in rows read; NaN if it gives none. */
  double cost(String sql, TimeLimiter.Sender sender) throws SQLException;
}
