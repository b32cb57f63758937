package dev.unknot.rule.join;

import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.LeafMatch;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An OR over several tables or subqueries makes a database test every row. Apart, each arm can use
 * its own index.
 *
 * <pre>
 * T where a OR b  =&gt;  T join (keys of T where a UNION keys of T where b)         (union)
 *                 =&gt;  T where a UNION ALL T where b and a is not true            (branches)
 * T left join S on a OR b  =&gt;  T left join (the branches of T join S) on T's key (pairs)
 * </pre>
 */
public final class OrToUnion extends NodeRule {
  private static final int MAX_ARMS = 8;

  public OrToUnion() {
    super("or-to-union", "or", Stance.BOLD, Trigger.of("or"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Tables tables = Tables.at(place);
    if (tables == null || !node.free().isEmpty()) {
      return List.of();
    }
    Context context = place.context();
    Expr or = splittable(tables, context);
    Tables.Outer outer = or == null ? splittableOuter(tables, context) : null;
    if (or == null && outer == null) {
      return List.of();
    }
    Proofs.requireMovable(node, place);
    Proofs.requireRepeatable(node, context);
    List<Equivalent> offers = new ArrayList<>();
    if (or != null) {
      add("union", byKeys(tables, or, context), place, offers);
      Columns read = tables.behind(place.needed());
      add(
          "branches",
          byBranches(tables, or, read, place.ignoresDuplicates(), context),
          place,
          offers);
    } else if (outer != null) {
      add("pairs", byPairs(tables, outer, place), place, offers);
    }
    return offers;
  }

  private static void add(
      String variant, @Nullable Tables tables, Place place, List<Equivalent> offers) {
    if (tables != null) {
      offers.add(new Equivalent(variant, tables.build(place.needed())));
    }
  }

  /** The first OR whose arms could each be a search, and are not all on one column. */
  private static @Nullable Expr splittable(Tables tables, Context context) {
    for (Expr conjunct : tables.conjuncts()) {
      if (Exprs.is(conjunct, Kind.OR)
          && arms(conjunct).size() <= MAX_ARMS
          && (conjunct.hasSubquery() || conjunct.free().size() > 1 || hasConstantArm(conjunct))
          && !context.types().isMisreadInLists(conjunct)
          && Lists.all(arms(conjunct), arm -> isSearch(arm, conjunct, tables))) {
        return conjunct;
      }
    }
    return null;
  }

  private static boolean hasConstantArm(Expr or) {
    return !or.free().isEmpty() && Lists.any(arms(or), arm -> arm.free().isEmpty());
  }

  /** Those without a subquery come first, since each is tested again in the later branches. */
  private static List<Expr> arms(Expr or) {
    List<Expr> arms = new ArrayList<>();
    for (Expr term : or.operands()) {
      arms.addAll(Exprs.is(term, Kind.OR) ? arms(term) : List.of(term));
    }
    arms.sort(Comparator.comparing(Expr::hasSubquery));
    return arms;
  }

  private static boolean isSearch(Expr arm, Expr or, Tables tables) {
    List<Rel> leaves = new ArrayList<>(tables.inner());
    tables.outer().forEach(outer -> leaves.addAll(Region.of(outer.rel()).leaves()));
    // A joined table that is small beside the others can be read whole, and lead to their rows.
    boolean ownTable =
        Lists.any(
            tables.all(),
            table -> table.columns().covers(arm.free()) && !table.columns().covers(or.free()));
    return arm.free().isEmpty()
        || (ownTable && !arm.hasSubquery())
        || Proofs.searchesIndex(arm, leaves)
        || Lists.any(
            Exprs.conjuncts(List.of(arm)),
            test -> test instanceof Subquery || LeafMatch.joins(test, tables.all()));
  }

  private static @Nullable Tables byKeys(Tables tables, Expr or, Context context) {
    Tables rest = tables.without(or);
    Rel others = rest.build();
    Scan anchor = null;
    boolean exact = false;
    for (Scan scan : tables.scans()) {
      List<Column> key = Tables.keyOf(scan, context);
      boolean decides =
          key != null
              && (scan.columns().covers(or.free())
                  || context.keys().isUnique(others, Columns.of(key)));
      if (key != null
          && Lists.all(key, Proofs::survivesUnion)
          && (anchor == null || (decides && !exact))) {
        anchor = scan;
        exact = decides;
      }
    }
    if (anchor == null) {
      return null;
    }
    List<Column> key = Objects.requireNonNull(Tables.keyOf(anchor, context));
    Rel keys = union("UNION", Lists.map(arms(or), arm -> rest.and(List.of(arm))), key, context);
    // Unless the key decides the OR, it only narrows the rows that are tested.
    return (exact ? rest : tables).ledBy(keys).and(Proofs.equalities(key, keys.output()));
  }

  private static @Nullable Tables byBranches(
      Tables tables, Expr or, Columns read, boolean mayOverlap, Context context) {
    if (!Lists.all(read, Proofs::survivesUnion)) {
      return null;
    }
    List<Tables> branches = new ArrayList<>();
    List<Expr> notEarlier = new ArrayList<>();
    for (Expr arm : arms(or)) {
      branches.add(tables.without(or).and(List.of(arm)).and(notEarlier));
      if (!mayOverlap) {
        notEarlier.add(Exprs.equal(Exprs.when(arm, Literal.ONE, Literal.ZERO), Literal.ZERO));
      }
    }
    List<Column> columns = List.copyOf(read);
    Rel all = union(SetOp.UNION_ALL, branches, columns, context);
    return new Tables(List.of(all), List.of(), List.of(), tables.values())
        .replacing(Item.definitions(Item.zip(columns, all.output())));
  }

  private static Tables.@Nullable Outer splittableOuter(Tables tables, Context context) {
    for (Tables.Outer outer : tables.outer()) {
      Tables pair = pair(tables, outer);
      if (pair != null && splittable(pair, context) != null) {
        return outer;
      }
    }
    return null;
  }

  /** The inner join of an outer table with the one table that its condition reads. */
  private static @Nullable Tables pair(Tables tables, Tables.Outer outer) {
    List<Scan> read = Lists.filter(tables.scans(), scan -> scan.columns().covers(outer.reads()));
    return read.size() == 1 && outer.rel().free().isEmpty()
        ? Tables.of(List.of(read.get(0), outer.rel()), outer.on())
        : null;
  }

  private static @Nullable Tables byPairs(Tables tables, Tables.Outer outer, Place place) {
    Context context = place.context();
    Tables pair = Objects.requireNonNull(pair(tables, outer));
    List<Column> key = Tables.keyOf(pair.scans().get(0), context);
    if (key == null) {
      return null;
    }
    Columns read =
        tables
            .without(outer.rel())
            .tested()
            .plus(tables.behind(place.needed()))
            .within(outer.rel().columns());
    Expr or = Objects.requireNonNull(splittable(pair, context));
    Tables pairs = byBranches(pair, or, read.plus(Columns.of(key)), false, context);
    if (pairs == null) {
      return null;
    }
    List<Item> found = Lists.map(pairs.resolve(key), context::item);
    List<Item> shown = Item.zip(List.copyOf(read), pairs.resolve(read));
    Tables.Outer joined =
        new Tables.Outer(
            new Project(pairs.build(), Lists.concat(found, shown)),
            Proofs.equalities(key, Item.columns(found)));
    return tables.withOuter(Lists.map(tables.outer(), each -> each == outer ? joined : each));
  }

  private static Rel union(
      String operator, List<Tables> branches, List<Column> columns, Context context) {
    List<Expr> listed = columns.isEmpty() ? List.of(Literal.ONE) : List.copyOf(columns);
    List<Rel> copies =
        Lists.map(
            branches,
            branch ->
                context.copy(
                    new Project(branch.narrowed().build(), Lists.map(listed, context::item))));
    return new SetOp(operator, copies, Lists.map(copies.get(0).output(), context::twin));
  }
}
