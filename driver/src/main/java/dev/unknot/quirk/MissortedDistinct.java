package dev.unknot.quirk;

import dev.unknot.dialect.Product;

/**
 * H2 answers DISTINCT of one indexed column by walking the index upwards, and stops at the limit
 * although the order is descending. GROUP BY does not take that way.
 *
 * <p>Evidence: {@code latest-weeks-become-earliest}.
 */
public final class MissortedDistinct extends Quirk {
  public static final Quirk QUIRK = new MissortedDistinct();

  private MissortedDistinct() {
    super(Product.H2);
  }
}
