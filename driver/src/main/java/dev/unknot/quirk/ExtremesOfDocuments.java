package dev.unknot.quirk;

import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * MySQL keeps a group's MIN or MAX of JSON as a text and reads it again, which drops a decimal's
 * zeros and makes a text of a date. It does not without groups.
 *
 * <p>Evidence: {@code extreme-of-a-built-document}.
 */
final class ExtremesOfDocuments extends Quirk {
  static final Quirk QUIRK = new ExtremesOfDocuments();

  private ExtremesOfDocuments() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return hasCall(
            rel, call -> call.op().isExtreme() && Exprs.contains(call, ExtremesOfDocuments::builds))
        ? "the MIN or MAX of a JSON value is spelt as the database plans it"
        : null;
  }

  private static boolean builds(Expr value) {
    return value instanceof Call call
        && (call.op().promises(Promise.EMBEDS) || call.op().castTarget().equals("JSON"));
  }
}
