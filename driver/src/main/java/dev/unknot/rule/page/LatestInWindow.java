package dev.unknot.rule.page;

import dev.unknot.plan.Call;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Window;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Tables;
import dev.unknot.sql.Frame;
import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Windows of which only the first row of each partition matters. */
final class LatestInWindow {
  private LatestInWindow() {}

  /** {@code x = MAX(x) OVER (PARTITION BY g)}; null if no condition says that. */
  static @Nullable Latest ofExtreme(Window window, List<Expr> conjuncts, Context context) {
    Call over = (Call) window.expressions().get(0);
    if (window.expressions().size() != 1
        || !(over.operand(0) instanceof Call extreme && extreme.op().isExtreme())
        || !Window.sortKeys(over).isEmpty()
        || !over.op().frame().equals(Frame.DEFAULT)) {
      return null;
    }
    Expr value = extreme.operand(0);
    return context.nulls().neverNull(window.input()).contains(value)
            && Proofs.sortsLikeExtremes(context.types().of(value))
            && Lists.any(
                conjuncts, test -> value.equals(Proofs.equatedWith(window.defined().get(0), test)))
        ? firstRows(
            window,
            List.of(value),
            List.of(extreme.op().name().equals("MAX") ? " DESC" : ""),
            true,
            context)
        : null;
  }

  /** {@code SELECT DISTINCT g, FIRST_VALUE(x) OVER (PARTITION BY g ORDER BY k)}, or LAST_VALUE. */
  static @Nullable Latest ofEdgeValues(Window window, Place place) {
    Context context = place.context();
    Call over = (Call) window.expressions().get(0);
    String function = Exprs.function(over).op().name();
    boolean last = function.equals("LAST_VALUE");
    Frame frame = over.op().frame();
    List<Expr> keys = Window.sortKeys(over);
    Columns shown = place.needed().within(window.input().columns());
    if (!(last || function.equals("FIRST_VALUE"))
        || !(frame.isWhole() || (!last && frame.equals(Frame.DEFAULT)))
        || !Lists.all(window.expressions(), other -> takesSameRow(other, over, function))
        || !place.ignoresDuplicates()
        || !Lists.all(
            shown,
            column ->
                Window.partition(over).contains(column)
                    && context.types().isIdentity(column.type()))
        || (last && !Lists.all(keys, context.nulls().neverNull(window.input())::contains))) {
      return null;
    }
    List<String> directions = over.op().directions();
    return firstRows(
        window,
        keys,
        last ? Lists.map(directions, way -> way.contains("DESC") ? "" : " DESC") : directions,
        false,
        context);
  }

  /** The plain spelling has no IGNORE NULLS. */
  private static boolean takesSameRow(Expr call, Call over, String function) {
    return call instanceof Call other
        && other.op().equals(over.op())
        && Exprs.function(other).op().equals(Op.function(function, 1, null))
        && other
            .operands()
            .subList(1, other.operands().size())
            .equals(over.operands().subList(1, over.operands().size()));
  }

  private static @Nullable Latest firstRows(
      Window window, List<Expr> order, List<String> directions, boolean ties, Context context) {
    return Latest.picking(
        Tables.of(List.of(), List.of()),
        window.input(),
        window.sharedPartition(),
        order,
        directions,
        ties,
        context);
  }
}
