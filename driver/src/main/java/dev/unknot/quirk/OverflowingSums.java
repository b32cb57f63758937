package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * SQLite's SUM fails as soon as a group passes 64 bits, whether or not anything reads that group,
 * and no declared type keeps the values small. So a sum that a rule has made adds the high and the
 * low bits of large integers apart. One that overflows becomes infinite, which still compares as it
 * should, and raises the error where it is computed with or returned.
 *
 * <p>Evidence: {@code sum-overflows-on-skipped-rows}, {@code sum-overflows-where-it-is-needed}.
 */
final class OverflowingSums extends Quirk {
  static final Quirk QUIRK = new OverflowingSums();

  private static final long LOW_RANGE = 1L << Integer.SIZE;
  private static final Literal INFINITY = new Literal("9e999", ConstantKind.DECIMAL);
  private static final Literal MINUS_INFINITY = new Literal("-9e999", ConstantKind.DECIMAL);

  private OverflowingSums() {
    super(Product.SQLITE);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    boolean skipsSubqueries =
        Lists.any(original.trees(), tree -> Rels.contains(tree, OverflowingSums::maySkipSubquery));
    Splitter splitter = new Splitter(context, skipsSubqueries);
    Plan plan = transform(finished, splitter::mend);
    return new Plan(splitter.returned(plan.root()), plan.bodies());
  }

  private static boolean maySkipSubquery(Rel rel) {
    return Exprs.contains(
        rel.expressions(),
        part ->
            part instanceof Call call
                && call.kind() != Op.Kind.ARITHMETIC
                && !Types.isComparison(call)
                && Lists.any(
                    call.operands()
                        .subList(Math.min(1, call.operands().size()), call.operands().size()),
                    Expr::hasSubquery));
  }

  /** Meets each node after its inputs. */
  private static final class Splitter {
    private final Context context;

    /** Without keys, a sum has the rows that it had, and is new only if the original skips it. */
    private final boolean splitsUngrouped;

    /** The columns that are infinite where a sum has overflowed. */
    private final Set<Expr> unchecked = new HashSet<>();

    Splitter(Context context, boolean splitsUngrouped) {
      this.context = context;
      this.splitsUngrouped = splitsUngrouped;
    }

    Rel mend(Rel rel) {
      if (rel instanceof SetOp || rel instanceof CteScan) {
        List<List<Column>> sources =
            rel instanceof CteScan scan
                ? List.of(scan.sources())
                : Lists.map(rel.inputs(), Rel::output);
        sources.forEach(source -> Item.zip(rel.output(), source).forEach(this::notePassing));
      } else if (rel instanceof Project || rel instanceof Aggregate || rel instanceof Window) {
        Item.zip(rel.defined(), rel.expressions()).forEach(this::notePassing);
        Rel reader = rel.mapExpressions(value -> passes(value) ? value : checked(value));
        return rel instanceof Project
                || (rel instanceof Aggregate aggregate
                    && aggregate.isUngrouped()
                    && !splitsUngrouped)
            ? reader
            : split(reader);
      }
      return rel;
    }

    /** The outermost query, with the error raised for its own columns. */
    Rel returned(Rel root) {
      if (!Lists.any(root.output(), unchecked::contains)) {
        return root;
      } else if (root instanceof Project) {
        return root.mapExpressions(value -> passes(value) ? checked(value) : value);
      } else if (root instanceof SetOp) {
        return root.mapInputs(this::returned);
      }
      return new Project(
          root, Lists.map(root.output(), column -> context.item(column.name(), checked(column))));
    }

    private void notePassing(Item item) {
      if (passes(item.value())) {
        unchecked.add(item.column());
      }
    }

    /** Whether the value is such a column, or a sum of them. */
    private boolean passes(Expr value) {
      return unchecked.contains(value)
          || (isSum(value) && unchecked.contains(Exprs.function(value).operand(0)));
    }

    private Expr checked(Expr value) {
      return Exprs.replace(
          value,
          part ->
              unchecked.contains(part)
                  ? context.raising(
                      Exprs.when(new Call(Op.IN_LIST, part, INFINITY, MINUS_INFINITY), Literal.ONE),
                      part)
                  : null);
    }

    private Rel split(Rel rel) {
      List<Item> items = new ArrayList<>();
      Map<Column, Expr> totals = new HashMap<>();
      for (Item item : Item.zip(rel.defined(), rel.expressions())) {
        if (!context.isMadeByRules(item.column())
            || !isSum(item.value())
            || !mayOverflow(Exprs.function(item.value()).operand(0))) {
          items.add(item);
          continue;
        } else if (Exprs.function(item.value()).op().isDistinct()) {
          throw new Declined(
              "a SUM of distinct values could overflow on rows that the original skips");
        }
        Item low = context.item("low", summing(item.value(), false));
        Item high = context.item("high", summing(item.value(), true));
        items.addAll(List.of(low, high));
        totals.put(item.column(), total(low.column(), high.column()));
        unchecked.add(item.column());
      }
      if (totals.isEmpty()) {
        return rel;
      }
      Rel parts = rel.with(rel.inputs(), Item.values(items), Item.columns(items));
      return new Project(
          new Fence(parts, Fence.Reason.ERRORS),
          Lists.map(rel.output(), column -> new Item(column, totals.getOrDefault(column, column))));
    }

    private static boolean isSum(Expr value) {
      return (Exprs.is(value, Op.Kind.FUNCTION)
              || Exprs.is(value, Op.Kind.FILTER)
              || Exprs.is(value, Op.Kind.OVER))
          && Exprs.function(value).op().name().equals("SUM");
    }

    private boolean mayOverflow(Expr term) {
      SqlType type = context.types().of(term);
      if (Exprs.is(term, Op.Kind.ARITHMETIC) && !((Call) term).op().name().equals("%")) {
        return !Lists.any(term.operands(), this::isReal);
      }
      return !isReal(term) && !type.is(Mark.COUNT) && !context.types().isNarrowInteger(term);
    }

    private boolean isReal(Expr value) {
      return value instanceof Literal literal
          ? literal.kind() == ConstantKind.DECIMAL
          : value instanceof Column && context.types().of(value).family() == Family.FLOAT;
    }

    /** The same call, with its filter and its window, of one half of each term. */
    private Expr summing(Expr call, boolean high) {
      if (!Exprs.is(call, Op.Kind.FUNCTION)) {
        List<Expr> operands = new ArrayList<>(call.operands());
        operands.set(0, summing(operands.get(0), high));
        return new Call(((Call) call).op(), operands);
      }
      Expr term = call.operands().get(0);
      Expr small = new Call(Op.BETWEEN, term, Literal.of(-LOW_RANGE), Literal.of(LOW_RANGE));
      Expr large = Exprs.and(List.of(Exprs.not(small), isOfClass(term, "integer")));
      return context.call(
          "SUM",
          high
              ? Exprs.when(large, Exprs.arithmetic(term, "/", Literal.of(LOW_RANGE)))
              : Exprs.when(large, Exprs.arithmetic(term, "%", Literal.of(LOW_RANGE)), term));
    }

    /** In two steps, since the high bits alone may overflow where the total does not. */
    private Expr total(Column low, Column high) {
      Expr half = Exprs.arithmetic(high, "*", Literal.of(LOW_RANGE / 2));
      Expr total = Exprs.arithmetic(Exprs.arithmetic(half, "+", low), "+", half);
      Expr overflows = Exprs.and(List.of(isOfClass(low, "integer"), isOfClass(total, "real")));
      return Exprs.when(
          Exprs.isNull(high), low, overflows, Exprs.arithmetic(high, "*", INFINITY), total);
    }

    private Expr isOfClass(Expr value, String name) {
      return Exprs.equal(
          context.call("TYPEOF", value), new Literal("'" + name + "'", ConstantKind.STRING));
    }
  }
}
