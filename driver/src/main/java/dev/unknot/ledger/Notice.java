package dev.unknot.ledger;

import java.time.Duration;

/** One thing that happened, without literals or bound values. */
public record Notice(Kind kind, String statement, String detail, Duration time) {
  /** What happened. The constants have the names of the public ones. */
  public enum Kind {
    REWRITE,
    FALLBACK,
    DEMOTION,
    MISMATCH
  }
}
