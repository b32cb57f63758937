package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Given {@code price = 1.10}, MySQL puts that constant in the place of the column in the other
 * conditions, even in those that read it as a text and so see its zeros. MariaDB does so for a
 * YEAR, and then fails to compare the constant with another YEAR.
 *
 * <p>Evidence: {@code length-of-a-fixed-decimal}, {@code fixed-year-against-another}.
 */
final class SubstitutedConstants extends Quirk {
  static final Quirk QUIRK = new SubstitutedConstants();

  private static final Versions OF_YEARS = Versions.all(Product.MARIADB);

  private SubstitutedConstants() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    if (OF_YEARS.include(context.dialect())) {
      return (rel instanceof Filter || rel instanceof Join) && comparesFixedYear(rel)
          ? "the database would misread a constant in the place of an equal YEAR"
          : null;
    } else if (!(rel instanceof Filter)) {
      return null;
    }
    List<Expr> terms = Region.of(rel).conjuncts();
    for (Expr term : Lists.filter(terms, each -> Exprs.equates(each) && each.free().size() == 1)) {
      for (Expr side : term.operands()) {
        if (side instanceof Column column
            && column.type().family() == Family.DECIMAL
            && Exprs.contains(terms, part -> readsAsText(part, column, context.types()))) {
          return "the database would read a constant as a text in the place of an equal decimal";
        }
      }
    }
    return null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean comparesFixedYear(Rel block) {
    boolean fixed = false;
    boolean compared = false;
    for (Rel rel : MergedBlocks.from(block)) {
      List<Expr> terms =
          rel instanceof Filter || rel instanceof Join ? rel.expressions() : List.of();
      for (Expr term : Exprs.conjuncts(terms)) {
        if (Lists.any(term.free(), column -> column.type().name().startsWith("year"))) {
          boolean constant = term.free().size() == 1 && !term.hasSubquery();
          fixed |= constant && (Exprs.equates(term) || Exprs.is(term, Op.Kind.IN_LIST));
          compared |= !constant && (!Exprs.equates(term) || term.free().intersects(block.free()));
        }
      }
    }
    return fixed && compared;
  }

  private static boolean readsAsText(Expr part, Column column, Types types) {
    return part instanceof Call call
        && call.operands().contains(column)
        && (Types.isText(types.of(call)) || call.op().name().matches("LIKE|.*LENGTH"));
  }
}
