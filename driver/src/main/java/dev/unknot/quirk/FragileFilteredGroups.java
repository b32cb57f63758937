package dev.unknot.quirk;

import dev.unknot.dialect.Product;

/**
 * On H2, HAVING or a window can fail over groups whose aggregates have a FILTER. So the writer puts
 * them in a block above.
 *
 * <p>Evidence: {@code filtered-aggregate-above-groups}.
 */
public final class FragileFilteredGroups extends Quirk {
  public static final Quirk QUIRK = new FragileFilteredGroups();

  private FragileFilteredGroups() {
    super(Versions.all(Product.H2));
  }
}
