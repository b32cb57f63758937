package dev.unknot.plan;

import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is true of every row of a plan. Each fact is stored once, in terms of the columns where
 * values first came about, whether or not those are still in the output. Renaming or copying a
 * column therefore adds an alias and never a fact. After Spark PR 49117.
 */
public final class Constraints {
  /** An alias of a larger expression is treated as a value of its own. */
  private static final int MAX_ALIAS_SIZE = 500;

  private final Types types;
  private final Map<Column, Expr> aliases;
  private final Set<Expr> facts;
  private @Nullable Map<Expr, List<Call>> boundsByValue;

  private Constraints(Types types, Map<Column, Expr> aliases, Set<Expr> facts) {
    this.types = types;
    this.aliases = aliases;
    this.facts = facts;
  }

  /** Derives constraints, once for each node. */
  public static final class Deriver {
    private final Types types;
    private final Constraints none;
    private final Map<Rel, Constraints> known = new IdentityHashMap<>();

    public Deriver(Types types) {
      this.types = types;
      this.none = new Constraints(types, Map.of(), Set.of());
    }

    public Constraints of(Rel rel) {
      Constraints constraints = known.get(rel);
      if (constraints == null) {
        constraints = derive(rel);
        types.budget.spend(1 + constraints.facts.size() / 4);
        known.put(rel, constraints);
      }
      return constraints;
    }

    private Constraints derive(Rel rel) {
      if (rel instanceof Filter) {
        return of(rel.input()).assuming(rel.expressions());
      } else if (rel instanceof Join join && join.kind() != Join.Kind.FULL) {
        return join.isInner()
            ? of(join.left()).and(of(join.right())).assuming(rel.expressions())
            : of(join.left());
      } else if (rel instanceof Project project) {
        return of(rel.input()).through(project.items());
      } else if (rel instanceof Aggregate aggregate && aggregate.isPlainlyGrouped()) {
        return of(rel.input()).through(aggregate.keys());
      } else if (rel instanceof Window || rel instanceof Order) {
        return of(rel.input());
      } else if (rel instanceof Fence) {
        return types.hasHiddenDigits(rel.input()) ? none : of(rel.input());
      }
      return rel instanceof SetOp setOp ? none.assuming(ofBranches(setOp)) : none;
    }

    private List<Expr> ofBranches(SetOp setOp) {
      Set<Expr> result = null;
      for (Rel branch :
          setOp.operator().startsWith("EXCEPT") ? List.of(setOp.input()) : setOp.inputs()) {
        Map<Expr, Column> outputs = new HashMap<>();
        for (Item pair : Item.zip(setOp.output(), branch.output())) {
          if (types.interchangeable(pair.column().type(), types.of(pair.value()))) {
            outputs.putIfAbsent(of(branch).expand(pair.value()), pair.column());
          }
        }
        List<Expr> restated =
            Lists.map(
                of(branch).facts,
                fact -> Canonical.condition(Exprs.replace(fact, outputs::get), types));
        List<Expr> own =
            Lists.filter(
                restated, fact -> !fact.free().isEmpty() && setOp.columns().covers(fact.free()));
        if (result == null) {
          result = new LinkedHashSet<>(own);
        } else if (setOp.isUnion()) {
          result.retainAll(new HashSet<>(own));
        } else {
          result.addAll(own);
        }
      }
      return result == null ? List.of() : List.copyOf(result);
    }
  }

  /** The facts, in the form that {@link #canonical} gives. */
  public Set<Expr> facts() {
    return facts;
  }

  /** A value over the plan's output, in terms of where it came about. */
  public Expr expand(Expr value) {
    return value instanceof Column column
        ? aliases.getOrDefault(column, column)
        : Canonical.value(Exprs.substitute(value, aliases), types);
  }

  /** A condition over the plan's output, as conjuncts in the form in which facts are stored. */
  public List<Expr> canonical(Expr condition) {
    Expr tested =
        condition instanceof Call call
                && call.kind() == Kind.IS_TRUTH
                && call.op().name().equals("TRUE")
            ? call.operand(0)
            : condition;
    return Exprs.conjuncts(List.of(Canonical.condition(Exprs.substitute(tested, aliases), types)));
  }

  /** Whether a condition over the plan's output is true of every row. */
  public boolean implies(Expr condition) {
    return !condition.hasSubquery() && Lists.all(canonical(condition), this::holds);
  }

  private boolean holds(Expr condition) {
    if (facts.contains(condition) || condition.equals(Literal.TRUE)) {
      return true;
    } else if (Exprs.is(condition, Kind.OR)) {
      return Lists.any(
          condition.operands(), term -> Lists.all(Exprs.conjuncts(List.of(term)), this::holds));
    }
    List<Call> bounds = bounds(condition);
    return !bounds.isEmpty() && Lists.all(bounds, this::isBounded);
  }

  /** The comparisons of an exact number with a number literal that a condition consists of. */
  private List<Call> bounds(Expr condition) {
    List<Expr> operands = condition.operands();
    if (!(Exprs.is(condition, Kind.COMPARE) || Exprs.is(condition, Kind.BETWEEN))
        || !Types.isExactNumber(types.of(operands.get(0)))
        || !Lists.all(
            operands.subList(1, operands.size()), operand -> Literal.integer(operand) != null)) {
      return List.of();
    }
    return operands.size() == 2
        ? List.of((Call) condition)
        : List.of(
            (Call) Exprs.compare(operands.get(0), ">=", operands.get(1)),
            (Call) Exprs.compare(operands.get(0), "<=", operands.get(2)));
  }

  private boolean isBounded(Call wanted) {
    if (boundsByValue == null) {
      Map<Expr, List<Call>> index = new HashMap<>();
      facts.forEach(
          fact ->
              bounds(fact)
                  .forEach(
                      bound ->
                          index
                              .computeIfAbsent(bound.operand(0), value -> new ArrayList<>())
                              .add(bound)));
      boundsByValue = index;
    }
    return Lists.any(
        boundsByValue.getOrDefault(wanted.operand(0), List.of()), known -> implies(known, wanted));
  }

  private static boolean implies(Call known, Call wanted) {
    int order =
        Objects.requireNonNull(Literal.integer(known.operand(1)))
            .compareTo(Objects.requireNonNull(Literal.integer(wanted.operand(1))));
    String have = known.op().name();
    String want = wanted.op().name();
    if (order == 0) {
      return want.contains(have);
    }
    // The known bound lies beyond the wanted one, and its values stay on that side.
    String side = order > 0 ? ">" : "<";
    return !have.equals("<>") && (have.equals("=") || have.startsWith(side)) && want.contains(side);
  }

  /** These constraints, for rows of which the conditions are also true. */
  public Constraints assuming(List<? extends Expr> conditions) {
    if (conditions.isEmpty()) {
      return this;
    }
    Set<Expr> more = new LinkedHashSet<>(facts);
    for (Expr condition : conditions) {
      more.addAll(condition.hasSubquery() ? List.of() : canonical(condition));
    }
    return new Constraints(types, aliases, more);
  }

  /** The constraints of the product of two plans. */
  public Constraints and(Constraints other) {
    Map<Column, Expr> allAliases = new HashMap<>(aliases);
    allAliases.putAll(other.aliases);
    Set<Expr> allFacts = new LinkedHashSet<>(facts);
    allFacts.addAll(other.facts);
    return new Constraints(types, allAliases, allFacts);
  }

  private Constraints through(List<Item> items) {
    Map<Column, Expr> renamed = new HashMap<>();
    Set<Expr> all = facts;
    for (Item item : items) {
      Expr value = item.value();
      if (value.free().isEmpty() && Literal.integer(value) != null) {
        all = all == facts ? new LinkedHashSet<>(facts) : all;
        all.add(Exprs.equal(item.column(), value));
      } else if (!value.hasSubquery()
          && !value.free().isEmpty()
          && value.size() <= MAX_ALIAS_SIZE) {
        Expr expanded = expand(value);
        if (expanded.size() <= MAX_ALIAS_SIZE && !expanded.equals(item.column())) {
          renamed.put(item.column(), expanded);
        }
      }
    }
    return new Constraints(types, renamed, all);
  }
}
