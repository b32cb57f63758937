package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import java.util.regex.Pattern;

/**
 * Once MySQL or MariaDB has merged a derived table, a decimal constant in it is one object for all
 * its readers, and a COALESCE pads it with zeros for the others too. So such a table is stored.
 *
 * <p>Evidence: {@code decimal-constant-with-two-readers}.
 */
public final class PaddedDecimalConstants extends Quirk {
  public static final Quirk QUIRK = new PaddedDecimalConstants();

  private static final Pattern DECIMAL = Pattern.compile("-?\\d*\\.\\d+");

  private PaddedDecimalConstants() {
    super(Product.MYSQL, Product.MARIADB);
  }

  /** Whether a derived table with this value must not be merged. */
  public static boolean mustBeStored(String value, Context context) {
    return context.has(QUIRK) && DECIMAL.matcher(value).matches();
  }
}
