package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * To look one column up in another, MySQL and MariaDB convert it to the other's type. To compare
 * them, they convert both to a third. For some pairs of types the answers differ, so a statement
 * that equates such columns has one answer for each plan.
 *
 * <p>Evidence: {@code long-number-as-a-text}, and the cases after it.
 */
final class UnlikeKeys extends Quirk {
  static final Quirk QUIRK =
      new UnlikeKeys(
          UnlikeKeys::isConvertedInTwoWays,
          Versions.all(Product.MYSQL),
          Versions.all(Product.MARIADB));

  /** MySQL's are mended by {@link InexactLookups}. */
  static final Quirk OF_TEXTS =
      new UnlikeKeys(UnlikeKeys::overridesCollation, Versions.all(Product.MARIADB));

  private static final int DIGITS_OF_A_DOUBLE = 15;
  private static final Set<Family> TIMES =
      Set.of(Family.DATE, Family.TIME, Family.TIMESTAMP, Family.TIMESTAMP_TZ);

  private final BiPredicate<SqlType, SqlType> clash;

  private UnlikeKeys(BiPredicate<SqlType, SqlType> clash, Versions... affected) {
    super(affected);
    this.clash = clash;
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Lists.any(rel.expressions(), value -> Exprs.contains(value, this::equatesUnlike))
        ? "it equates columns whose types the database converts as its plan has it"
        : null;
  }

  private boolean equatesUnlike(Expr test) {
    List<Expr> sides = test.operands();
    for (int i = 0; test instanceof Subquery in && i < sides.size(); i++) {
      if (areUnlike(sides.get(i), in.plan().output().get(i))) {
        return true;
      }
    }
    return Exprs.equates(test) && areUnlike(sides.get(0), sides.get(1));
  }

  private boolean areUnlike(Expr one, Expr other) {
    return one instanceof Column left
        && other instanceof Column right
        && (clash.test(left.type(), right.type()) || clash.test(right.type(), left.type()));
  }

  private static boolean isConvertedInTwoWays(SqlType one, SqlType other) {
    if (one.is(Mark.ENUMERATED) || TIMES.contains(one.family())) {
      return Types.isNumber(other) || isBit(other);
    } else if (isBit(one)) {
      return !Types.isNumber(other) && !isBit(other);
    }
    // They are compared as doubles, and looked up with all their digits.
    return isLongerThanDouble(one) && (other.family() == Family.FLOAT || mayBeLongString(other));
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
