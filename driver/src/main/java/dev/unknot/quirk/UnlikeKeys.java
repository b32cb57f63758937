package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * To look one column up in another, MySQL and MariaDB convert it to the other's type. To compare
 * them, they convert both to a third. For some pairs of types the answers differ, so a statement
 * that equates such columns has one answer for each plan.
 *
 * <p>Evidence: {@code long-number-as-a-text}, and the cases after it.
 */
final class UnlikeKeys extends Quirk {
  static final Quirk QUIRK = new UnlikeKeys();

  private static final int DIGITS_OF_A_DOUBLE = 15;

  private UnlikeKeys() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Exprs.contains(rel.expressions(), test -> equatesUnlike(test, context))
        ? "it equates columns whose types the database converts as its plan has it"
        : null;
  }

  private static boolean equatesUnlike(Expr test, Context context) {
    List<Expr> sides = test.operands();
    for (int i = 0; test instanceof Subquery in && i < sides.size(); i++) {
      if (areUnlike(sides.get(i), in.plan().output().get(i), context)) {
        return true;
      }
    }
    return Exprs.equates(test) && areUnlike(sides.get(0), sides.get(1), context);
  }

  private static boolean areUnlike(Expr one, Expr other, Context context) {
    SqlType left = context.types().of(one);
    SqlType right = context.types().of(other);
    // A time is looked up for a computed value too.
    boolean looksUp =
        left.family() == Family.TIME || right.family() == Family.TIME
            ? !one.free().isEmpty() && !other.free().isEmpty()
            : one instanceof Column && other instanceof Column;
    return looksUp && (clash(left, right, context) || clash(right, left, context));
  }

  /** MySQL's collations are mended by {@link InexactLookups}, and only it rounds times. */
  private static boolean clash(SqlType one, SqlType other, Context context) {
    return isConvertedInTwoWays(one, other)
        || (context.has(InexactLookups.QUIRK)
            ? isCoarserTime(one, other)
            : overridesCollation(one, other));
  }

  private static boolean isCoarserTime(SqlType one, SqlType other) {
    return Types.isTemporal(one)
        && Types.isTemporal(other)
        && one.precision() >= 0
        && one.precision() < other.precision();
  }

  private static boolean isConvertedInTwoWays(SqlType one, SqlType other) {
    if (one.is(Mark.ENUMERATED) || Types.isTemporal(one)) {
      return Types.isNumber(other)
          || isBit(other)
          || (one.is(Mark.ENUMERATED) && Types.isTemporal(other))
          || (one.family() == Family.TIME && Types.isText(other));
    } else if (one.name().startsWith("year")) {
      return Types.isText(other);
    } else if (isBit(one)) {
      return !Types.isNumber(other) && !isBit(other);
    }
    // They are compared as doubles, and looked up with all their digits.
    return isLongerThanDouble(one)
        && (other.family() == Family.FLOAT
            || mayBeLongString(other)
            || (one.scale() > 0 && Types.isText(other)));
  }

  private static boolean isLongerThanDouble(SqlType type) {
    return !Types.isComputed(type)
        && (type.family() == Family.INTEGER
            ? Types.width(type) > Integer.SIZE
            : type.family() == Family.DECIMAL && type.precision() > DIGITS_OF_A_DOUBLE);
  }

  private static boolean overridesCollation(SqlType one, SqlType other) {
    return Types.isText(other)
        && (one.family() == Family.BINARY
            || (one.collation().endsWith("_bin") && !other.collation().endsWith("_bin")));
  }

  private static boolean mayBeLongString(SqlType type) {
    return type.name().matches(".*(char|binary|text|blob)")
        && (type.precision() < 0 || type.precision() > DIGITS_OF_A_DOUBLE);
  }

  private static boolean isBit(SqlType type) {
    return type.name().startsWith("bit");
  }
}
