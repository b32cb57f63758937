package dev.unknot.serve.config;

/** The server cannot start as configured. The message says what to change, and holds no secret. */
public final class ConfigException extends Exception {
  private static final long serialVersionUID = 1L;

  public ConfigException(String message) {
    super(message);
  }
}
