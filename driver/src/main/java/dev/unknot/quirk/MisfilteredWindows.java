package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Window;

/**
 * On MariaDB, a window over a merged derived table loses rows if a subquery filters by the column
 * that it reads. So the rows below it are stored.
 *
 * <p>Evidence: {@code window-over-a-derived-table-under-in}.
 */
public final class MisfilteredWindows extends Quirk {
  public static final Quirk QUIRK = new MisfilteredWindows();

  private MisfilteredWindows() {
    super(Product.MARIADB);
  }

  /** Asked of a window over a derived table or a view, which may hide a subquery of its own. */
  public static boolean mustStoreInput(Window window, Context context) {
    return context.has(QUIRK)
        && Rels.contains(
            window.input(),
            rel ->
                rel instanceof Scan scan
                    ? scan.source().view() != null
                    : !(rel instanceof Project) && Rels.hasSubquery(rel));
  }
}
