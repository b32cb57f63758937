package dev.unknot.dialect;

/**
 * The SQL of one database under one set of session options. Immutable, without I/O, and equal to
 * another exactly when both read every text alike.
 */
public interface Dialect {
  /** The product's name, for messages. */
  String name();
}
