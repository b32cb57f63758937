package dev.unknot.compare.input;

/** Input that cannot be read, with a message that names the place and the cause. */
public final class BadInputException extends Exception {
  private static final long serialVersionUID = 1L;

  BadInputException(String place, String cause) {
    super(place + ": " + cause);
  }
}
