package dev.unknot.quirk;

import dev.unknot.dialect.Product;

/**
 * On MySQL and MariaDB, IN, ANY, ALL and correlated subqueries in HAVING can lose rows, or crash
 * the server. So the writer puts them in the WHERE of a block above.
 *
 * <p>Evidence: {@code key-list-stays-out-of-having}, {@code membership-of-an-aggregate}, {@code
 * subquery-beside-a-test-of-groups}.
 */
public final class FragileSetsInHaving extends Quirk {
  public static final Quirk QUIRK = new FragileSetsInHaving();

  private FragileSetsInHaving() {
    super(Product.MYSQL, Product.MARIADB);
  }
}
