package dev.unknot.compare.input;

/** Input that cannot be read, with a message that names the place and the cause. */
public final class BadInputException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String place;
  private final String reason;

  BadInputException(String place, String reason) {
    super(place + ": " + reason);
    this.place = place;
    this.reason = reason;
  }

  public String place() {
    return place;
  }

  public String reason() {
    return reason;
  }
}
