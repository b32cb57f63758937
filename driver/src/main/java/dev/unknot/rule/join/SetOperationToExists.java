package dev.unknot.rule.join;

import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * EXCEPT and INTERSECT read both sides whole, where a few rows could search the other's index.
 *
 * <pre>
 * A EXCEPT B     =&gt;  DISTINCT A where NOT EXISTS (B where its values are A's)
 * A INTERSECT B  =&gt;  the same with EXISTS, from either side
 * </pre>
 */
public final class SetOperationToExists extends NodeRule {
  public SetOperationToExists() {
    super("set-operation-to-exists", "set operation", Stance.CAUTIOUS, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof SetOp setOp)
        || setOp.isUnion()
        || setOp.operator().endsWith("ALL")
        || !node.free().isEmpty()
        || !Lists.all(node.inputs(), branch -> isUnconverted(branch, setOp, place.context()))) {
      return List.of();
    }
    List<Equivalent> offers = new ArrayList<>();
    boolean except = setOp.operator().equals("EXCEPT");
    for (int first = 0; first < (except ? 1 : 2); first++) {
      Rel rows = node.inputs().get(first);
      List<Expr> tests = new ArrayList<>();
      for (Rel other : Lists.filter(node.inputs(), branch -> branch != rows)) {
        Expr found = found(rows, other, place.context());
        tests.addAll(found == null ? List.of() : List.of(except ? Exprs.not(found) : found));
      }
      if (tests.size() == node.inputs().size() - 1) {
        Proofs.requireMovable(node, place);
        Rel distinct =
            new Aggregate(
                Filter.of(rows, tests), Item.zip(node.output(), rows.output()), List.of());
        offers.add(new Equivalent(first == 0 ? "exists" : "from-second", distinct));
      }
    }
    return offers;
  }

  private static boolean isUnconverted(Rel branch, SetOp setOp, Context context) {
    // Under affinity no branch is converted, and the merged type tells nothing.
    Rel model = context.has(Meaning.AFFINITY) ? setOp.input() : setOp;
    return Lists.all(
        Item.zip(branch.output(), model.output()),
        pair ->
            Proofs.survivesUnion(pair.column())
                && context
                    .types()
                    .interchangeable(pair.column().type(), context.types().of(pair.value())));
  }

  /** Null if no index would serve. A set operation takes two NULLs for the same value. */
  private static @Nullable Expr found(Rel rows, Rel other, Context context) {
    Columns present = context.nulls().neverNull(rows).plus(context.nulls().neverNull(other));
    Tables inside = Tables.of(other);
    List<Expr> tests = new ArrayList<>();
    boolean searches = false;
    for (Item pair : Item.zip(other.output(), rows.output())) {
      boolean plain = present.contains(pair.column()) || present.contains(pair.value());
      searches |= plain && Proofs.isIndexed(inside.resolve(pair.column()), inside.inner());
      tests.add(new Call(plain ? Op.EQUALS : Op.SAME, pair.column(), pair.value()));
    }
    return searches ? Existence.of(Filter.of(other, tests), context) : null;
  }
}
