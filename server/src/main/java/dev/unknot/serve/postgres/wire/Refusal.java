package dev.unknot.serve.postgres.wire;

import java.io.IOException;

/** Ends a connection, with an error that tells the client why. */
public final class Refusal extends IOException {
  private static final long serialVersionUID = 1;

  private final String state;

  public Refusal(String state, String message) {
    super(message);
    this.state = state;
  }

  public Message response() {
    return Errors.response("FATAL", state, "unknot: " + getMessage());
  }
}
