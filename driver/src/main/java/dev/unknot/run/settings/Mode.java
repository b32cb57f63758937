package dev.unknot.run.settings;

/** The values of {@code unknot.mode}. */
public enum Mode {
  /** Rewrite where it pays. */
  AUTO,
  /** Apply every valid rewrite, whatever it costs. */
  ALWAYS,
  /** Rewrite only what is pinned. */
  APPROVED,
  /** Answer from the original. */
  SHADOW,
  OFF
}
