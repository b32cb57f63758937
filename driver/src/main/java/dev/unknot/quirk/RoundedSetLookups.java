package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import java.util.List;

/**
 * MariaDB finds 0.5 in a set that holds 1, where it looks the value up in an index of whole
 * numbers. So in a set that a rule has made, a member with fewer digits is hidden from its index.
 *
 * <p>Evidence: {@code fraction-in-an-indexed-set}.
 */
final class RoundedSetLookups extends Quirk {
  static final Quirk QUIRK = new RoundedSetLookups();

  private RoundedSetLookups() {
    super(Product.MARIADB);
  }

  @Override
  Plan mendRewrite(Plan original, Plan rewrite, Context context) {
    return transformSubqueries(rewrite, in -> exact(in, context));
  }

  private static Expr exact(Subquery in, Context context) {
    List<Column> members = in.plan().output();
    List<Item> items = Item.passing(members);
    for (int i = 0; i < in.operands().size(); i++) {
      Column member = members.get(i);
      if (context.isMadeByRules(member)
          && rounds(member.type(), context.types().of(in.operands().get(i)))) {
        items.set(i, context.item(Exprs.arithmetic(member, "+", Literal.ZERO)));
      }
    }
    return Item.columns(items).equals(members) ? in : in.with(new Project(in.plan(), items));
  }

  private static boolean rounds(SqlType member, SqlType value) {
    return Types.isExactNumber(member)
        && Types.isNumber(value)
        && value.family() != Family.INTEGER
        && (value.scale() < 0 || value.scale() > member.scale());
  }
}
