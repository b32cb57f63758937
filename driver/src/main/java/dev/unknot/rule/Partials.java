package dev.unknot.rule;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Aggregates computed in two steps: for small groups first, and then over their results. */
public final class Partials {
  private final Context context;
  private final Map<Expr, Item> firstStep = new LinkedHashMap<>();
  private final List<Item> secondStep = new ArrayList<>();
  private final List<Item> results = new ArrayList<>();

  public Partials(Context context) {
    this.context = context;
  }

  /** Whether the results of an aggregate over parts give its result over the whole. */
  public static boolean addsUp(Expr aggregate, Context context) {
    Call function = Exprs.function(aggregate);
    String name = function.op().name();
    SqlType type = context.types().of(function);
    return !function.op().isDistinct()
        && (name.equals("COUNT")
            || (function.op().isExtreme()
                && type.family() != Family.UNKNOWN
                && !widensWhenStored(function, context))
            || (name.equals("SUM") && Types.isExactNumber(type)));
  }

  private static boolean widensWhenStored(Call extreme, Context context) {
    return context.has(Meaning.RETYPES_STORED_TEXTS)
        && context.types().of(extreme).family() == Family.INTEGER
        && !(extreme.operand(0) instanceof Column);
  }

  /** COUNT(*) for the count of a column that is never NULL, which then need not be read. */
  public static Expr leanest(Expr aggregate, Rel rows, Context context) {
    return aggregate instanceof Call count
            && count.op().name().equals("COUNT")
            && count.operands().size() == 1
            && count.operand(0) instanceof Column column
            && column.type().family() != Family.UNKNOWN
            && context.nulls().neverNull(rows).contains(column)
            && (!count.op().isDistinct() || context.keys().isUnique(rows, column.free()))
        ? context.call("COUNT")
        : aggregate;
  }

  /** The first step's column for an aggregate. */
  public Column partial(Expr aggregate) {
    return firstStep.computeIfAbsent(aggregate, context::item).column();
  }

  /**
   * Gives a result as the total of a value of the first step.
   *
   * @param filter conditions on the first step's groups
   */
  public void addUp(Item call, Expr partial, List<Expr> filter) {
    String name = Exprs.function(call.value()).op().name();
    boolean counts = name.equals("COUNT");
    Item total =
        context.item(context.filtered(context.call(counts ? "SUM" : name, partial), filter));
    secondStep.add(total);
    Expr result = counts ? context.call("COALESCE", total.column(), Literal.ZERO) : total.column();
    boolean widened =
        call.column().type().family() != total.column().type().family()
            && !context.has(Meaning.AFFINITY);
    results.add(
        new Item(
            call.column(),
            widened ? new Call(Op.cast(context.dialect().bigIntegerType()), result) : result));
  }

  /** Gives a result by an aggregate of the second step alone. */
  public void addSecond(Column result, Expr aggregate) {
    secondStep.add(new Item(result, aggregate));
    results.add(new Item(result, result));
  }

  public List<Item> firstStep() {
    return List.copyOf(firstStep.values());
  }

  /** The second step, with its keys and then the results. */
  public Rel secondStep(Rel input, List<Item> keys) {
    return new Project(
        new Aggregate(input, keys, secondStep),
        Lists.concat(Item.passing(Item.columns(keys)), results));
  }
}
