package dev.unknot.dialect;

/**
 * A question about a dialect, which one of its four records answers: its {@link Grammar}, {@link
 * Semantics}, {@link Capabilities} or {@link Execution}. The planner asks these, and never for a
 * product's name.
 */
public interface Trait {
  boolean holdsFor(Dialect dialect);
}
