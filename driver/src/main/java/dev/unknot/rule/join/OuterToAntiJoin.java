package dev.unknot.rule.join;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Rel;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A left join that keeps only the rows without a match can stop at the first match.
 *
 * <pre>
 * A left join B on p where B.key IS NULL  =&gt;  A where NOT EXISTS (B where p)
 * </pre>
 */
public final class OuterToAntiJoin extends NodeRule {
  public OuterToAntiJoin() {
    super(
        "outer-to-anti-join", "unmatched rows", Stance.BOLD, Trigger.of("left null", "right null"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Tables tables = Tables.at(place);
    Tables tested = tables == null ? null : tested(tables, place);
    if (tested == null) {
      return List.of();
    }
    Proofs.requireMovable(node, place);
    return List.of(new Equivalent("not-exists", tested.build(place.needed())));
  }

  /** Null if the block has no such join. */
  public static @Nullable Tables tested(Tables tables, Place place) {
    Context context = place.context();
    for (Tables.Outer outer : tables.outer()) {
      Columns present = context.nulls().neverNull(outer.matches());
      for (Expr test : tables.conjuncts()) {
        if (Exprs.is(test, Kind.IS_NULL)
            && test.operands().get(0) instanceof Column column
            && present.contains(column)
            && column.type().family() != Family.UNKNOWN) {
          Tables rest = tables.without(outer.rel()).without(test);
          if (!rest.tested().plus(rest.behind(place.needed())).intersects(outer.rel().columns())) {
            return rest.and(List.of(Exprs.not(Existence.of(outer.matches(), context))));
          }
        }
      }
    }
    return null;
  }
}
