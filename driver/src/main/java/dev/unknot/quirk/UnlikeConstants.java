package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Node.ConstantKind;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB compare a BIT with a text, or a TIME or a YEAR with a constant that is none, in
 * one way in a table and in another in a derived one. So it is with any test of a YEAR(2), and with
 * a number that is too long for a DECIMAL. A constant such as 0x61 is a number beside a number, but
 * a text once it has been a column, or the operand of a subquery.
 *
 * <p>Evidence: {@code grouped-bits-against-a-text}, {@code time-against-a-fraction}, {@code
 * year-of-two-digits}, {@code number-longer-than-any-decimal}, {@code hexadecimal-as-a-subquery}.
 */
final class UnlikeConstants extends Quirk {
  static final Quirk QUIRK = new UnlikeConstants();

  private static final Pattern TIME =
      Pattern.compile("(?i)NULL|(TIME ?)?'-?\\d{1,3}:\\d\\d(:\\d\\d(\\.\\d+)?)?'");

  private static final Pattern OVERLONG = Pattern.compile("-?(\\d{66,}|(?=.*\\.)[\\d.]{67,})");

  private static final Pattern BYTES = Pattern.compile("(?i)(0[xb]|[xb]').*");

  private UnlikeConstants() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    if (Exprs.contains(rel.expressions(), UnlikeConstants::isCutWhenStored)) {
      return "it has a YEAR(2), or a number that no DECIMAL can hold";
    } else if (Lists.any(rel.expressions(), UnlikeConstants::isBytes)
        || Exprs.contains(rel.expressions(), test -> passesBytes(test, context.types()))) {
      return "it has a hexadecimal constant that may be read as a number or as a text";
    }
    return Exprs.contains(rel.expressions(), test -> isUnlike(test, context.types()))
        ? "it compares a BIT, a TIME or a YEAR with a constant of another type"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean isCutWhenStored(Expr value) {
    return value instanceof Literal literal
        ? OVERLONG.matcher(literal.text()).matches()
        : value instanceof Column column && column.type().name().equals("year(2)");
  }

  private static boolean isBytes(Expr value) {
    return value instanceof Literal literal && BYTES.matcher(literal.text()).matches();
  }

  /** Whether such a constant is sought or picked, with no binary column to settle its type. */
  private static boolean passesBytes(Expr value, Types types) {
    List<Expr> values =
        value instanceof Subquery in
            ? Lists.concat(in.operands(), in.plan().output())
            : Exprs.picked(value, Set.of("IF", "IFNULL", "COALESCE"));
    return Lists.any(values, UnlikeConstants::isBytes)
        && !Lists.any(values, other -> types.of(other).name().matches(".*(binary|blob)"));
  }

  private static boolean isUnlike(Expr test, Types types) {
    if (!Types.isComparison(test)) {
      return false;
    }
    List<Expr> sides = test.operands();
    // In a list, only the first is compared with the others.
    return Lists.any(
        Lists.map(sides.subList(0, Math.min(2, sides.size())), types::of),
        type ->
            isTouchy(type)
                && Lists.any(
                    sides, side -> side instanceof Literal literal && !fits(literal, type)));
  }

  private static boolean isTouchy(SqlType type) {
    return type.family() == Family.TIME || type.name().startsWith("bit") || isYear(type);
  }

  private static boolean fits(Literal constant, SqlType type) {
    return type.family() == Family.TIME
        ? TIME.matcher(constant.text()).matches()
        : isYear(type)
            ? constant.text().matches("(?i)NULL|'?\\d+'?")
            : constant.kind() != ConstantKind.STRING;
  }

  private static boolean isYear(SqlType type) {
    return type.name().startsWith("year");
  }
}
