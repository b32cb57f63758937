package dev.unknot.quirk;

import dev.unknot.dialect.Product;

/**
 * In the condition of a CASE, MariaDB reads a window function too early if it stands under both AND
 * and OR. A value can become part of such a condition later, so the writer puts any AND or OR over
 * a window's result in a block above.
 *
 * <p>Evidence: {@code window-under-and-under-or}, and the case after it.
 */
public final class WindowsInConditions extends Quirk {
  public static final Quirk QUIRK = new WindowsInConditions();

  private WindowsInConditions() {
    super(Product.MARIADB);
  }
}
