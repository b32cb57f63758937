package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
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
import dev.unknot.plan.Marker;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.plan.Use;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.DayNumbers;
import dev.unknot.rule.FilteredAggregates;
import dev.unknot.rule.Pass;
import dev.unknot.rule.Stance;
import dev.unknot.rule.defuse.Defuser;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns each kind of subquery into a {@link Probe}. EXISTS, ANY and ALL become counts, which keeps
 * three-valued logic exact with one copy of the subquery, for rows of values too.
 */
final class Probes {
  private static final String OVERFLOW = "one_row_too_many";

  private final Pass pass;
  private final Context context;
  private final Use use;
  private final Columns present;

  private Probes(Use use, Rel host, Pass pass) {
    this.pass = pass;
    this.context = pass.context();
    this.use = use;
    this.present = context.nulls().neverNull(host);
  }

  /**
   * The probe for a subquery.
   *
   * @param certain whether the original evaluates it for every row of the host
   * @throws Declined if no join can replace it
   */
  static Probe of(Use use, Rel host, boolean certain, Pass pass) {
    // FALSE spares the rest of an AND, and UNKNOWN does not.
    boolean guards = use.lazy() && pass.context().failures().canFail(use.root());
    Probes probes =
        new Probes(
            guards ? new Use(use.subquery(), true, false, use.conjunct(), use.root()) : use,
            host,
            pass);
    Rel plan =
        DayNumbers.inCorrelations(pass.context().copy(use.subquery().plan()), pass.context());
    return new SafeProbes(pass.context())
        .safe(
            switch (use.subquery().kind()) {
              case SCALAR -> probes.scalar(plan);
              case EXISTS -> probes.exists(plan);
              case ANY, ALL -> probes.quantified(plan);
            },
            certain && host.free().isEmpty() && pass.context().keys().isRepeatable(host));
  }

  private Probe scalar(Rel written) {
    AggregateQuery query = AggregateQuery.of(written);
    if (query != null) {
      return probe(query.aggregate(), query.scalar(context));
    }
    Rel plan = written;
    Expr value = plan.output().get(0);
    if (plan instanceof Project
        && !AggregateQuery.hasAffinity(plan.expressions().get(0), plan.input(), context)) {
      value = plan.expressions().get(0);
      plan = plan.input();
    }
    if (value instanceof Marker || value.equals(Literal.NULL)) {
      throw new Declined("the value of a subquery would change its type if it were moved");
    }
    if (plan instanceof Order first
        && first.expressions().isEmpty()
        && first.cut().equals(Order.Cut.FIRST)
        && value instanceof Literal) {
      // Any row gives the same value.
      Probe any = exists(first.input());
      return probe(any.plan(), Exprs.when(any.value(), value));
    }
    if (context.has(Meaning.FIRST_ROW_SCALARS)
        && plan instanceof Order order
        && !context.keys().atMostOneRow(plan)) {
      Expr limit = order.cut().limit();
      Rel rows =
          limit == null
              ? order.input()
              : Filter.of(order.input(), RowNumbers.allowsRows(limit, context));
      plan =
          new Order(
              rows,
              order.expressions(),
              order.directions(),
              new Order.Cut(Literal.ONE, order.cut().offset(), false));
    }
    return context.keys().atMostOneRow(plan) ? probe(plan, value) : checked(plan, value);
  }

  /** Counts the rows, and where there are several, runs a subquery that raises the same error. */
  private Probe checked(Rel plan, Expr value) {
    Family family = context.types().of(value).family();
    if (context.has(Meaning.FIRST_ROW_SCALARS)) {
      throw new Declined(
          "a scalar subquery may have several rows, and which comes first depends on the plan");
    } else if (family == Family.UNKNOWN
        || family == Family.BOOLEAN
        || family == Family.UUID
        || family == Family.BINARY
        || context.types().adaptsCollation(value)) {
      throw new Declined("a scalar subquery may have several rows, and its type has no MIN");
    }
    Item count = context.item(context.call("COUNT"));
    Item least = context.item(context.call("MIN", value));
    List<Rel> two = List.of(number(1), number(2));
    Column number = context.column(OVERFLOW, two.get(1).output().get(0).type(), null);
    Rel rows =
        Filter.of(
            new SetOp(SetOp.UNION_ALL, two, List.of(number)),
            Exprs.compare(number, "<=", count.column()));
    Expr failure = Subquery.scalar(new Project(rows, List.of(context.item(least.column()))));
    Expr checked =
        new Call(
            Op.CHECKED_CASE,
            Exprs.compare(count.column(), ">", Literal.ONE),
            failure,
            least.column());
    return probe(new Aggregate(plan, List.of(), List.of(count, least)), withTypeOf(value, checked));
  }

  /** Undoes what MIN and CASE do to a type. */
  private Expr withTypeOf(Expr original, Expr value) {
    SqlType type = context.types().of(original);
    if (context.has(Meaning.TEXT_IS_NOT_VARCHAR) && type.name().equals("varchar")) {
      return new Call(Op.cast("varchar"), value);
    } else if (context.has(Meaning.CASE_RETYPES_DECIMALS)
        && type.family() == Family.DECIMAL
        && !Types.isComputed(type)
        && type.scale() >= 0) {

      Op cast = Op.cast("DECIMAL(" + type.precision() + "," + type.scale() + ")");
      return FilteredAggregates.keepsTypes(pass) ? new Call(cast, value) : value;
    }
    return value;
  }

  private Rel number(int value) {
    return new Project(OneRow.INSTANCE, List.of(context.item(OVERFLOW, Literal.of(value))));
  }

  /** Whether this is the subquery that {@link #checked} leaves behind. */
  static boolean raisesError(Subquery subquery) {
    return Rels.contains(
            subquery.plan(),
            rel -> rel instanceof SetOp && rel.output().get(0).name().equals(OVERFLOW))
        && !Rels.readsTable(subquery.plan());
  }

  private Probe exists(Rel written) {
    AggregateQuery query = AggregateQuery.of(written);
    if (query != null) {
      return probe(query.aggregate(), isTrue(Exprs.and(query.having())));
    }
    Rel plan = written;
    while (plan instanceof Project
        || (plan instanceof Order order && AggregateQuery.keepsFirstRow(order))
        || (plan instanceof Aggregate aggregate && aggregate.isPlainlyGrouped())) {
      if (Lists.any(Exprs.subqueries(plan.expressions()), context.failures()::mayHaveTooManyRows)) {
        throw new Declined("the select list under EXISTS may be there to fail");
      }
      plan = plan.input();
    }
    Probe extreme =
        context.failures().canFail(plan) && new Defuser(context).of(plan) == null
            ? null
            : byExtreme(plan);
    if (extreme != null) {
      return extreme;
    }
    Item count = context.item(context.call("COUNT"));
    return new Probe(
        use,
        new Aggregate(plan, List.of(), List.of(count)),
        Exprs.compare(count.column(), ">", Literal.ZERO),
        false,
        true);
  }

  /**
   * Some row has {@code y > x} exactly if {@code MAX(y) > x}, and that needs no x in the domain.
   */
  private @Nullable Probe byExtreme(Rel plan) {
    Region region = Region.of(plan);
    Columns own = region.columns();
    List<Expr> uneven =
        Lists.filter(
            region.conjuncts(),
            conjunct ->
                !own.covers(conjunct.free())
                    && conjunct.free().intersects(own)
                    && !Exprs.isEquality(conjunct));
    if (uneven.size() != 1
        || !Exprs.is(uneven.get(0), Kind.COMPARE)
        || uneven.get(0).hasSubquery()
        || pass.takes("inequality", "counted", Stance.SPARE)) {
      return null;
    }
    if (!(Defuser.widened(uneven.get(0), context) instanceof Call comparison)) {
      return null;
    }
    boolean innerFirst = comparison.operand(0).free().intersects(own);
    Expr inner = comparison.operand(innerFirst ? 0 : 1);
    Expr outer = comparison.operand(innerFirst ? 1 : 0);
    SqlType type = context.types().of(inner);
    boolean ordered =
        Types.isExactNumber(type)
            || type.family() == Family.DATE
            || type.family() == Family.TIMESTAMP
            || type.family() == Family.TIMESTAMP_TZ;
    if (!ordered
        || !own.covers(inner.free())
        || outer.free().intersects(own)
        || !context.types().comparesLike(type, context.types().of(outer))
        || context.types().hasHiddenDigits(inner)) {
      return null;
    }
    String symbol = innerFirst ? comparison.op().name() : Exprs.mirrored(comparison.op().name());
    List<Item> calls =
        Lists.map(
            symbol.equals("<>")
                ? List.of("MIN", "MAX")
                : List.of(symbol.startsWith("<") ? "MIN" : "MAX"),
            name -> context.item(context.call(name, inner)));
    Rel rest =
        Region.build(
            region.leaves(),
            Lists.filter(region.conjuncts(), conjunct -> conjunct != uneven.get(0)));
    return probe(
        new Aggregate(rest, List.of(), calls),
        isTrue(Exprs.or(Lists.map(calls, call -> Exprs.compare(call.column(), symbol, outer)))));
  }

  private Expr isTrue(Expr condition) {
    return use.truthOnly() || condition.equals(Literal.TRUE)
        ? condition
        : Exprs.when(condition, Literal.TRUE, Literal.FALSE);
  }

  private Probe quantified(Rel written) {
    Subquery subquery = use.subquery();
    boolean all = subquery.kind() == SubqueryKind.ALL;
    if (all
        && Lists.any(
            subquery.operands(),
            left -> left instanceof Column column && column.type().family() == Family.UNKNOWN)) {
      throw new Declined("ALL compares values of a type that may lack the opposite operator");
    }
    String symbol = all ? Exprs.negated(subquery.comparison()) : subquery.comparison();
    AggregateQuery query = AggregateQuery.of(written);
    Rel plan = written;
    while (plan instanceof Order order && !order.dropsRows()) {
      plan = plan.input();
    }
    List<Expr> members =
        query != null
            ? query.values()
            : plan instanceof Project ? plan.expressions() : List.<Expr>copyOf(plan.output());
    Expr test = test(subquery.operands(), symbol, members);
    if (query != null) {
      Expr any =
          query.having().isEmpty()
              ? test
              : Exprs.when(Exprs.and(query.having()), test, Literal.FALSE);
      return probe(query.aggregate(), all ? Exprs.not(any) : any);
    } else if (Lists.any(
        subquery.operands(),
        operand ->
            operand.hasSubquery()
                || (context.failures().canFail(operand)
                    && Defuser.widened(test, context) == null))) {
      throw new Declined("the left side of IN, ANY or ALL holds a subquery, or can fail");
    }
    plan = plan instanceof Project ? plan.input() : plan;
    plan = plan instanceof Order order && !order.dropsRows() ? plan.input() : plan;
    Columns known = present.plus(context.nulls().neverNull(plan));
    if ((use.truthOnly() && !all)
        || Lists.all(
            Lists.concat(subquery.operands(), members), value -> Nulls.neverNull(value, known))) {
      Probe any =
          new Probes(
                  new Use(
                      subquery, use.lazy(), use.truthOnly() && !all, use.conjunct(), use.root()),
                  OneRow.INSTANCE,
                  pass)
              .exists(Filter.of(plan, test));
      return new Probe(
          use,
          any.plan(),
          all ? Exprs.not(any.value()) : any.value(),
          false,
          any.existence() && !all);
    }
    Item hits = context.item("hits", context.filtered(context.call("COUNT"), List.of(test)));
    Item unknowns =
        context.item(
            "unknowns", context.filtered(context.call("COUNT"), List.of(Exprs.isNull(test))));
    Expr value =
        Exprs.when(
            Exprs.compare(hits.column(), ">", Literal.ZERO),
            all ? Literal.FALSE : Literal.TRUE,
            Exprs.compare(unknowns.column(), ">", Literal.ZERO),
            Literal.NULL,
            all ? Literal.TRUE : Literal.FALSE);
    return probe(new Aggregate(plan, List.of(), List.of(hits, unknowns)), value);
  }

  /** The comparison of the left side with one row of the subquery. */
  private Expr test(List<Expr> left, String symbol, List<Expr> members) {
    List<Expr> comparisons = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      Expr member = members.get(i);
      if (!comparesAsInSet(left.get(i), member)
          || member instanceof Marker
          || context.types().adaptsCollation(member)
          || context.types().hasHiddenDigits(member)
          || context.types().hasHiddenDigits(left.get(i))) {
        throw new Declined("IN, ANY or ALL compares values of unlike or unknown types");
      }
      comparisons.add(context.comparison(left.get(i), symbol, member));
    }
    if (left.size() > 1 && !symbol.equals("=") && !symbol.equals("<>")) {
      throw new Declined("ANY or ALL orders rows of values");
    }
    return symbol.equals("<>") ? Exprs.or(comparisons) : Exprs.and(comparisons);
  }

  private boolean comparesAsInSet(Expr left, Expr member) {
    Types types = context.types();
    // Where any two types can be compared, nothing is assumed of one that is not known.
    boolean known =
        !context.has(Errors.LENIENT)
            || context.has(Meaning.AFFINITY)
            || (types.of(left).family() != Family.UNKNOWN
                && types.of(member).family() != Family.UNKNOWN);
    return (known && !context.has(Meaning.SETS_CONVERT_OTHERWISE))
        || types.comparesLike(left, member)
        || (Types.isNumber(types.of(left)) && Types.isNumber(types.of(member)));
  }

  private Probe probe(Rel plan, Expr value) {
    return new Probe(use, plan, value, false, false);
  }
}
