package dev.unknot.serve.config;

import org.jspecify.annotations.Nullable;

/**
 * One served database.
 *
 * @param url the URL for the database's own driver, which may hold {@code unknot.*} settings
 */
public record DatabaseConfig(
    String name,
    String url,
    @Nullable String user,
    @Nullable String password,
    boolean readOnly,
    int poolSize,
    boolean streaming,
    Timestamps timestamps) {

  /** How times travel, since the protocol has neither zones nor digits below a millisecond. */
  public enum Timestamps {
    /** Plain ones as TIME and TIMESTAMP where that loses no digit, zoned ones as text. */
    TYPED,
    /** As TYPED, but zoned timestamps as TIMESTAMP in UTC. */
    UTC,
    /** As UTC, and cut to milliseconds instead of becoming text. */
    MILLIS,
    /** All as text, with every digit. */
    TEXT
  }

  /** The URL may hold a password too. */
  @Override
  public String toString() {
    return name;
  }
}
