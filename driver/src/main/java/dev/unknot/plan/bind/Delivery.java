package dev.unknot.plan.bind;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Foretells the {@link Storage} of an outermost select list, as far as no estimate decides it. */
final class Delivery {
  private final MergedFrom from;
  private final Context context;

  /** The clauses of the block, with their aggregates and windows still in place. */
  record Clauses(
      List<Expr> values, boolean distinct, @Nullable Aggregate groups, List<Expr> sortKeys) {
    List<Expr> groupKeys() {
      return groups == null ? List.of() : Item.values(groups.keys());
    }

    boolean isWindowed() {
      return Lists.any(
          Lists.concat(values, sortKeys),
          value -> Exprs.contains(value, part -> Exprs.is(part, Op.Kind.OVER)));
    }
  }

  Delivery(MergedFrom from, Context context) {
    this.from = from;
    this.context = context;
  }

  /** For each value of the list. */
  List<Storage> storage(Clauses clauses) {
    Storage planned = ofPlainValues(clauses);
    Storage plain = planned == Storage.STORED && from.mayBeKnownEmpty() ? Storage.EITHER : planned;
    return Lists.map(
        clauses.values,
        value -> {
          if (Exprs.contains(value, part -> Exprs.is(part, Op.Kind.OVER))) {
            return plain;
          } else if (Grouper.isAggregate(value)) {
            return plain == Storage.DIRECT || value.operands().isEmpty()
                ? Storage.DIRECT
                : ofAggregate(
                    value.operands().get(0), mayStoreRows(clauses) ? Storage.EITHER : plain);
          } else if (Grouper.hasAggregate(value)) {
            // What is computed from aggregates comes after the table that holds the groups, and
            // DISTINCT may be applied to that table or to another.
            return clauses.distinct && !clauses.groupKeys().isEmpty()
                ? Storage.EITHER
                : Storage.DIRECT;
          }
          // What reads only rows that are known while planning may be taken for a constant.
          return value.free().isEmpty()
              ? Storage.DIRECT
              : plain == Storage.STORED && !from.isOfVaryingTable(value) ? Storage.EITHER : plain;
        });
  }

  /** Whether joined rows may be stored to be sorted, and so an aggregate's operand before it is. */
  private boolean mayStoreRows(Clauses clauses) {
    return !groupsInTable(clauses) && (from.tables().size() > 1 || from.hasSemiJoin());
  }

  /** MIN and MAX are stored with the type of a table's column, but not of a merged table's. */
  private Storage ofAggregate(Expr operand, Storage plain) {
    if (!(from.resolve(operand) instanceof Column column)) {
      return plain;
    }
    Rel table = Lists.filter(from.tables(), each -> each.columns().contains(column)).get(0);
    if (table instanceof Scan scan) {
      return scan.source().view() != null
          ? Storage.EITHER
          : from.isMergedColumn(operand) ? plain : Storage.DIRECT;
    }
    // The plan does not show how many derived tables were written around one that is stored.
    return table instanceof Project
            && !from.isMergedColumn(operand)
            && table.input() instanceof Aggregate groups
            && !groups.calls().isEmpty()
        ? Storage.DIRECT
        : Storage.EITHER;
  }

  /** Whether the plan decides if a quotient is rounded before anything is computed from it. */
  boolean mayRoundEarly(Clauses clauses) {
    if (clauses.groupKeys().isEmpty() || (groupsInTable(clauses) && !clauses.isWindowed())) {
      return false;
    }
    boolean storesGroups = clauses.isWindowed() || sortsGroupsAgain(clauses);
    return Lists.any(
        clauses.values,
        value ->
            Exprs.contains(
                value,
                part ->
                    Grouper.isAggregate(part)
                        && ((storesGroups && part != value && isExactAverage(part))
                            || (!context.has(Meaning.ROUNDS_QUOTIENTS) && addsQuotients(part)))));
  }

  private boolean isExactAverage(Expr call) {
    return Exprs.function(call).op().name().equals("AVG")
        && Types.isExactNumber(context.types().of(call));
  }

  private boolean addsQuotients(Expr call) {
    return Set.of("SUM", "AVG").contains(Exprs.function(call).op().name())
        && context.types().of(call).family() != Family.FLOAT
        && Lists.any(call.operands(), context.types()::hasHiddenDigits);
  }

  private Storage ofPlainValues(Clauses clauses) {
    boolean ungrouped = clauses.groups != null && clauses.groups.isUngrouped();
    boolean plain = !clauses.distinct && clauses.groups == null && clauses.sortKeys.isEmpty();
    if (!clauses.isWindowed() && (plain || ungrouped || from.tables().isEmpty())) {
      return Storage.DIRECT;
    } else if (ungrouped || from.varyingTables().isEmpty()) {
      // The database may know the only row before it runs the plan.
      return Storage.EITHER;
    } else if (clauses.isWindowed()) {
      return Storage.STORED;
    } else if (clauses.groups != null) {
      return ofGroups(clauses, clauses.groups);
    } else if (clauses.distinct) {
      return from.mayBeDistinctAlready(clauses.values) ? Storage.EITHER : Storage.STORED;
    }
    return ofSorted(clauses);
  }

  private Storage ofGroups(Clauses clauses, Aggregate groups) {
    if (groups.calls().isEmpty() && from.mayBeDistinctAlready(clauses.groupKeys())) {
      return Storage.EITHER;
    }
    boolean varies = !Lists.all(clauses.groupKeys(), from::isEquated);
    return groupsInTable(clauses) || (varies && sortsGroupsAgain(clauses))
        ? Storage.STORED
        : Storage.EITHER;
  }

  /** Whether groups are added up in a table, as neither an index nor a sort can bring them. */
  private boolean groupsInTable(Clauses clauses) {
    Aggregate groups = clauses.groups;
    return groups != null
        && !groups.hasGroupingSets()
        && Lists.all(groups.calls(), call -> addsUpInPlace(Exprs.function(call.value()).op()))
        && Lists.any(
            clauses.groupKeys(),
            key ->
                !key.free().isEmpty()
                    && !from.isIndexed(key)
                    && !from.isEquated(key)
                    && from.isOfVaryingTable(key))
        && !from.hasUniqueKey(clauses.groupKeys());
  }

  private static boolean addsUpInPlace(Op aggregate) {
    return !aggregate.isDistinct() && aggregate.promises(Promise.ORDER_FREE);
  }

  private static boolean sortsGroupsAgain(Clauses clauses) {
    return !clauses.groupKeys().containsAll(clauses.sortKeys);
  }

  private Storage ofSorted(Clauses clauses) {
    List<Expr> keys = Lists.filter(clauses.sortKeys, key -> !key.free().isEmpty());
    if (Lists.any(keys, Expr::hasSubquery)) {
      // MySQL stores a listed subquery so as to run it once; MariaDB, one that it finds expensive.
      if (!context.has(Meaning.RETYPES_STORED_INTEGERS)) {
        return Storage.EITHER;
      } else if (Lists.any(
          keys, key -> key.hasSubquery() && Lists.any(clauses.values, value -> value == key))) {
        return Storage.STORED;
      }
    }
    if (Lists.any(clauses.sortKeys, PlanHazards::isRandom)) {
      return Storage.STORED;
    }
    Columns read = from.read(keys);
    List<Rel> sorted = Lists.filter(from.tables(), table -> table.columns().intersects(read));
    if (keys.isEmpty()
        || (from.isFirstInEveryPlan(from.tables().get(0))
            && from.tables().subList(0, 1).containsAll(sorted))) {
      return Storage.DIRECT;
    }
    Columns free = from.read(Lists.filter(keys, key -> !from.isEquated(key)));
    boolean spread =
        Lists.filter(from.varyingTables(), table -> table.columns().intersects(free)).size() > 1;
    return spread && !from.hasUniqueKey(keys) ? Storage.STORED : Storage.EITHER;
  }
}
