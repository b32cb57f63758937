package dev.unknot.serve.postgres.lent;

import org.jspecify.annotations.Nullable;

/** The value of a parameter, as it travels. Markers that share one are one parameter. */
public final class Argument {
  final int type;
  final int format;
  final byte @Nullable [] bytes;

  /**
   * An argument.
   *
   * @param type 0 leaves it to the database
   * @param bytes null for NULL
   */
  public Argument(int type, int format, byte @Nullable [] bytes) {
    this.type = type;
    this.format = format;
    this.bytes = bytes;
  }
}
