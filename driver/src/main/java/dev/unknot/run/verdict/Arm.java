package dev.unknot.run.verdict;

/**
 * Names one of a statement's texts in a way that holds for all its variants in literals.
 *
 * @param forced whether the planner offers it only when told to ignore its estimates
 */
public record Arm(long id, boolean forced) {
  public static final Arm ORIGINAL = new Arm(0, false);

  /** The form that the estimates favour. */
  public static final Arm GUESS = new Arm(1, false);

  public boolean isOriginal() {
    return id == 0;
  }

  // Written out, since a record's own would cost the first statement a bootstrap.
  @Override
  public boolean equals(Object other) {
    return other instanceof Arm arm && arm.id == id;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }
}
