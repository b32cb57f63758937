package dev.unknot.choose;

import dev.unknot.plan.Budget;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Window;
import dev.unknot.plan.bind.Binder;
import dev.unknot.plan.bind.Bound;
import dev.unknot.rule.PruneColumns;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import dev.unknot.sql.Statement;
import dev.unknot.write.Writer;
import dev.unknot.write.Written;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Queries that tell whether a tie crosses the edge of a page. Where none does, every plan puts the
 * same rows on that page, so that it fits the pages that the original gives.
 */
public final class Ties {
  private static final long UNLIMITED = Long.MAX_VALUE / 4;

  private final Request request;
  private final IntFunction<@Nullable Long> integers;
  private final Context context;
  private final Plan plan;
  private final List<Probe> probes = new ArrayList<>();

  /**
   * Gives the rank of each row of a page and of the row on either side, in any order.
   *
   * @param markers for each of its markers, the original's that it stands for
   * @param hasRowBefore whether the first rank is that of a row before the page
   * @param rows how many it gives if there is a row after the page
   */
  public record Probe(String sql, List<Integer> markers, boolean hasRowBefore, long rows) {}

  private Ties(Request request, IntFunction<@Nullable Long> integers) throws SQLException {
    Statement statement = new Statement(request.sql(), request.dialect(), request.prepared());
    this.request = request;
    this.integers = integers;
    this.context = new Context(request.dialect(), new Budget(statement.tokenCount()));
    this.plan = Binder.bind(statement.parse(), context, request.catalog(), true).plan();
  }

  /**
   * One probe for each page of a query, that is, each row limit outside its subqueries.
   *
   * @param integers the whole number that is bound to a marker, if one is
   * @return empty if there is no telling
   */
  public static Optional<List<Probe>> probes(Request request, IntFunction<@Nullable Long> integers)
      throws SQLException {
    try {
      Ties ties = new Ties(request, integers);
      ties.findAll();
      return Optional.of(List.copyOf(ties.probes));
    } catch (Declined | Budget.Exhausted | StackOverflowError unknown) {
      return Optional.empty();
    }
  }

  private void findAll() throws SQLException {
    Rel root = plan.root();
    Rel top = root instanceof Project ? root.input() : root;
    long most = request.maxRows() > 0 ? Math.min(request.maxRows(), UNLIMITED) : UNLIMITED;
    if (most == UNLIMITED && context.keys().isRepeatable(root)) {
      return;
    }
    Order order =
        top instanceof Order sorted ? sorted : new Order(top, List.of(), List.of(), Order.Cut.NONE);
    probe(order, most);
    find(order.input());
    for (Rel body : plan.bodies().values()) {
      find(body);
    }
  }

  private void find(Rel rel) throws SQLException {
    if (rel instanceof Order order && rel.free().isEmpty()) {
      probe(order, UNLIMITED);
    }
    for (Rel input : rel.inputs()) {
      find(input);
    }
  }

  private void probe(Order order, long most) throws SQLException {
    long offset = number(order.cut().offset(), 0);
    long limit = Math.min(most, order.cut().withTies() ? most : number(order.cut().limit(), most));
    if ((offset == 0 && limit == UNLIMITED)
        || limit == 0
        || context.keys().sortsTotally(order.input(), order.keys())) {
      return;
    }
    // Without a limit, the two rows at the start are all that matters.
    long rows = (offset > 0 ? 1 : 0) + (limit == UNLIMITED ? 1 : limit + 1);
    Order.Cut wider =
        new Order.Cut(Literal.of(rows), offset > 1 ? Literal.of(offset - 1) : null, false);
    Plan ranks = new Plan(ranks(order, wider), plan.bodies());
    Written written =
        Writer.write(
            context.views().named(ranks, PruneColumns::apply),
            new Bound(ranks, List.of(Optional.empty()), null, List.of(), !plan.bodies().isEmpty()),
            false,
            context);
    String sql = written.sql();
    List<Integer> markers = written.parameters();
    // It has the original's sort keys and filters, and so may be as slow.
    Outcome faster =
        Planner.plan(
            new Request(
                sql,
                request.prepared(),
                request.dialect(),
                request.catalog(),
                false,
                request.disabledRules(),
                0));
    if (faster.rewrite()) {
      Form form = faster.forms().get(0);
      sql = form.sql();
      markers = Lists.map(form.parameters(), marker -> written.parameters().get(marker - 1));
    }
    probes.add(new Probe(sql, markers, offset > 0, limit == UNLIMITED ? UNLIMITED : rows));
  }

  private Rel ranks(Order order, Order.Cut cut) {
    List<Item> keys = Lists.map(order.keys(), key -> context.item("k", key));
    List<Expr> columns = List.copyOf(Item.columns(keys));
    Rel page =
        order.distinctOn().isEmpty()
            ? new Order(Project.extending(order.input(), keys), columns, order.directions(), cut)
            : Project.extending(
                new Order(order.input(), order.expressions(), order.directions(), cut), keys);
    if (keys.isEmpty()) {
      return new Project(page, List.of(context.item("place", Literal.ONE)));
    }
    Expr rank =
        new Call(
            Op.over(0, order.directions()), Lists.concat(List.of(context.call("RANK")), columns));
    Item place = context.item("place", rank);
    // A limit of its own overrides any that the session has.
    Order.Cut all = new Order.Cut(cut.limit(), null, false);
    Rel ranked = new Order(new Window(page, List.of(place)), List.of(), List.of(), all);
    return Project.narrowing(ranked, List.<Column>of(place.column()));
  }

  private long number(@Nullable Expr expression, long otherwise) {
    if (expression == null) {
      return otherwise;
    }
    Long value =
        expression instanceof Marker marker
            ? integers.apply(marker.index())
            : Literal.integer(expression);
    if (value == null || value < 0) {
      throw new Declined("a row limit is no plain number");
    }
    return Math.min(value, UNLIMITED);
  }
}
