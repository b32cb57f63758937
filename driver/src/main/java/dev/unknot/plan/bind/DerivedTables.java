package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Declined;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns queries into parts of a FROM clause. */
final class DerivedTables {
  /** SQLite refuses a compound of more than 500 branches. */
  static final int MAX_VALUES_ROWS = 400;

  private DerivedTables() {}

  /** The query as a table: itself, or fenced where merging it into its reader is not neutral. */
  static Rel of(Rel written, Binder binder) {
    Context context = binder.context;
    // A block above a stored table is merged all the same.
    boolean stored =
        isStored(written)
            && (written instanceof Order || !binder.ofPlainBlocks.containsAll(written.output()));
    Rel query = padded(written, stored, context);
    if (context.types().hasHiddenDigits(query)) {
      if (stored) {
        return new Fence(query, Fence.Reason.STORED);
      }
      binder.hazards.add("a derived table divides, and is rounded or not as the database plans it");
      // Written as one block with the table below it, it would be stored.
      return new Fence(
          isStored(query) ? query.mapInputs(rows -> new Fence(rows, Fence.Reason.STORED)) : query,
          Fence.Reason.TYPES);
    }
    boolean sensitive =
        binder.hazards.sawRandom()
            || (query instanceof Project
                && Lists.any(query.expressions(), value -> isSensitive(value, context)));
    return sensitive || computesFailingValue(query, context)
        ? new Fence(query, sensitive ? Fence.Reason.TYPES : Fence.Reason.ERRORS)
        : query;
  }

  /** FROM and WHERE, with derived tables fenced where they keep rows from a failing condition. */
  static Rel guarding(Rel clauses, Context context) {
    return context.has(Strategy.MERGES_DERIVED_TABLES)
        ? clauses
        : guarding(clauses, false, context);
  }

  private static Rel guarding(Rel rel, boolean failsAbove, Context context) {
    if (rel instanceof Filter || rel instanceof Join) {
      boolean fails = failsAbove || Lists.any(rel.expressions(), context.failures()::canFail);
      return rel.mapInputs(input -> guarding(input, fails, context));
    }
    boolean dropsRows =
        rel instanceof Project && (rel.input() instanceof Filter || rel.input() instanceof Join);
    return failsAbove && dropsRows ? new Fence(rel, Fence.Reason.ERRORS) : rel;
  }

  /** A table that the database stores pads its numbers, wherever a rewrite computes them. */
  private static Rel padded(Rel query, boolean stored, Context context) {
    if (!(query instanceof Project)
        || !Lists.any(query.expressions(), context.types()::isPaddedWhenStored)
        || !(stored || Lists.any(Exprs.subqueries(query.expressions()), Subquery::isCorrelated))) {
      return query;
    }
    List<Expr> values =
        Lists.map(
            query.expressions(),
            value ->
                context.types().isPaddedWhenStored(value)
                    ? context.call("COALESCE", value, Literal.NULL)
                    : value);
    return query.with(query.inputs(), values, query.defined());
  }

  /** A text, NULL or marker takes its type, and on MySQL its collation, from where it stands. */
  private static boolean isSensitive(Expr value, Context context) {
    boolean adapts =
        value.free().isEmpty()
            && !value.hasSubquery()
            && !Types.isExactNumber(context.types().of(value));
    return adapts || (context.has(Meaning.HIDDEN_DIGITS) && context.types().adaptsCollation(value));
  }

  /** Whether a column can fail, and so must be evaluated just when the original's would be. */
  private static boolean computesFailingValue(Rel block, Context context) {
    return (!block.defined().isEmpty()
            && Lists.any(block.expressions(), context.failures()::canFail))
        || (block.inputs().size() == 1
            && !(block instanceof Fence)
            && computesFailingValue(block.input(), context));
  }

  private static boolean isStored(Rel query) {
    if (query instanceof Project
        || query instanceof Filter
        || (query instanceof Order order && !order.dropsRows())) {
      return isStored(query.input());
    }
    return query instanceof Aggregate
        || query instanceof SetOp
        || query instanceof Window
        || query instanceof Order;
  }

  static List<Optional<Name>> renamed(List<Optional<Name>> names, List<Name> given) {
    if (given.size() > names.size()) {
      throw new Declined("a column list is too long");
    }
    List<Optional<Name>> renamed = new ArrayList<>(names);
    for (int i = 0; i < given.size(); i++) {
      renamed.set(i, Optional.of(given.get(i)));
    }
    return renamed;
  }

  /** Puts each CTE that is read once in its reader's place, and drops those that are never read. */
  static Plan inlineSingleUses(Plan plan, Binder binder) {
    if (plan.bodies().isEmpty()) {
      return plan;
    }
    Map<Cte, Integer> uses = new HashMap<>();
    count(plan.root(), plan, uses, false);
    Map<Cte, Rel> inlined = new HashMap<>();
    Map<Cte, Rel> kept = new LinkedHashMap<>();
    plan.bodies()
        .forEach(
            (cte, body) -> {
              int readers = uses.getOrDefault(cte, 0);
              if (readers == 1 && cte.hint().isEmpty() && !cte.isRecursive()) {
                inlined.put(cte, of(inline(body, inlined), binder));
              } else if (readers > 0) {
                kept.put(cte, inline(body, inlined));
              }
            });
    return new Plan(inline(plan.root(), inlined), kept);
  }

  /** A reader that may run many times counts twice, since the CTE may be computed just once. */
  private static void count(Rel rel, Plan plan, Map<Cte, Integer> uses, boolean repeated) {
    if (rel instanceof CteScan scan) {
      boolean first = !uses.containsKey(scan.cte());
      uses.merge(scan.cte(), repeated ? 2 : 1, Integer::sum);
      Rel body = plan.bodies().get(scan.cte());
      if (first && body != null) {
        count(body, plan, uses, scan.cte().isRecursive());
      }
    }
    for (Rel child : rel.children()) {
      count(child, plan, uses, repeated || !child.free().isEmpty());
    }
  }

  private static Rel inline(Rel tree, Map<Cte, Rel> inlined) {
    return Rels.transform(
        tree,
        rel -> {
          Rel body = rel instanceof CteScan scan ? inlined.get(scan.cte()) : null;
          return body == null ? rel : new Project(body, Item.zip(rel.output(), body.output()));
        });
  }
}
