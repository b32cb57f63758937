package dev.unknot.rule;

/** When an offer is taken, unless the recipe being planned says otherwise. */
public enum Stance {
  /** Always, since it only takes work away. */
  SURE,
  /** If its estimate is clearly lower, and in the boldest form whatever its estimate. */
  BOLD,
  /** Only if its estimate is clearly lower. It undoes or adds to what another rule does. */
  CAUTIOUS,
  /** Only as a rival of the forms that the estimates lead to. */
  SPARE
}
