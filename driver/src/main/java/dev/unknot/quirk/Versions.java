package dev.unknot.quirk;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Product;
import org.jspecify.annotations.Nullable;

/**
 * The versions of one product that have a fault.
 *
 * @param first the first that may have it
 * @param mendedIn the first that was seen to be without it; null if none was
 */
record Versions(Product product, String first, @Nullable String mendedIn) {
  static Versions all(Product product) {
    return since(product, "0");
  }

  static Versions since(Product product, String first) {
    return new Versions(product, first, null);
  }

  static Versions before(Product product, String mendedIn) {
    return new Versions(product, "0", mendedIn);
  }

  boolean include(Dialect dialect) {
    return dialect.product() == product
        && dialect.version().isAtLeast(first)
        && (mendedIn == null || !dialect.version().isAtLeast(mendedIn));
  }
}
