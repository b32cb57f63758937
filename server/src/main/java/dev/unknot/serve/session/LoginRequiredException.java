package dev.unknot.serve.session;

import java.sql.SQLException;

/** A request without a login, to be answered with an HTTP challenge. */
public final class LoginRequiredException extends SQLException {
  private static final long serialVersionUID = 1L;

  public LoginRequiredException() {
    super("This server needs a user and a password.", "28000");
  }
}
