package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Product;
import dev.unknot.plan.BoundValues;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Sources;
import dev.unknot.sql.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL drops the arms of a CASE or COALESCE that constants rule out, and then reports the
 * length of those that are left. That does not show through a derived table that it cannot merge,
 * nor in a description. So such a value must stay in the outermost list, with the arms it had.
 *
 * <p>Evidence: {@code length-of-a-folded-case}, and the cases after it.
 */
final class FoldedLengths extends Quirk {
  static final Quirk QUIRK = new FoldedLengths();

  private static final Set<String> PICKING = Set.of("COALESCE");

  private FoldedLengths() {
    super(Product.POSTGRES);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    Folding before = new Folding(original, context);
    Folding after = new Folding(rewrite, context);
    for (int i = 0; i < original.root().output().size(); i++) {
      Column was = original.root().output().get(i);
      Column now = rewrite.root().output().get(i);
      boolean stays = hasPlainArms(original.root(), i) && hasPlainArms(rewrite.root(), i);
      if (!stays
          && (before.changesLength(was) || (before.picks(was) && after.changesLength(now)))) {
        return "the length of a column depends on where the database drops an arm of its CASE";
      }
    }
    return null;
  }

  private static boolean hasPlainArms(Rel root, int position) {
    List<Expr> arms =
        root instanceof Project
            ? Exprs.picked(root.expressions().get(position), PICKING)
            : List.of();
    return !arms.isEmpty() && !Lists.any(arms, Expr::hasSubquery);
  }

  /** What the database may work out while it plans one text. */
  private static final class Folding {
    private final Sources sources;
    private final Context context;
    private final Set<Column> constants = new HashSet<>();

    Folding(Plan plan, Context context) {
      this.sources = context.sources(plan);
      this.context = context;
      plan.trees().forEach(this::findConstants);
    }

    private void findConstants(Rel rel) {
      rel.children().forEach(this::findConstants);
      if (rel instanceof Project || rel instanceof CteScan) {
        for (Item item : Rels.definitions(rel)) {
          if (isConstant(item.value())) {
            constants.add(item.column());
          }
        }
      } else if (rel instanceof Join join && !join.isInner()) {
        (join.kind() == Join.Kind.FULL ? join : join.right()).output().forEach(constants::remove);
      }
    }

    boolean picks(Expr value) {
      return !Exprs.picked(sources.behind(value), PICKING).isEmpty();
    }

    boolean changesLength(Expr listed) {
      Set<Expr> values = sources.reach(listed, value -> Exprs.pickedOrReturned(value, PICKING));
      return Lists.any(values, this::hasLength) && Lists.any(values, this::dropsArm);
    }

    private boolean hasLength(Expr value) {
      if (value instanceof Literal
          || value instanceof Marker
          || !Exprs.pickedOrReturned(value, PICKING).isEmpty()) {
        return false;
      }
      SqlType type = context.types().of(value);
      return switch (type.family()) {
        case TEXT, CHAR, DECIMAL -> type.precision() >= 0;
        case TIME, TIMESTAMP, TIMESTAMP_TZ, UNKNOWN -> true;
        default -> false;
      };
    }

    private boolean dropsArm(Expr value) {
      List<Expr> arms = Exprs.picked(value, PICKING);
      List<Expr> operands = value.operands();
      if (Exprs.is(value, Op.Kind.CASE)) {
        return Lists.any(operands, operand -> !arms.contains(operand) && mayBeDecided(operand));
      } else if (Exprs.is(value, Op.Kind.SIMPLE_CASE)) {
        return isConstant(operands.get(0))
            || Lists.any(operands, operand -> !arms.contains(operand) && isNull(operand));
      }
      return !arms.isEmpty() && (isConstant(operands.get(0)) || Lists.any(operands, this::isNull));
    }

    private boolean mayBeDecided(Expr condition) {
      boolean connects =
          Exprs.is(condition, Op.Kind.AND)
              || Exprs.is(condition, Op.Kind.OR)
              || Exprs.is(condition, Op.Kind.NOT)
              || Exprs.is(condition, Op.Kind.IS_TRUTH);
      return isConstant(condition)
          || (connects
              ? Lists.any(condition.operands(), this::mayBeDecided)
              : Exprs.contains(condition, this::isNull));
    }

    private boolean isConstant(Expr value) {
      return !value.hasSubquery() && Lists.all(value.free(), constants::contains);
    }

    private boolean isNull(Expr value) {
      Expr constant = constants.contains(value) ? sources.behind(value) : value;
      return constant instanceof Marker marker
          ? context.assumptions().kind(marker) == BoundValues.Kind.NULL
          : constant.equals(Literal.NULL);
    }
  }
}
