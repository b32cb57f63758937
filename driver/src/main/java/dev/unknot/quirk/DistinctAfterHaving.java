package dev.unknot.quirk;

import dev.unknot.dialect.Product;

/**
 * Where DISTINCT stands on values computed from aggregates, MySQL loses the groups that HAVING
 * chooses by a key. So the writer puts DISTINCT in a block above HAVING.
 *
 * <p>Evidence: {@code distinct-over-filtered-groups}.
 */
public final class DistinctAfterHaving extends Quirk {
  public static final Quirk QUIRK = new DistinctAfterHaving();

  private DistinctAfterHaving() {
    super(Product.MYSQL);
  }
}
