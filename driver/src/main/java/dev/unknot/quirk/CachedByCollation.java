package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB keeps a subquery's result for each outer value, and takes texts that its collation finds
 * equal for one value. So no rule may make a subquery that tells such texts apart, as by their
 * length.
 *
 * <p>Evidence: {@code join-on-the-length-of-a-text}.
 */
final class CachedByCollation extends Quirk {
  static final Quirk QUIRK = new CachedByCollation();

  private CachedByCollation() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return !toldApart(original, context).containsAll(toldApart(rewrite, context))
        ? "a subquery's result would be reused for a text that is only equal"
        : null;
  }

  /** The names of the outer texts of which some subquery sees more than their collation does. */
  private static Set<String> toldApart(Plan plan, Context context) {
    Types types = context.types();
    Set<String> names = new HashSet<>();
    for (Rel tree : plan.trees()) {
      Rels.forEach(
          tree,
          rel -> {
            for (Subquery nested : Exprs.subqueries(rel.expressions())) {
              for (Column outer : nested.plan().free()) {
                if (Types.isText(outer.type())
                    && !types.isIdentity(outer.type())
                    && !types.seesOnlyEquality(nested.plan(), outer)) {
                  names.add(outer.name());
                }
              }
            }
          });
    }
    return names;
  }
}
