package dev.unknot.plan.bind;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds a block's Aggregate, and restates the clauses after GROUP BY over its output. */
final class Grouper {
  /** Types that no rule compares, but that a database with strict types can group. */
  private static final Pattern GROUPABLE =
      Pattern.compile(
          "jsonb|interval|inet|cidr|money|tsvector|timetz|enum|\\w+range|_(text|varchar|int[248]|numeric|uuid|date)");

  private final Context context;
  private final Rel input;
  private final List<String> groupingSets;

  private final Map<Column, Expr> inSubqueries;
  private final List<Item> keys = new ArrayList<>();
  private final Map<Expr, Column> keyColumns = new HashMap<>();
  private final Map<Expr, Item> calls = new LinkedHashMap<>();

  private @Nullable Columns determined;

  Grouper(
      Context context,
      Rel input,
      List<Expr> keys,
      List<String> groupingSets,
      Map<Column, Expr> inSubqueries) {
    this.inSubqueries = inSubqueries;
    this.context = context;
    this.input = input;
    this.groupingSets = groupingSets;

    for (Expr key : keys) {
      if (!groupingSets.isEmpty() && key.free().isEmpty()) {
        // It is NULL in the other sets, and the same constant elsewhere in the list may not be.
        throw new Declined("a grouping set holds a constant");
      }
      if (keyColumns.containsKey(key) && groupingSets.contains(" WITH ROLLUP")) {
        throw new Declined("ROLLUP has one key twice, and makes each NULL in other rows");
      }
      if (!groupingSets.isEmpty() || !keyColumns.containsKey(key)) {
        addKey(key);
      }
    }
  }

  static boolean isAggregate(Expr expression) {
    return Exprs.is(expression, Op.Kind.FILTER)
        || (expression instanceof Call call && call.op().hasRole(Builtin.Role.AGGREGATE));
  }

  /** Whether it holds an aggregate that is not the function of a window. */
  static boolean hasAggregate(Expr expression) {
    if (Exprs.is(expression, Op.Kind.OVER)) {
      return Lists.any(windowArguments(expression), Grouper::hasAggregate);
    }
    return isAggregate(expression) || Lists.any(expression.operands(), Grouper::hasAggregate);
  }

  private static List<Expr> windowArguments(Expr over) {
    List<Expr> arguments = new ArrayList<>(over.operands().subList(1, over.operands().size()));
    Expr function = over.operands().get(0);
    if (Exprs.is(function, Op.Kind.FILTER)) {
      arguments.add(function.operands().get(1));
    }
    arguments.addAll(Exprs.function(function).operands());
    return arguments;
  }

  Expr restate(Expr expression) {
    Column key = expression.free().isEmpty() ? null : keyColumns.get(expression);
    if (key != null) {
      return key;
    } else if (Exprs.is(expression, Op.Kind.OVER)) {
      Expr function = expression.operands().get(0);
      return Exprs.mapOperands(
          expression,
          operand -> operand == function ? restateArguments(operand) : restate(operand));
    } else if (isAggregate(expression)) {
      return aggregate((Call) expression);
    } else if (expression instanceof Column column) {
      Expr call = inSubqueries.get(column);
      return call != null
          ? aggregate((Call) call)
          : input.columns().contains(column) ? dependent(column) : column;
    }
    Expr mapped = Exprs.mapOperands(expression, this::restate);
    if (mapped instanceof Subquery subquery) {
      Map<Column, Expr> outside = new HashMap<>();
      subquery
          .plan()
          .free()
          .within(input.columns().plus(Columns.of(inSubqueries.keySet())))
          .forEach(column -> outside.put(column, restate(column)));
      return subquery.with(Rels.substitute(subquery.plan(), outside));
    }
    return mapped;
  }

  private Expr restateArguments(Expr function) {
    Expr first = Exprs.is(function, Op.Kind.FILTER) ? function.operands().get(0) : null;
    return Exprs.mapOperands(
        function, operand -> operand == first ? restateArguments(operand) : restate(operand));
  }

  private Expr aggregate(Call call) {
    if (!call.free().isEmpty() && !call.free().intersects(input.columns())) {
      throw new Declined("an aggregate belongs to an enclosing query");
    }
    return calls.computeIfAbsent(call, context::item).column();
  }

  /** A column that is not grouped by has one value in a group if its table has one row there. */
  private Column dependent(Column column) {
    if (determined == null) {
      determined =
          groupingSets.isEmpty()
              ? Dependencies.wholeRows(
                  input,
                  Columns.readBy(Lists.filter(Item.values(keys), key -> key instanceof Column)),
                  context)
              : Columns.NONE;
    }
    SqlType type = column.type();
    if (!determined.contains(column)) {
      throw new Declined("the column " + column.name() + " is neither grouped by nor aggregated");
    } else if (type.family() == SqlType.Family.UNKNOWN
        && context.has(Errors.STRICT)
        && !GROUPABLE.matcher(type.name()).matches()) {
      throw new Declined(
          "the column "
              + column.name()
              + " would have to be grouped by, and its type may not allow that");
    }
    return addKey(column);
  }

  private Column addKey(Expr value) {
    Item key = context.item(value);
    keys.add(key);
    keyColumns.putIfAbsent(value, key.column());
    return key.column();
  }

  Rel build() {
    if (keys.isEmpty() && calls.isEmpty()) {
      aggregate(context.call("COUNT"));
    }
    // H2 spells every view without groups so.
    boolean whole = keys.isEmpty() && groupingSets.equals(List.of("()"));
    return new Aggregate(
        input, Lists.concat(keys, calls.values()), keys.size(), whole ? List.of() : groupingSets);
  }
}
