package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Role;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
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
      binder.hazards.applied(apply.op());
      List<Expr> operands = bindAll(apply.operands());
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
    } else if (node instanceof Node.Marker marker && !binder.operands.isEmpty()) {
      return binder.operands.get(marker.index() - 1);
    }
    return leaf(node);
  }

  private List<Expr> bindAll(List<Node> nodes) {
    return Lists.map(nodes, this::bind);
  }

  private Expr subquery(Node.Nested nested) {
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
      plan = new Project(plan.input(), List.of(binder.context.item(name)));
    }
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
      binder.hazards.applied(op);
      Call call = new Call(op, bindAll(invoke.operands()));
      if (name.equals("NULLIF") || name.equals("MIN") || name.equals("MAX")) {
        binder.hazards.tested(call);
      }
      return call;
    } else if (windows == null || (!aggregates && invoke.over() == null)) {
      throw new Declined(name + " is not allowed in its clause, or belongs to an enclosing query");
    }
    ExpressionBinder inner = invoke.over() == null ? new ExpressionBinder(binder, scope) : this;
    Expr call = new Call(op, inner.bindAll(invoke.operands()));
    binder.schema.aggregated(invoke.name(), call.operands());
    if (invoke.filter() != null) {
      call = new Call(Op.FILTER, call, inner.bind(invoke.filter()));
    }
    if (invoke.over() != null) {
      return over(call, inherit(invoke.over(), windows));
    }
    binder.hazards.applied(op);
    return call;
  }

  private Expr over(Expr function, Node.Window window) {
    List<Expr> operands = new ArrayList<>(List.of(function));
    operands.addAll(bindAll(window.partition()));
    operands.addAll(bindAll(Lists.map(window.order(), Query.SortKey::value)));
    if (Lists.any(
        operands, operand -> Exprs.contains(operand, part -> Exprs.is(part, Op.Kind.OVER)))) {
      throw new Declined("window functions are nested");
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
