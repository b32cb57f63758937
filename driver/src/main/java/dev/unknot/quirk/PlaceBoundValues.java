package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * On MySQL and MariaDB, an ENUM, a BIT, a YEAR or a ZEROFILL number is one thing as a column, and
 * another as the value of a subquery or within an expression. So a rewrite may hand a {@linkplain
 * Types#isPlaceBound value of such a type} to nothing that the original does not, nor take it out
 * of its subquery.
 *
 * <p>Evidence: {@code bit-has-other-bytes}, {@code zerofill-gains-zeros}.
 */
final class PlaceBoundValues extends Quirk {
  static final Quirk QUIRK = new PlaceBoundValues();

  private static final Set<String> PICKING = Set.of("COALESCE", "IFNULL", "NULLIF");

  /** Rules make these, so one in the original is no precedent for another. */
  private static final Set<Object> BROUGHT_IN =
      Set.of("COALESCE", "MIN", "MAX", Op.Kind.CASE, SetOp.class);

  /**
   * A place where values of a type are read: an operation, a kind of node or a kind of subquery.
   */
  private record Reading(Object reader, SqlType type) {}

  private PlaceBoundValues() {
    super(Product.MYSQL, Product.MARIADB);
  }

  /**
   * MAX or COALESCE of a BIT gives digits or bits as the plan has it. Of an ENUM, it gives a name,
   * whose type changes only in a group.
   */
  @Override
  @Nullable String hazard(Rel rel, Context context) {
    boolean grouped = rel instanceof Aggregate aggregate && !aggregate.isUngrouped();
    Predicate<Expr> computesOne =
        value ->
            value instanceof Call
                && Types.isPlaceBound(context.types().of(value))
                && (grouped || !context.types().of(value).is(Mark.ENUMERATED));
    Predicate<Expr> risky = computesOne.or(value -> isExtremeOfPicked(value, context.types()));
    return Exprs.contains(rel.expressions(), risky)
        ? "it computes a value whose type reads differently as the database plans it"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    List<Reading> before = readings(original, context.types());
    List<Reading> after = readings(finished, context.types());
    for (Reading reading : Lists.concat(before, after)) {
      int added = Collections.frequency(after, reading) - Collections.frequency(before, reading);
      if (!before.contains(reading)
          || (added > 0 && BROUGHT_IN.contains(reading.reader()))
          || (added < 0 && reading.reader() instanceof SubqueryKind)) {
        throw new Declined(
            "a value of type " + reading.type().name() + " could change if it were moved");
      }
    }
    return finished;
  }

  private static List<Reading> readings(Plan plan, Types types) {
    List<Reading> readings = new ArrayList<>();
    for (Rel tree : plan.trees()) {
      Rels.forEach(
          tree,
          rel -> {
            if (rel instanceof SetOp) {
              rel.inputs().forEach(branch -> add(SetOp.class, branch.output(), types, readings));
            } else if (rel instanceof Aggregate aggregate) {
              add(
                  Aggregate.class,
                  withoutFamily(Item.values(aggregate.keys()), types),
                  types,
                  readings);
            }
            rel.expressions().forEach(value -> collect(value, types, readings));
          });
    }
    return readings;
  }

  private static void collect(Expr value, Types types, List<Reading> readings) {
    List<Expr> operands = value.operands();
    if (value instanceof Subquery subquery && subquery.kind() != SubqueryKind.EXISTS) {
      List<Expr> values = Lists.concat(operands, subquery.plan().output());
      boolean compared = subquery.kind() != SubqueryKind.SCALAR;
      add(subquery.kind(), compared ? withoutFamily(values, types) : values, types, readings);
      if (subquery.plan() instanceof Project list) {
        list.expressions()
            .forEach(
                listed -> add(subquery.kind(), Exprs.picked(listed, PICKING), types, readings));
      }
    } else if (value instanceof Call call && !passesOrCounts(call)) {
      Object reader = call.kind() == Op.Kind.FUNCTION ? call.op().name() : call.kind();
      add(
          reader,
          Types.isComparison(call) ? withoutFamily(operands, types) : operands,
          types,
          readings);
    }
    operands.forEach(operand -> collect(operand, types, readings));
  }

  private static boolean isExtremeOfPicked(Expr value, Types types) {
    return value instanceof Call call
        && call.op().isExtreme()
        && Lists.any(
            Exprs.picked(call.operand(0), PICKING),
            arm -> Types.isPlaceBound(types.of(arm)) && !types.of(arm).is(Mark.ENUMERATED));
  }

  /** A window sorts and partitions as ORDER BY and GROUP BY do. */
  private static boolean passesOrCounts(Call call) {
    return call.kind() == Op.Kind.IS_NULL
        || call.kind() == Op.Kind.IS_NOT_NULL
        || call.kind() == Op.Kind.OVER
        || call.op().name().equals("COUNT");
  }

  /** The others compare and group as the rest of their family does. */
  private static List<Expr> withoutFamily(List<Expr> values, Types types) {
    return Lists.filter(values, value -> types.of(value).family() == Family.UNKNOWN);
  }

  private static void add(
      Object reader, List<? extends Expr> values, Types types, List<Reading> readings) {
    for (Expr value : values) {
      if (Types.isPlaceBound(types.of(value))) {
        readings.add(new Reading(reader, types.of(value)));
      }
    }
  }
}
