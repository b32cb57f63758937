package dev.unknot.rule.page;

import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Counts;
import dev.unknot.rule.Existence;
import dev.unknot.rule.Lookup;
import dev.unknot.rule.Tables;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of each group in some order, however the statement spells that. The tables' rows
 * that count are those whose partition and order values are those of a first row of the candidates.
 *
 * @param around the block without the test, and with the rows that it picks from as a plain table
 * @param candidates a plan of its own for the rows that compete
 * @param partition the values that make a group, over the candidates
 * @param order the sort keys, over the candidates
 * @param own for each of the partition and then the order, the value in the block
 * @param ranked whether the first table of the block has the same rows as the candidates
 * @param identity the key of the candidates, with its twin in the block, if one row is first
 */
record Latest(
    Tables around,
    Rel candidates,
    List<Expr> partition,
    List<Expr> order,
    List<String> directions,
    List<Expr> own,
    boolean ranked,
    @Nullable Item identity) {

  /**
   * Whether equality finds every first row by these values. A window also ranks NULLs, while a
   * subquery's equalities have never found them.
   */
  boolean findsByEquality(List<Expr> values, Context context) {
    return !ranked || Lists.all(values, context.nulls().neverNull(around.inner().get(0))::contains);
  }

  /** Without the last sort keys where no tie reaches them, so that a shorter index will do. */
  Latest withoutIdleKeys(Context context) {
    int kept = order.size() - 1;
    return kept > 0
            && context
                .keys()
                .sortsTotally(lookalikes(), Lists.concat(partition, order.subList(0, kept)))
        ? new Latest(
                around,
                candidates,
                partition,
                order.subList(0, kept),
                directions.subList(0, kept),
                own.subList(0, own.size() - 1),
                ranked,
                identity)
            .withoutIdleKeys(context)
        : this;
  }

  /** The rows that a first row's values could find. A subquery's filters do not bind the block. */
  private Rel lookalikes() {
    return ranked ? candidates : grouped(Tables.of(candidates).scans().get(0), partition);
  }

  private static Rel grouped(Scan table, List<Expr> partition) {
    return Filter.of(table, Lists.map(partition, Exprs::isNotNull));
  }

  /** Null if the block has no such test. */
  static @Nullable Latest in(Tables tables, Context context) {
    for (Expr test : tables.conjuncts()) {
      Latest found = byExtreme(tables, test);
      if (found == null) {
        Rel later = counterexamples(test, tables, context);
        found = later == null ? null : byAbsence(tables.without(test), later, context);
      }
      if (found == null) {
        found = byRank(tables, test, context);
      }
      if (found == null) {
        found = byFirstKey(tables, test, context);
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** The rows of which a test says that there are none; null if it says something else. */
  private static @Nullable Rel counterexamples(Expr test, Tables tables, Context context) {
    Expr negated = Existence.negated(test);
    if (!((negated == null ? test : negated) instanceof Subquery set)) {
      return null;
    } else if (set.kind() == SubqueryKind.EXISTS) {
      return negated == null ? null : set.plan();
    }
    // A NULL on either side would fail the test without being a counterexample.
    Column member = set.plan().output().get(0);
    return set.kind() == (negated == null ? SubqueryKind.ALL : SubqueryKind.ANY)
            && set.operands().size() == 1
            && set.operands().get(0) instanceof Column value
            && Lists.any(tables.scans(), scan -> context.nulls().neverNull(scan).contains(value))
            && context.nulls().neverNull(set.plan()).contains(member)
            && context.types().comparesLike(value, member)
        ? Filter.of(
            set.plan(),
            Exprs.compare(
                value,
                negated == null ? Exprs.negated(set.comparison()) : set.comparison(),
                member))
        : null;
  }

  /** {@code x = (SELECT MAX(x) FROM S WHERE S.g = g)}. */
  private static @Nullable Latest byExtreme(Tables tables, Expr test) {
    for (int side = 0; side < 2 && Exprs.isEquality(test); side++) {
      AggregateQuery query =
          test.operands().get(side) instanceof Subquery subquery
                  && subquery.kind() == SubqueryKind.SCALAR
              ? AggregateQuery.of(subquery.plan())
              : null;
      if (query != null
          && query.having().isEmpty()
          && query.values().equals(query.aggregate().output())
          && query.aggregate().expressions().get(0) instanceof Call extreme
          && extreme.op().isExtreme()
          && test.operands().get(1 - side) instanceof Column mine) {
        Tables inside = Tables.of(query.aggregate().input());
        Expr key = inside.resolve(extreme.operand(0));
        return correlated(
            tables.without(test), inside, key, extreme.op().name().equals("MAX"), mine);
      }
    }
    return null;
  }

  /** {@code id = (SELECT id FROM S WHERE S.g = g ORDER BY x LIMIT 1)}, in a block that reads S. */
  private static @Nullable Latest byFirstKey(Tables tables, Expr test, Context context) {
    int side = Exprs.isEquality(test) && test.operands().get(0) instanceof Subquery ? 0 : 1;
    if (!Exprs.isEquality(test)
        || !(test.operands().get(side) instanceof Subquery first)
        || first.kind() != SubqueryKind.SCALAR
        || context.staysCorrelated(first)
        || !(first.plan() instanceof Project list && list.input() instanceof Order order)
        || !order.cut().equals(Order.Cut.FIRST)
        || !order.distinctOn().isEmpty()
        || order.keys().isEmpty()) {
      return null;
    }
    Tables inside = Tables.of(order.input());
    if (inside.size() != 1
        || inside.scans().isEmpty()
        || !(inside.resolve(list.expressions().get(0)) instanceof Column key)
        || !(test.operands().get(1 - side) instanceof Column mine)) {
      return null;
    }
    Scan rival = inside.scans().get(0);
    List<Expr> keys = inside.resolve(order.keys());
    Map<Column, Expr> itself = Lookup.sameRow(rival, key, mine, tables.all(), context);
    Latest tied = correlated(tables.without(test), inside, keys.get(0), true, mine);
    if (itself == null || tied == null) {
      return null;
    }
    List<Expr> theirs = Lists.concat(tied.partition, keys);
    List<Expr> own = Exprs.substitute(theirs, itself);
    int groups = tied.partition.size();
    List<Rel> owner = Lists.filter(tables.inner(), table -> table.columns().contains(mine));
    // With no ties in the whole table, the row that has the first one's values is the first.
    return owner.isEmpty()
            || !own.subList(0, groups).equals(tied.own.subList(0, groups))
            || !Lists.all(keys, context.nulls().neverNull(rival)::contains)
            || !context.keys().sortsTotally(grouped(rival, tied.partition), theirs)
        ? null
        : new Latest(
            tied.around.without(owner.get(0)).ledBy(owner.get(0)),
            tied.candidates,
            tied.partition,
            keys,
            order.directions(),
            own,
            false,
            new Item(mine, key));
  }

  /** No row of the same table and group has a greater value. */
  private static @Nullable Latest byAbsence(Tables around, Rel later, Context context) {
    Tables inside = Tables.of(later);
    for (Expr or : inside.conjuncts()) {
      TieBreak tie = TieBreak.of(or, inside.columns());
      if (tie != null) {
        return broken(
            byAbsence(around, inside.without(or).and(List.of(tie.first())).build(), context),
            tie,
            context);
      }
    }
    List<Expr> uneven =
        Lists.filter(
            inside.conjuncts(),
            test ->
                test instanceof Call call
                    && call.kind() == Kind.COMPARE
                    && Set.of("<", ">").contains(call.op().name())
                    && !inside.columns().covers(test.free()));
    if (uneven.size() != 1
        || inside.size() != 1
        || !(inside.inner().get(0) instanceof Scan rival)) {
      return null;
    }
    Call test = (Call) uneven.get(0);
    int side = rival.columns().covers(test.operand(0).free()) ? 0 : 1;
    boolean highest = test.op().name().equals(side == 0 ? ">" : "<");
    for (Scan scan : around.scans()) {
      if (!scan.label().equals(rival.label()) || scan.output().size() != rival.output().size()) {
        continue;
      }
      // The row competes itself, so that "none is greater" means "it is the greatest".
      Map<Column, Expr> itself = Item.definitions(Item.zip(rival.output(), scan.output()));
      Columns present = context.nulls().neverNull(Filter.of(scan, around.conjuncts()));
      Predicate<Expr> holds =
          condition ->
              around.conjuncts().contains(condition)
                  || (Exprs.isEquality(condition)
                      && condition.operands().get(0).equals(condition.operands().get(1))
                      && present.contains(condition.operands().get(0)));
      if (test.operand(1 - side) instanceof Column mine
          && present.contains(mine)
          && mine.equals(Exprs.substitute(test.operand(side), itself))
          && Lists.all(Exprs.substitute(inside.without(test).conjuncts(), itself), holds)) {
        return correlated(around, inside.without(test), test.operand(side), highest, mine);
      }
    }
    return null;
  }

  /**
   * The one of the rows that tie for first place which has the first key; null if none is proven
   * to.
   */
  private static @Nullable Latest broken(@Nullable Latest tied, TieBreak tie, Context context) {
    if (tied == null || tied.order.size() != 1) {
      return null;
    }
    Scan rival = Tables.of(tied.candidates).scans().get(0);
    List<Rel> owner =
        Lists.filter(tied.around.inner(), table -> table.columns().contains(tie.own()));
    Map<Column, Expr> itself = Lookup.sameRow(rival, tie.key(), tie.own(), owner, context);
    List<Expr> order = List.of(tied.order.get(0), tie.key());
    return itself == null
            || !Exprs.substitute(Lists.concat(tied.partition, tied.order), itself).equals(tied.own)
            || !Lists.all(order, context.nulls().neverNull(rival)::contains)
        ? null
        : new Latest(
            tied.around.without(owner.get(0)).ledBy(owner.get(0)),
            tied.candidates,
            tied.partition,
            order,
            List.of(tied.directions.get(0), tie.highest() ? " DESC" : ""),
            Lists.concat(tied.own, List.of(tie.own())),
            false,
            new Item(tie.own(), tie.key()));
  }

  /** From a subquery that is tied to the block by equalities alone. */
  private static @Nullable Latest correlated(
      Tables around, Tables inside, Expr key, boolean highest, Column mine) {
    Columns own = inside.columns();
    List<Expr> partition = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    Tables local = inside;
    for (Expr tie : Lists.filter(inside.conjuncts(), test -> !own.covers(test.free()))) {
      int side = Exprs.isEquality(tie) && own.contains(tie.operands().get(0)) ? 0 : 1;
      if (!Exprs.isEquality(tie)
          || !own.contains(tie.operands().get(side))
          || !around.columns().contains(tie.operands().get(1 - side))) {
        return null;
      }
      partition.add(tie.operands().get(side));
      values.add(tie.operands().get(1 - side));
      local = local.without(tie);
    }
    Rel candidates = local.build();
    values.add(mine);
    return partition.isEmpty() || !candidates.free().isEmpty() || !own.contains(key)
        ? null
        : new Latest(
            around,
            candidates,
            partition,
            List.of(key),
            List.of(highest ? " DESC" : ""),
            values,
            false,
            null);
  }

  /** {@code ROW_NUMBER() OVER (...) = 1}, or the same with a rank. */
  private static @Nullable Latest byRank(Tables tables, Expr test, Context context) {
    if (!(test instanceof Call call) || call.kind() != Kind.COMPARE) {
      return null;
    }
    for (Rel table : tables.inner()) {
      if (table instanceof Window window
          && window.defined().equals(List.of(call.operand(0)))
          && window.expressions().get(0) instanceof Call over
          && Set.of("ROW_NUMBER", "RANK", "DENSE_RANK").contains(Exprs.function(over).op().name())
          && Set.of("=1", "<=1", "<2")
              .contains(call.op().name() + Counts.exactly(call.operand(1), context))) {
        Expr one = first(context);
        Tables around =
            tables.without(test).without(table).replacing(Map.of(window.defined().get(0), one));
        boolean ties = !Exprs.function(over).op().name().equals("ROW_NUMBER");
        return picking(
            around,
            window.input(),
            Window.partition(over),
            Window.sortKeys(over),
            over.op().directions(),
            ties,
            context);
      }
    }
    return null;
  }

  /** The number 1, in the type of a rank. */
  static Expr first(Context context) {
    if (context.has(Meaning.AFFINITY)) {
      // A cast would convert the texts that it is compared with.
      return Literal.ONE;
    } else if (!context.has(Meaning.HIDDEN_DIGITS)) {
      String type = context.has(Meaning.NARROW_RANKS) ? "INT" : context.dialect().bigIntegerType();
      return new Call(Op.cast(type), Literal.ONE);
    }
    // Where a cast is only as wide as its value, it takes a rank to have the type of one.
    Item place = context.item(new Call(Op.over(0, List.of()), context.call("ROW_NUMBER")));
    return Subquery.scalar(
        Project.narrowing(new Window(OneRow.INSTANCE, List.of(place)), List.of(place.column())));
  }

  /**
   * The first rows of each group of a plan, joined to some other tables.
   *
   * @param ties whether all rows that tie for first place are wanted
   */
  static @Nullable Latest picking(
      Tables others,
      Rel rows,
      List<Expr> partition,
      List<Expr> order,
      List<String> directions,
      boolean ties,
      Context context) {
    List<Expr> own = Lists.concat(partition, order);
    boolean single = context.keys().sortsTotally(rows, own);
    if (partition.isEmpty()
        || order.isEmpty()
        || !(single || ties)
        || !Lists.all(own, rows.columns()::contains)
        || !rows.free().isEmpty()) {
      return null;
    }
    Rel copy = context.copy(rows);
    Map<Column, Expr> twins = Item.definitions(Item.zip(rows.output(), copy.output()));
    Columns present = context.nulls().neverNull(rows);
    List<Column> keys =
        Lists.filter(
            present,
            column ->
                single
                    && context.types().comparesLike(column, column)
                    && context.keys().isUnique(rows, column.free()));
    return new Latest(
        others.ledBy(rows),
        copy,
        Exprs.substitute(partition, twins),
        Exprs.substitute(order, twins),
        directions,
        own,
        true,
        keys.isEmpty() ? null : new Item(keys.get(0), Exprs.substitute(keys.get(0), twins)));
  }
}
