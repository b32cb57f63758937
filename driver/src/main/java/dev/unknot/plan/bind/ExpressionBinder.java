package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Role;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.dialect.Grammar.Syntax;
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
import dev.unknot.plan.Marker;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Frame;
import dev.unknot.sql.Node;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause. Aggregates and windows stay in place, for the caller. */
final class ExpressionBinder {

  private final Binder binder;
  private final Scope scope;
  private final @Nullable List<Query.NamedWindow> windows;
  private final Function<Name, @Nullable Expr> aliases;

  /** For a clause that allows neither aggregates nor windows. */
  ExpressionBinder(Binder binder, Scope scope) {
    this(binder, scope, null, name -> null);
  }

  /**
   * For any clause.
   *
   * @param windows the block's named windows; null where aggregates and windows are not allowed
   * @param aliases the select-list entry that a bare name means outside aggregates, if any
   */
  ExpressionBinder(
      Binder binder,
      Scope scope,
      @Nullable List<Query.NamedWindow> windows,
      Function<Name, @Nullable Expr> aliases) {
    this.binder = binder;
    this.scope = scope;
    this.windows = windows;
    this.aliases = aliases;
  }

  static Expr leaf(Node node) {
    return node instanceof Node.Constant constant
        ? new Literal(constant.text(), constant.kind())
        : new Marker(((Node.Marker) node).index());
  }

  Expr bind(Node node) {
    if (node instanceof Node.Reference reference) {
      Expr alias = reference.parts().size() == 1 ? aliases.apply(reference.parts().get(0)) : null;
      return alias == null ? scope.resolve(reference.parts()) : alias;
    } else if (node instanceof Node.Apply apply) {
      Expr special = rowAgainstSubquery(apply);
      if (special != null) {
        return special;
      }
      List<Expr> operands = bindAll(apply.operands());
      if (apply.op().name().startsWith("->") && binder.context.has(Syntax.SYMBOLIC_LOGIC)) {
        // These operators take nothing but a column's name, which a rewrite may replace.
        Expr part = binder.context.call("JSON_EXTRACT", operands.get(0), operands.get(1));
        return apply.op().name().equals("->") ? part : binder.context.call("JSON_UNQUOTE", part);
      }
      Call call =
          apply.op().kind() == Op.Kind.COMPARE
              ? binder.context.comparison(operands.get(0), apply.op().name(), operands.get(1))
              : new Call(apply.op(), operands);
      binder.hazards.tested(call);
      return Plainly.written(call, binder.context);
    } else if (node instanceof Node.Invoke invoke) {
      return invoke(invoke);
    } else if (node instanceof Node.Nested nested) {
      return subquery(nested);
    } else if (node instanceof Node.ArrayOf array) {
      return arrayOf(array.query());
    } else if (node instanceof Node.Star) {
      throw new Declined("* stands for a whole row where that is not understood");
    } else if (node instanceof Node.Marker marker && !binder.operands.isEmpty()) {
      return binder.operands.get(marker.index() - 1);
    }
    return leaf(node);
  }

  private List<Expr> bindAll(List<Node> nodes) {
    return Lists.map(nodes, this::bind);
  }

  private List<Expr> arguments(Node.Invoke invoke) {
    return Lists.map(
        invoke.operands(),
        node -> {
          Expr row =
              invoke.op().isDistinct()
                  ? null
                  : WholeRows.argument(node, invoke.op().name(), scope, binder.context);
          return row == null ? bind(node) : row;
        });
  }

  /** {@code (a, b) = (SELECT ...)}, which is IN where the subquery has exactly one row. */
  private @Nullable Expr rowAgainstSubquery(Node.Apply apply) {
    if (!apply.op().equals(Op.EQUALS)
        || !(apply.operands().get(0) instanceof Node.Apply row)
        || row.op().kind() != Op.Kind.ROW
        || !(apply.operands().get(1) instanceof Node.Nested nested)
        || nested.kind() != SubqueryKind.SCALAR) {
      return null;
    }
    Subquery in = subquery(new Node.Nested(SubqueryKind.ANY, nested.query(), row.operands(), "="));
    if (in.plan() instanceof Project
        && in.plan().input() instanceof Aggregate aggregate
        && aggregate.isUngrouped()) {
      return in;
    }
    throw new Declined("a row is compared with a subquery that may have no row, or several");
  }

  private Expr arrayOf(Query query) {
    Context context = binder.context;
    Rel rows = DerivedTables.of(binder.query(query, scope).rel(), binder);
    Column member = rows.output().get(0);
    if (rows.output().size() != 1 || member.type().name().startsWith("_")) {
      throw new Declined("ARRAY takes a subquery of arrays, or of several columns");
    }
    Item all = context.item(context.call("ARRAY_AGG", member));
    Expr members = Subquery.scalar(new Aggregate(rows, List.of(), List.of(all)));
    // Around the subquery, since ANY would take a bare one for a set of arrays.
    return context.call("COALESCE", members, new Literal("'{}'", Node.ConstantKind.STRING));
  }

  Call tableFunction(Node.Invoke invoke) {
    Op op = invoke.op();
    Builtin builtin = binder.schema.function(invoke.name(), op.name(), invoke.operands().size());
    if (builtin.role() != Role.TABLE) {
      throw new Declined("the columns of the table function " + op.name() + " are not known");
    }
    return new Call(op.bound(builtin), bindAll(invoke.operands()));
  }

  /** A column in place of an aggregate that reads only the rows of an enclosing query. */
  private Expr ofEnclosingQuery(Call aggregate) {
    Scope owner =
        aggregate.free().isEmpty() || aggregate.hasSubquery()
            ? null
            : scope.owning(aggregate.free());
    if (owner == null) {
      throw new Declined(aggregate.op().name() + " is not allowed in its clause");
    }
    Column column = binder.context.item(aggregate).column();
    owner.aggregatesInSubqueries.put(column, aggregate);
    return column;
  }

  private Subquery subquery(Node.Nested nested) {
    List<Expr> operands = bindAll(nested.operands());

    Rel plan = binder.query(nested.query(), scope).rel();

    if (nested.kind() != SubqueryKind.EXISTS
        && plan.output().size() != Math.max(1, operands.size())) {
      throw new Declined("a subquery has more or fewer columns than its place takes");
    }
    if (nested.kind() == SubqueryKind.SCALAR
        || (!operands.isEmpty() && binder.context.has(Meaning.PADS_ONLY_COLUMNS))) {
      binder.hazards.detached(plan.output().get(0));
    }
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.get(i) instanceof Column column) || column.origin() == null) {
        binder.hazards.mixed(List.of(operands.get(i), plan.output().get(i)));
      }
    }
    if (nested.kind() == SubqueryKind.SCALAR
        && plan instanceof Project
        && !plan.free().isEmpty()
        && plan.output().get(0).type().is(Mark.ENUMERATED)) {
      // Spelt out, so that it is still a name, and no position, once it has left the subquery.
      Expr name = binder.context.call("CONCAT", plan.expressions().get(0));
      Column named = binder.context.column("concat", SqlType.UNKNOWN.with(Mark.ENUMERATED), null);
      plan = new Project(plan.input(), List.of(new Item(named, name)));
    }
    binder.hazards.searched(operands, plan);
    return new Subquery(nested.kind(), plan, operands, nested.comparison());
  }

  private Expr invoke(Node.Invoke invoke) {
    String name = invoke.op().name();
    Builtin builtin =
        name.equals("GROUPING")
            ? Builtin.GROUPING
            : binder.schema.function(invoke.name(), name, invoke.operands().size());
    Op op = invoke.op().bound(builtin);
    boolean aggregates = builtin.role() == Role.AGGREGATE;
    if (!aggregates && builtin.role() != Role.WINDOW) {
      if (invoke.over() != null || invoke.filter() != null || op.isDistinct() || op.isOrdered()) {
        throw new Declined(name + " is not an aggregate");
      }
      if (builtin.role() == Role.TABLE
          && (windows == null
              || !binder.context.has(Scoping.DERIVES_NAMES)
              || builtin.equals(Builtin.STABLE_TABLE))) {
        throw new Declined(name + " gives rows, and is not allowed in its clause");
      }
      Call call = new Call(op, arguments(invoke));
      binder.hazards.applied(call);
      if (name.equals("NULLIF") || name.equals("MIN") || name.equals("MAX")) {
        binder.hazards.tested(call);
      }
      return call;
    } else if (aggregates && invoke.operands().isEmpty() && !name.equals("COUNT")) {
      throw new Declined(name + " has no argument");
    } else if (windows == null && aggregates && invoke.over() == null && invoke.filter() == null) {
      return ofEnclosingQuery(new Call(op, bindAll(invoke.operands())));
    } else if (windows == null || (!aggregates && invoke.over() == null)) {
      throw new Declined(name + " is not allowed in its clause");
    }
    ExpressionBinder inner = invoke.over() == null ? new ExpressionBinder(binder, scope) : this;
    Call function = new Call(op, inner.arguments(invoke));
    binder.hazards.applied(function);
    Expr call = function;
    binder.schema.aggregated(invoke.name(), call.operands());
    if (invoke.filter() != null) {
      call = new Call(Op.FILTER, call, inner.bind(invoke.filter()));
    }
    return invoke.over() == null ? call : over(call, inherit(invoke.over(), windows));
  }

  private Expr over(Expr function, Node.Window window) {
    List<Expr> operands = new ArrayList<>(List.of(function));
    operands.addAll(bindAll(window.partition()));
    operands.addAll(bindAll(Lists.map(window.order(), Query.SortKey::value)));
    if (Exprs.contains(
        operands, part -> Exprs.is(part, Op.Kind.OVER) || SetFunctions.isCall(part))) {
      throw new Declined("a window holds another, or a function that gives rows");
    }
    return new Call(
        Op.over(
            window.partition().size(),
            Lists.map(window.order(), Query.SortKey::direction),
            Objects.requireNonNullElse(window.frame(), Frame.DEFAULT)),
        operands);
  }

  private Node.Window inherit(Node.Window window, List<Query.NamedWindow> visible) {
    Name base = window.base();
    if (base == null) {
      return window;
    } else if (!window.partition().isEmpty()) {
      throw new Declined("a window both extends another and has a partition of its own");
    }
    for (int i = 0; i < visible.size(); i++) {
      if (binder.key(visible.get(i).name()).equals(binder.key(base))) {
        Node.Window parent = inherit(visible.get(i).window(), visible.subList(0, i));
        return new Node.Window(
            null,
            parent.partition(),
            window.order().isEmpty() ? parent.order() : window.order(),
            window.frame() == null ? parent.frame() : window.frame());
      }
    }
    throw new Declined("there is no window " + base.spelling());
  }
}
