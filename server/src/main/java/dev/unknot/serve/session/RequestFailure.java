package dev.unknot.serve.session;

import java.sql.SQLException;

/** Carries an error through Avatica's interfaces, which allow no checked exception. */
public final class RequestFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final SQLException error;

  public RequestFailure(SQLException error) {
    super(null, error, false, false);
    this.error = error;
  }

  public SQLException error() {
    return error;
  }
}
