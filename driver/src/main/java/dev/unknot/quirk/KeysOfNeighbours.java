package dev.unknot.quirk;

import dev.unknot.dialect.Product;

/**
 * Where MariaDB reads groups in order, a subquery of their block can see the key of the group
 * before or after: any key on the left of IN, and one that a merged table computes wherever it
 * stands. So the writer puts such a subquery in a block above.
 *
 * <p>Evidence: {@code key-of-groups-left-of-in}, and the cases after it.
 */
public final class KeysOfNeighbours extends Quirk {
  public static final Quirk QUIRK = new KeysOfNeighbours();

  private KeysOfNeighbours() {
    super(Product.MARIADB);
  }
}
