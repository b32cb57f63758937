package dev.unknot.plan.bind;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.Name;
import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node;
import dev.unknot.sql.Op;
import dev.unknot.sql.Query;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the plan of a statement. This class binds what surrounds single SELECT blocks. */
public final class Binder {
  final Context context;
  final Schema schema;
  final Hazards hazards;
  final ViewBinder views;
  final boolean opensViews;
  final Map<Cte, Rel> bodies = new LinkedHashMap<>();
  final Set<String> tableNames = new HashSet<>();

  /** The columns of the blocks that have no groups, window or limit of their own. */
  final Set<Column> ofPlainBlocks = new HashSet<>();

  List<Storage> storage = List.of();
  CteScope ctes = CteScope.EMPTY;
  private @Nullable Query outermost;

  /** What the markers of a {@linkplain Fragments fragment} stand for; empty for a statement. */
  List<Expr> operands = List.of();

  Binder(Context context, Catalog catalog, int viewDepth, boolean opensViews) {
    this.context = context;
    this.hazards = new Hazards(context);
    this.schema = new Schema(context, catalog, hazards);
    this.views = new ViewBinder(this, viewDepth);
    this.opensViews = opensViews;
  }

  /**
   * Binds a statement.
   *
   * @param opensViews whether the text of a view may take the place of its name
   * @throws Declined if its meaning is not certain
   */
  public static Bound bind(Query query, Context context, Catalog catalog, boolean opensViews)
      throws SQLException {
    try {
      Binder binder = new Binder(context, catalog, 0, opensViews);
      binder.outermost = query instanceof Query.With with ? with.body() : query;
      Bound bound = binder.statement(query);
      context.finishBinding();
      return bound;
    } catch (Schema.Unreadable failure) {
      throw failure.cause;
    }
  }

  Bound statement(Query query) {
    Relation relation = query(query, null);
    Plan inlined = DerivedTables.inlineSingleUses(new Plan(relation.rel(), bodies), this);
    Plan plan = new InheritedOrder(context, hazards).stated(inlined, outermost != null);
    new PlanHazards(context, hazards).inspect(plan, outermost != null);
    return new Bound(plan, relation.names(), hazards.first(), storage, !bodies.isEmpty());
  }

  Relation query(Query query, @Nullable Scope outer) {
    if (query instanceof Query.With with) {
      CteScope before = ctes;
      new CteBinder(this, outer).define(with);
      Relation body = query(with.body(), outer);
      ctes = before;
      return body;
    } else if (query instanceof Query.Select select) {
      return new SelectBinder(this, outer).bind(select, null);
    } else if (query instanceof Query.Compound compound) {
      return compound(
          compound.operator(), Lists.map(compound.branches(), branch -> query(branch, outer)));
    } else if (query instanceof Query.Values values) {
      return values(values, outer);
    }
    Query.Ordered ordered = (Query.Ordered) query;
    return ordered.body() instanceof Query.Select select
        ? new SelectBinder(this, outer).bind(select, ordered)
        : orderByOutput(query(ordered.body(), outer), ordered);
  }

  Relation compound(String operator, List<Relation> branches) {
    List<Column> first = branches.get(0).rel().output();
    List<Rel> inputs = Lists.map(branches, Relation::rel);
    if (!Lists.all(inputs, input -> input.output().size() == first.size())) {
      throw new Declined("the branches of " + operator + " differ in their number of columns");
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < first.size(); i++) {
      int position = i;
      hazards.united(inputs, position);
      hazards.mixed(Lists.map(inputs, input -> input.output().get(position)));
      SqlType type =
          context.types().merged(Lists.map(inputs, input -> input.output().get(position).type()));
      columns.add(context.column(first.get(i).name(), type, null));
    }
    return new Relation(new SetOp(operator, inputs, columns), branches.get(0).names());
  }

  /** Rows are written back as a UNION ALL, which gives them the same types if they are alike. */
  private Relation values(Query.Values values, @Nullable Scope outer) {
    if (values.rows().size() > DerivedTables.MAX_VALUES_ROWS) {
      throw new Declined("VALUES has more than " + DerivedTables.MAX_VALUES_ROWS + " rows");
    }
    ExpressionBinder binder =
        new ExpressionBinder(
            this, new Scope(context.dialect(), outer, List.of(), Set.of(), Map.of()));
    List<Relation> rows = new ArrayList<>();
    for (List<Node> row : values.rows()) {
      List<Item> items = Lists.map(row, value -> context.item(binder.bind(value)));
      rows.add(
          new Relation(
              new Project(OneRow.INSTANCE, items),
              IntStream.rangeClosed(1, items.size()).mapToObj(this::nameInValues).toList()));
    }
    return rows.size() == 1 ? rows.get(0) : compound(SetOp.UNION_ALL, rows);
  }

  private Optional<Name> nameInValues(int position) {
    return context.has(Scoping.DERIVES_NAMES)
        ? Optional.of(new Name("column" + position, "column" + position))
        : Optional.empty();
  }

  private Relation orderByOutput(Relation body, Query.Ordered ordered) {
    List<Expr> keys = new ArrayList<>();
    for (Query.SortKey key : ordered.keys()) {
      int position = outputPosition(key.value(), body.names(), body.rel().output());
      if (position < 0) {
        throw new Declined("a key of ORDER BY is not an output column");
      }
      keys.add(body.rel().output().get(position));
    }
    return new Relation(
        order(body.rel(), keys, Lists.map(ordered.keys(), Query.SortKey::direction), ordered),
        body.names());
  }

  /** The output column that a key means by its number or its name; -1 if it is neither. */
  int outputPosition(Node key, List<Optional<Name>> names, List<? extends Expr> values) {
    if (key instanceof Node.Constant constant && constant.kind() == Node.ConstantKind.INTEGER) {
      int position = constant.text().length() > 6 ? -1 : Integer.parseInt(constant.text()) - 1;
      if (position < 0 || position >= names.size()) {
        throw new Declined("there is no output column " + constant.text());
      }
      return position;
    } else if (key instanceof Node.Marker && !context.has(Meaning.TYPED_MARKERS)) {
      throw new Declined("a marker may stand for the number of an output column");
    } else if (isAdornedInteger(key)) {
      throw new Declined("a number with a sign or a collation may stand for an output column");
    }
    int found = -1;
    if (key instanceof Node.Reference reference && reference.parts().size() == 1) {
      String wanted = key(reference.parts().get(0));
      for (int i = names.size() - 1; i >= 0; i--) {
        if (names.get(i).isPresent() && key(names.get(i).get()).equals(wanted)) {
          if (found >= 0 && !values.get(found).equals(values.get(i))) {
            throw new Declined(
                "the output column " + reference.parts().get(0).spelling() + " is ambiguous");
          }
          found = i;
        }
      }
    }
    return found;
  }

  private static boolean isAdornedInteger(Node key) {
    return key instanceof Node.Apply apply
        && apply.op().kind() != Op.Kind.CAST
        && apply.operands().size() == 1
        && (apply.operands().get(0) instanceof Node.Constant constant
            ? constant.kind() == Node.ConstantKind.INTEGER
            : isAdornedInteger(apply.operands().get(0)));
  }

  /** Sorts by the first expressions, one for each direction; the others are DISTINCT ON. */
  Rel order(
      Rel input, List<Expr> expressions, List<String> directions, Query.@Nullable Ordered ordered) {
    Order.Cut cut =
        ordered == null
            ? Order.Cut.NONE
            : new Order.Cut(count(ordered.limit()), count(ordered.offset()), ordered.withTies());
    return expressions.isEmpty() && cut.equals(Order.Cut.NONE)
        ? input
        : new Order(input, expressions, directions, cut);
  }

  private @Nullable Expr count(@Nullable Node node) {
    if (node != null && !(node instanceof Node.Constant) && !operands.isEmpty()) {
      throw new Declined("an operand cannot be a LIMIT or an OFFSET");
    }
    if (node instanceof Node.Apply apply) {
      return new Call(
          apply.op(), Lists.map(apply.operands(), each -> Objects.requireNonNull(count(each))));
    }
    return node == null ? null : ExpressionBinder.leaf(node);
  }

  boolean isOutermost(Query query) {
    return query == outermost;
  }

  String key(Name column) {
    return context.dialect().columnKey(column.value());
  }

  String tableKey(Name table) {
    return context.dialect().tableKey(table.value());
  }
}
