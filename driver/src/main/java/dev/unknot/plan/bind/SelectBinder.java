package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.dialect.Grammar.Syntax;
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
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.plan.bind.Scope.Entry;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node;
import dev.unknot.sql.Op;
import dev.unknot.sql.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Binds one SELECT with its ORDER BY, as {@code
 * Project(Order(Window(Filter(Aggregate(Filter(from))))))}, or with DISTINCT as {@code
 * Order(Aggregate(Project(...)))}.
 */
final class SelectBinder {
  private static final Name NO_NAME = new Name("?column?", "\"?column?\"");
  private static final Set<Op.Kind> NAMELESS =
      EnumSet.of(Op.Kind.ARITHMETIC, Op.Kind.COMPARE, Op.Kind.AND, Op.Kind.OR);

  private final Binder binder;
  private final Context context;
  private final @Nullable Scope outer;
  private final List<Optional<Name>> names = new ArrayList<>();
  private final List<Expr> values = new ArrayList<>();
  private final List<Expr> having = new ArrayList<>();
  private final List<Expr> sortKeys = new ArrayList<>();
  private final List<String> directions = new ArrayList<>();

  SelectBinder(Binder binder, @Nullable Scope outer) {
    this.binder = binder;
    this.context = binder.context;
    this.outer = outer;
  }

  Relation bind(Query.Select select, Query.@Nullable Ordered ordered) {
    Set<String> aliases = new HashSet<>();
    for (Query.Item item : select.items()) {
      if (item.alias() != null && context.has(Scoping.ALIASES_IN_EXPRESSIONS)) {
        aliases.add(binder.key(item.alias()));
      }
    }
    FromBinder fromBinder = new FromBinder(binder, outer, aliases);
    FromBinder.Tables from = fromBinder.bind(select.from());
    Scope scope =
        new Scope(context.dialect(), outer, from.entries(), aliases, fromBinder.wholeRows());

    selectList(
        select,
        scope,
        fromBinder,
        (ordered != null || !binder.isOutermost(select)) && context.has(Scoping.DERIVES_NAMES));
    Rel rel = from.rel();
    if (select.where() != null) {
      rel = Filter.of(rel, new ExpressionBinder(binder, scope).bind(select.where()));
    }
    if (Lists.any(rel.free(), scope.aggregatesInSubqueries::containsKey)) {
      throw new Declined("an aggregate is not allowed in its clause");
    }
    rel = DerivedTables.guarding(rel, context);
    boolean columnsWin = context.has(Meaning.AFFINITY);
    if (select.having() != null) {
      having.add(
          new ExpressionBinder(
                  binder, scope, select.windows(), name -> alias(name, scope, columnsWin))
              .bind(select.having()));
    }
    ExpressionBinder late =
        new ExpressionBinder(
            binder,
            scope,
            select.windows(),
            name -> alias(name, scope, columnsWin || context.has(Scoping.KEYS_PREFER_COLUMNS)));
    List<Query.SortKey> written = ordered == null ? List.of() : ordered.keys();
    directions.addAll(Lists.map(written, Query.SortKey::direction));
    List<Node> keys = Lists.map(written, Query.SortKey::value);
    for (Node key : Lists.concat(keys, select.distinctOn())) {
      sortKeys.add(sortKey(key, late));
    }
    List<Expr> listed = List.copyOf(values);
    List<Expr> sortedBy = List.copyOf(sortKeys);
    Rel groups = grouped(rel, select, scope, late);
    boolean distinct = select.distinct();
    if (context.has(Meaning.RETYPES_STORED_TEXTS)
        && (binder.isOutermost(select) || (ordered != null && binder.isOutermost(ordered)))) {
      Aggregate own = groups instanceof Aggregate aggregate && groups != rel ? aggregate : null;
      MergedFrom merged = new MergedFrom(rel, context);
      Delivery delivery = new Delivery(merged, context);
      distinct &= own != null || !merged.isDistinctAlready(listed);
      Delivery.Clauses clauses = new Delivery.Clauses(listed, distinct, own, sortedBy);
      binder.storage = delivery.storage(clauses);
      if (delivery.mayRoundEarly(clauses)) {
        binder.hazards.add("the database's plan decides when a group's quotient is rounded");
      }
    } else if (context.has(Meaning.HIDDEN_DIGITS) && groups != rel && select.grouping() == null) {
      // The database does not store this one row, so a quotient in it keeps its digits.
      distinct = false;
    }
    Rel rows = rel;
    rel = windows(Filter.of(groups, having));
    SetFunctions sets = new SetFunctions(context);
    restate(sets::extracted);
    Rel expanded = sets.over(rel);
    if (expanded != rel && !select.distinctOn().isEmpty()) {
      throw new Declined("the database decides whether DISTINCT ON or a set function comes first");
    }
    rel = expanded;
    if (distinct) {
      return new Relation(distinct(rel, ordered), names);
    }
    boolean seen = ordered != null || binder.isOutermost(select);
    if (seen
        && context.has(Strategy.SORTS_GROUPS)
        && sortKeys.isEmpty()
        && !(rel instanceof Window)
        && groups instanceof Aggregate aggregate
        && select.grouping() != null
        && aggregate.isPlainlyGrouped()) {
      sortKeys.addAll(Item.columns(aggregate.keys()));
      directions.addAll(Collections.nCopies(sortKeys.size(), ""));
    }
    Rel block = projected(rel, ordered);
    if (rel == rows && (ordered == null || (ordered.limit() == null && ordered.offset() == null))) {
      binder.ofPlainBlocks.addAll(block.output());
    }
    return new Relation(block, names);
  }

  private void selectList(Query.Select select, Scope scope, FromBinder from, boolean derivesNames) {
    ExpressionBinder expressions =
        new ExpressionBinder(binder, scope, select.windows(), name -> null);
    for (Query.Item item : select.items()) {
      if (item.value() instanceof Node.Star star) {
        expand(star.table(), scope, from);
      } else {
        values.add(expressions.bind(item.value()));
        names.add(Optional.ofNullable(item.alias()).or(() -> ownName(item.value(), derivesNames)));
        if (item.alias() != null
            && context.has(Scoping.ALIASES_IN_EXPRESSIONS)
            && values.get(values.size() - 1) instanceof Column column) {
          // An alias that is given twice means neither column for sure.
          scope.listed.merge(binder.key(item.alias()), column, (first, second) -> null);
        }
      }
    }
    scope.listed.clear();
  }

  /** The name of an entry without an alias, where we can be sure of it. */
  private Optional<Name> ownName(Node value, boolean derives) {
    if (value instanceof Node.Reference reference) {
      Name name = reference.parts().get(reference.parts().size() - 1);
      return Optional.of(
          context.has(Syntax.KEYWORDS_AFTER_DOTS)
              ? new Name(name.value(), context.dialect().quote(name.value()))
              : name);
    } else if (!derives) {
      return Optional.empty();
    } else if (value instanceof Node.Invoke invoke && invoke.op().kind() == Op.Kind.FUNCTION) {
      String name = invoke.name().last().value();
      return Optional.of(new Name(name, context.dialect().quote(name)));
    } else if (value instanceof Node.Apply apply && apply.op().kind() == Op.Kind.CAST) {
      Node operand = apply.operands().get(0);
      return operand instanceof Node.Reference || operand instanceof Node.Invoke
          ? ownName(operand, true)
          : Optional.empty();
    }
    if (value instanceof Node.Apply apply && apply.op().kind() == Op.Kind.CASE) {
      // It is named after its ELSE, if that has a name.
      Node otherwise = apply.operands().get(apply.operands().size() - 1);
      return apply.operands().size() % 2 == 0
              || otherwise instanceof Node.Constant constant
                  && constant.kind() != Node.ConstantKind.OTHER
                  && !constant.text().matches("(?i)(DATE|TIME|TRUE|FALSE|CURRENT).*")
          ? Optional.of(new Name("case", "\"case\""))
          : otherwise instanceof Node.Reference ? ownName(otherwise, true) : Optional.empty();
    }
    boolean nameless =
        value instanceof Node.Apply apply
            ? NAMELESS.contains(apply.op().kind())
            : value instanceof Node.Constant constant
                && (constant.kind() == Node.ConstantKind.INTEGER
                    || constant.kind() == Node.ConstantKind.STRING);
    return nameless ? Optional.of(NO_NAME) : Optional.empty();
  }

  private void expand(@Nullable Name table, Scope scope, FromBinder from) {
    List<Entry> entries =
        Lists.filter(
            scope.entries(),
            entry ->
                entry.starred()
                    && (table == null
                        ? entry.bare()
                        : entry.table().equals(binder.tableKey(table))));
    if (entries.isEmpty()
        || (table == null && from.starIsUnclear())
        || (table != null
            && !context.dialect().grammar().using().keepsQualified()
            && !Lists.all(entries, Entry::bare))) {
      throw new Declined("it is unclear which columns * stands for");
    }
    for (Entry entry : entries) {

      values.add(entry.value());
      names.add(entry.name());
    }
  }

  /** The select-list entry that a name means within an expression, if no column has that name. */
  private @Nullable Expr alias(Name name, Scope scope, boolean columnsWin) {
    if (!context.has(Scoping.ALIASES_IN_EXPRESSIONS)) {
      return null;
    }
    Node reference = new Node.Reference(List.of(name));
    int position = binder.outputPosition(reference, names, values);
    if (position < 0) {
      return null;
    }
    Expr column = scope.find(List.of(name));
    if (column != null && !column.equals(values.get(position)) && !columnsWin) {
      throw new Declined(
          "it is unclear whether " + name.spelling() + " means a column or an alias");
    } else if (column == null && PlanHazards.isRandom(values.get(position))) {
      throw new Declined("it calls a volatile function");
    }
    return column == null ? values.get(position) : column;
  }

  private Expr sortKey(Node key, ExpressionBinder late) {
    int position = binder.outputPosition(key, names, values);
    if (position >= 0) {
      if (PlanHazards.isRandom(values.get(position))) {
        throw new Declined("it calls a volatile function");
      }
      return values.get(position);
    } else if (key instanceof Node.Reference reference
        && reference.parts().size() == 1
        && context.has(Scoping.DERIVES_NAMES)) {
      String wanted = binder.key(reference.parts().get(0));
      for (int i = 0; i < values.size(); i++) {
        if (names.get(i).isEmpty() && mayBeNamed(values.get(i), wanted)) {
          throw new Declined(
              "it is unclear what " + reference.parts().get(0).spelling() + " means in ORDER BY");
        }
      }
    }
    return late.bind(key);
  }

  private static boolean mayBeNamed(Expr value, String name) {
    if (value instanceof Subquery subquery) {
      return subquery.plan().output().get(0).name().equalsIgnoreCase(name) || name.equals("exists");
    } else if (value instanceof Call call) {
      boolean inherits =
          call.kind() == Op.Kind.CAST
              || call.kind() == Op.Kind.CASE
              || call.kind() == Op.Kind.SIMPLE_CASE
              || call.kind() == Op.Kind.COLLATE
              || call.kind() == Op.Kind.OVER
              || call.kind() == Op.Kind.FILTER
              || call.op().name().equals("[]");
      return call.op().name().equalsIgnoreCase(name)
          || (inherits && Lists.any(call.operands(), operand -> mayBeNamed(operand, name)));
    }
    return value instanceof Column column && column.name().equals(name);
  }

  private Rel grouped(Rel input, Query.Select select, Scope scope, ExpressionBinder late) {
    Query.Grouping grouping = select.grouping();
    List<Expr> later = Lists.concat(Lists.concat(values, having), sortKeys);
    if (grouping == null
        && scope.aggregatesInSubqueries.isEmpty()
        && !Lists.any(later, Grouper::hasAggregate)) {
      if (having.isEmpty() || context.has(Scoping.HAVING_FILTERS_ROWS)) {
        return input;
      }
      throw new Declined("HAVING has neither GROUP BY nor an aggregate");
    }
    List<Expr> keys =
        grouping == null
            ? List.of()
            : Lists.map(flattened(grouping), key -> groupKey(key, scope, late));
    if (grouping != null
        && !grouping.pieces().isEmpty()
        && Lists.any(keys, key -> Collections.frequency(values, key) > 1)) {
      throw new Declined("a key of its grouping sets is listed twice, and may be NULL only once");
    }
    // A function that gives rows and is grouped by runs before the grouping.
    SetFunctions sets = new SetFunctions(context);
    keys = Lists.map(keys, sets::extracted);
    restate(sets::restated);
    Grouper grouper =
        new Grouper(
            context,
            sets.over(input),
            keys,
            grouping == null ? List.of() : grouping.pieces(),
            scope.aggregatesInSubqueries);
    restate(grouper::restate);
    return grouper.build();
  }

  /** Where {@code GROUP BY (a, b)} groups by both columns. */
  private List<Node> flattened(Query.Grouping grouping) {
    List<Node> keys = grouping.keys();
    return keys.size() == 1
            && grouping.pieces().isEmpty()
            && keys.get(0) instanceof Node.Apply row
            && row.op().kind() == Op.Kind.ROW
            && context.has(Scoping.DERIVES_NAMES)
            && Lists.all(row.operands(), Node.Reference.class::isInstance)
        ? row.operands()
        : keys;
  }

  private Expr groupKey(Node key, Scope scope, ExpressionBinder late) {
    Expr column = key instanceof Node.Reference reference ? scope.find(reference.parts()) : null;
    boolean isColumn =
        column != null && (!context.has(Scoping.GROUPS_BY_ALIAS) || values.contains(column));
    int position = isColumn ? -1 : binder.outputPosition(key, names, values);
    Expr value = position >= 0 ? values.get(position) : column != null ? column : late.bind(key);
    if (Grouper.hasAggregate(value)
        || Exprs.contains(value, part -> Exprs.is(part, Op.Kind.OVER))
        || Exprs.is(value, Op.Kind.ROW)) {
      throw new Declined("GROUP BY holds an aggregate, a window or a row");
    }
    return value;
  }

  private Rel windows(Rel input) {
    Map<Expr, Item> calls = new LinkedHashMap<>();
    restate(expression -> withoutWindows(expression, calls));
    if (Lists.any(
        having,
        condition ->
            condition.free().intersects(Columns.of(Item.columns(List.copyOf(calls.values())))))) {
      throw new Declined("HAVING holds a window function");
    }
    return calls.isEmpty() ? input : new Window(input, List.copyOf(calls.values()));
  }

  private Expr withoutWindows(Expr expression, Map<Expr, Item> calls) {
    return Exprs.is(expression, Op.Kind.OVER)
        ? calls.computeIfAbsent(expression, context::item).column()
        : Exprs.mapOperands(expression, operand -> withoutWindows(operand, calls));
  }

  private void restate(UnaryOperator<Expr> mapper) {
    values.replaceAll(mapper);
    having.replaceAll(mapper);
    sortKeys.replaceAll(mapper);
  }

  private List<Item> items() {
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Expr value = values.get(i);

      items.add(
          names
              .get(i)
              .map(name -> context.item(name.value(), value))
              .orElseGet(() -> context.item(value)));
    }
    return items;
  }

  private Rel distinct(Rel input, Query.@Nullable Ordered ordered) {
    Project project = new Project(input, items());
    Aggregate distinct =
        new Aggregate(project, Lists.map(project.output(), context::item), List.of());
    List<Expr> keys = new ArrayList<>();
    for (Expr key : sortKeys) {
      if (!values.contains(key)) {
        throw new Declined("ORDER BY is not among the columns of DISTINCT");
      }
      keys.add(distinct.output().get(values.indexOf(key)));
    }
    return binder.order(distinct, keys, directions, ordered);
  }

  private Rel projected(Rel input, Query.@Nullable Ordered ordered) {
    // An entry that holds a subquery and is sorted by is computed once, before the sort.
    Map<Expr, Item> early = new LinkedHashMap<>();
    for (Expr key : sortKeys) {
      if (key.hasSubquery() && values.contains(key)) {
        early.computeIfAbsent(key, context::item);
      }
    }
    restate(value -> early.containsKey(value) ? early.get(value).column() : value);
    Rel sorted =
        binder.order(
            Project.extending(input, List.copyOf(early.values())), sortKeys, directions, ordered);
    return new Project(sorted, items());
  }
}
