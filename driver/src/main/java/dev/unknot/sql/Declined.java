package dev.unknot.sql;

/** A statement, or one rewrite of it, is left alone. The message is the reason that users read. */
public final class Declined extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Declined(String reason) {
    super(reason, null, false, false);
  }
}
