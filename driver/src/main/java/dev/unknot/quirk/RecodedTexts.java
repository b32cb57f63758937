package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Op;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB can forget that they have recoded a text from another character set, and store
 * it garbled: a group's MIN or MAX of a cast, and any JSON_UNQUOTE.
 *
 * <p>Evidence: {@code last-of-recoded-texts}.
 */
final class RecodedTexts extends Quirk {
  static final Quirk QUIRK = new RecodedTexts();

  private static final Pattern NOT_RECODED = Pattern.compile("(utf8|ascii|binary).*|");

  private RecodedTexts() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return hasCall(rel, call -> recodes(call) && Exprs.contains(call, RecodedTexts::isOfOtherSet))
        ? "a text of another character set could be stored garbled"
        : null;
  }

  private static boolean recodes(Call call) {
    return call.op().name().equals("JSON_UNQUOTE")
        || (call.op().isExtreme()
            && Exprs.contains(call, part -> Exprs.is(part, Op.Kind.CAST) && isToText((Call) part)));
  }

  /** CONVERT with USING names no type. */
  private static boolean isToText(Call cast) {
    return cast.op().castTarget().isEmpty() || cast.op().castTarget().endsWith("CHAR");
  }

  private static boolean isOfOtherSet(Expr value) {
    return value instanceof Column column
        && !NOT_RECODED.matcher(column.type().collation()).matches();
  }
}
