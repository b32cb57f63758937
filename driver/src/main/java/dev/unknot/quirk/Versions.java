package dev.unknot.quirk;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Product;
import org.jspecify.annotations.Nullable;

/**
 * The versions of one product that have a fault.
 *
 * @param mendedIn the first that was seen to be without it; null if none was
 */
record Versions(Product product, @Nullable String mendedIn) {
  static Versions all(Product product) {
    return new Versions(product, null);
  }

  static Versions before(Product product, String mendedIn) {
    return new Versions(product, mendedIn);
  }

  boolean include(Dialect dialect) {
    return dialect.product() == product
        && (mendedIn == null || !dialect.version().isAtLeast(mendedIn));
  }
}
