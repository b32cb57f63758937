package dev.unknot.quirk;

import dev.unknot.dialect.Product;

/**
 * On MariaDB and MySQL 8.0, DISTINCT, NULLIF and the left side of IN can read an aggregate of their
 * own block before it has been computed. So the writer puts them in a block above, or nests the
 * aggregate in COALESCE.
 *
 * <p>Evidence: {@code distinct-of-a-computed-aggregate}, {@code nullif-of-a-count}, {@code
 * aggregate-left-of-in}.
 */
public final class MisreadFreshAggregates extends Quirk {
  public static final Quirk QUIRK = new MisreadFreshAggregates();

  private MisreadFreshAggregates() {
    super(Versions.all(Product.MARIADB), Versions.before(Product.MYSQL, "8.4"));
  }
}
