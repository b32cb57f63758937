package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.plan.bind.Bound;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Of two numbers that a join equates, MySQL and MariaDB let either stand for the other, even where
 * the zeros of a ZEROFILL one are read.
 *
 * <p>Evidence: {@code zeros-of-a-key-that-is-joined-to-a-plain-one}.
 */
final class JoinedZerofills extends Quirk {
  static final Quirk QUIRK = new JoinedZerofills();

  private JoinedZerofills() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Bound statement) {
    return has(statement.plan(), JoinedZerofills::mayReadZeros)
            && has(statement.plan(), JoinedZerofills::joinsZeros)
        ? "a ZEROFILL number could lose its zeros to a number that it is joined to"
        : null;
  }

  private static boolean has(Plan plan, Predicate<Expr> test) {
    return contains(plan, rel -> Exprs.contains(rel.expressions(), test));
  }

  private static boolean mayReadZeros(Expr value) {
    return !Types.isComparison(value)
        && !(value instanceof Subquery)
        && Lists.any(value.operands(), JoinedZerofills::hasZeros);
  }

  private static boolean joinsZeros(Expr test) {
    List<Expr> sides =
        test instanceof Subquery in
            ? Lists.concat(in.operands(), in.plan().output())
            : test.operands();
    return (Exprs.equates(test) || (test instanceof Subquery && !test.operands().isEmpty()))
        && Lists.any(sides, JoinedZerofills::hasZeros)
        && Lists.filter(sides, Column.class::isInstance).size() > 1;
  }

  private static boolean hasZeros(Expr value) {
    return value instanceof Column column && column.type().name().contains("zerofill");
  }
}
