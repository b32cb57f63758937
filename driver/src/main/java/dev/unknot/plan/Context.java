package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Trait;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** What planning one statement shares: the dialect, new columns, and what is known of plans. */
public final class Context {
  /** The most columns that planning may define, which bounds its memory. */
  public static final int MAX_COLUMNS = 500_000;

  private final Dialect dialect;
  private final Budget budget;
  private final Assumptions assumptions;
  private final Types types;
  private final Nulls nulls;
  private final Keys keys;
  private final Failures failures;
  private final Views views = new Views(this);
  private final Set<Column> probes = new HashSet<>();
  private final Set<Column> marks = new HashSet<>();
  private final Map<Cte, Rel> offeredBodies = new HashMap<>();
  private final Map<Plan, Sources> sources = new WeakHashMap<>();
  private int lastId;
  private int lastBoundId;

  public Context(Dialect dialect, Budget budget) {
    this(dialect, budget, Assumptions.NONE);
  }

  public Context(Dialect dialect, Budget budget, Assumptions assumptions) {
    this.assumptions = assumptions;
    this.dialect = dialect;
    this.budget = budget;
    this.types = new Types(dialect, budget);
    this.nulls = new Nulls();
    this.keys = new Keys(types, nulls);
    this.failures = new Failures(dialect, types, keys);
  }

  public Dialect dialect() {
    return dialect;
  }

  public boolean has(Trait trait) {
    return dialect.has(trait);
  }

  public Budget budget() {
    return budget;
  }

  public Assumptions assumptions() {
    return assumptions;
  }

  public Types types() {
    return types;
  }

  public Nulls nulls() {
    return nulls;
  }

  public Keys keys() {
    return keys;
  }

  public Failures failures() {
    return failures;
  }

  public Views views() {
    return views;
  }

  public Sources sources(Plan plan) {
    return sources.computeIfAbsent(plan, Sources::new);
  }

  public Column column(String name, SqlType type, Table.@Nullable Field origin) {
    budget.spend(1);
    if (++lastId > MAX_COLUMNS) {
      throw new Declined("planning it would take more than " + MAX_COLUMNS + " columns");
    }
    return new Column(lastId, name, type, origin);
  }

  /** Notes that every column of the statement as written has been made. */
  public void finishBinding() {
    lastBoundId = lastId;
  }

  public boolean isMadeByRules(Column column) {
    return column.id() > lastBoundId;
  }

  /** Marks a subquery that a rule has chosen to run for each row, so that no other undoes it. */
  public Subquery keepCorrelated(Subquery subquery) {
    probes.add(subquery.plan().output().get(0));
    return subquery;
  }

  public boolean staysCorrelated(Subquery subquery) {
    return Lists.any(subquery.plan().output(), probes::contains);
  }

  /** A new column of the same name and type. */
  public Column twin(Column column) {
    Column twin = column(column.name(), column.type(), column.origin());
    if (isMark(column)) {
      marks.add(twin);
    }
    return twin;
  }

  /** A constant for the optional side of a join, which is only tested for NULL. */
  public Item mark() {
    Item mark = item("found", Literal.ONE);
    marks.add(mark.column());
    return mark;
  }

  public boolean isMark(Column column) {
    return marks.contains(column);
  }

  /** A new column that holds a value. */
  public Item item(String name, Expr value) {
    Table.Field origin = value instanceof Column column ? column.origin() : null;
    return new Item(column(name, types.stored(value), origin), value);
  }

  /** The same, named after the value. */
  public Item item(Expr value) {
    String name = "v";
    if (value instanceof Column column) {
      name = column.name();
    } else if (value instanceof Call
        && (Exprs.is(value, Op.Kind.FUNCTION)
            || Exprs.is(value, Op.Kind.FILTER)
            || Exprs.is(value, Op.Kind.OVER))) {
      name = Exprs.function(value).op().name();
    }
    return item(name, value);
  }

  public Cte cte(String name, String hint, boolean recursive, Rel definition) {
    return new Cte(++lastId, name, hint, recursive, definition);
  }

  /** Notes the body of a CTE that an offer reads, for the case that it is taken. */
  public void define(Cte cte, Rel body) {
    offeredBodies.put(cte, body);
  }

  /** The plan with the bodies of the {@linkplain #define offered} CTEs that it reads. */
  public Plan completed(Plan plan) {
    Map<Cte, Rel> bodies = new LinkedHashMap<>(plan.bodies());
    for (Rel tree : offeredBodies.isEmpty() ? List.<Rel>of() : plan.trees()) {
      Rels.forEach(
          tree,
          rel -> {
            if (rel instanceof CteScan scan) {
              bodies.computeIfAbsent(scan.cte(), offeredBodies::get);
            }
          });
    }
    return bodies.size() == plan.bodies().size() ? plan : new Plan(plan.root(), bodies);
  }

  public CteScan scan(Cte cte) {
    return new CteScan(cte, Lists.map(cte.output(), this::twin));
  }

  /** A call of a function that every dialect has. */
  public Call call(String name, Expr... operands) {
    Builtin builtin = Objects.requireNonNull(dialect.builtin(name, operands.length));
    return new Call(Op.function(name, operands.length, builtin), operands);
  }

  /** A comparison, spelled so that it keeps its collation if its operands move. */
  public Call comparison(Expr left, String symbol, Expr right) {
    if (types.mixesCollations(List.of(left, right))) {
      if (left instanceof Column column && column.origin() != null) {
        return new Call(Op.collated(symbol), left, right);
      } else if (!(left instanceof Column)
          && right instanceof Column column
          && column.origin() != null) {
        return new Call(Op.collated(Exprs.mirrored(symbol)), right, left);
      }
    }
    return new Call(Op.of(Op.Kind.COMPARE, symbol), left, right);
  }

  /** A value that is equal for two rows only if nothing can tell the given one's values apart. */
  public Expr fingerprint(Expr value) {
    Builtin builtin =
        new Builtin(Builtin.Role.SCALAR, Builtin.Result.FINGERPRINT, Set.of(Promise.SAFE));
    return new Call(
        new Op(Op.Kind.FUNCTION, "FINGERPRINT", dialect.fingerprint(types().of(value)), builtin),
        value);
  }

  /** The value where the status is NULL, and elsewhere {@linkplain Dialect#raising its error}. */
  public Expr raising(Expr status, Expr value) {
    Op test = new Op(Op.Kind.OPERATOR, "raise", dialect.raising(), null);
    return new Call(Op.RAISING_CASE, new Call(test, status), value);
  }

  /** An aggregate that sees only the rows for which all conditions are true. */
  public Expr filtered(Expr aggregate, List<Expr> conditions) {
    if (conditions.isEmpty()) {
      return aggregate;
    } else if (!Exprs.is(aggregate, Op.Kind.FILTER)) {
      return new Call(Op.FILTER, aggregate, Exprs.and(conditions));
    }
    // Nested, so that the aggregate's own condition still sees only the rows that it saw before.
    Expr own = aggregate.operands().get(1);
    Expr both =
        failures.canFail(own)
            ? Exprs.when(Exprs.and(conditions), own)
            : Exprs.and(Lists.concat(conditions, List.of(own)));
    return new Call(Op.FILTER, aggregate.operands().get(0), both);
  }

  /** The same value with new columns in its subqueries, so that it can stand in a second place. */
  public Expr withOwnSubqueries(Expr value) {
    return Exprs.mapSubqueries(value, nested -> nested.with(copy(nested.plan())));
  }

  /** The same plan with new columns, in the same order. */
  public Rel copy(Rel rel) {
    return copy(rel, new HashMap<>());
  }

  private Rel copy(Rel rel, Map<Column, Column> twins) {
    budget.spend(1);
    List<Rel> inputs = Lists.map(rel.inputs(), input -> copy(input, twins));
    List<Expr> expressions = Lists.map(rel.expressions(), value -> copy(value, twins));
    List<Column> defined =
        Lists.map(rel.defined(), column -> twins.computeIfAbsent(column, this::twin));
    return rel.with(inputs, expressions, defined);
  }

  private Expr copy(Expr expression, Map<Column, Column> twins) {
    if (!expression.hasSubquery()) {
      return Exprs.substitute(expression, twins);
    }
    Expr mapped = Exprs.mapOperands(expression, operand -> copy(operand, twins));
    return mapped instanceof Subquery subquery
        ? subquery.with(copy(subquery.plan(), twins))
        : mapped;
  }
}
