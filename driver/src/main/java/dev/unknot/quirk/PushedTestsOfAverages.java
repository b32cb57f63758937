package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * MySQL and MariaDB move a condition that reads only a grouped table into that table, where it sees
 * an average before it is rounded: 5/3 is then not 1.6667. So a test that they would move must stay
 * such a one, and no other may become one.
 *
 * <p>Evidence: {@code filter-on-a-rounded-average}.
 */
final class PushedTestsOfAverages extends Quirk {
  static final Quirk QUIRK = new PushedTestsOfAverages();

  /** Its plain comparisons round both sides, wherever they stand. */
  private static final Versions ROUNDING = Versions.all(Product.MARIADB);

  private PushedTestsOfAverages() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    Tests before = Tests.of(original, context);
    Tests after = Tests.of(finished, context);
    after.others.retainAll(before.pushed.keySet());
    if (!before.pushed.equals(after.pushed) || !before.others.containsAll(after.others)) {
      throw new Declined("a test would see a derived table's average with other digits");
    }
    return finished;
  }

  /** The comparisons that read a stored average or quotient, with NULL for each table's column. */
  private static final class Tests {
    /** Those that may be moved, with the joins that may keep them where they are. */
    private final Map<Expr, Set<String>> pushed = new HashMap<>();

    private final Set<Expr> others = new HashSet<>();
    private final Map<Rel, String> barriers = new IdentityHashMap<>();

    static Tests of(Plan plan, Context context) {
      Tests tests = new Tests();
      if (Lists.any(plan.trees(), tree -> reaches(tree, rel -> rounds(rel, context)))) {
        plan.trees().forEach(tree -> forEachReached(tree, tests::addBarriers));
        plan.trees().forEach(tree -> forEachReached(tree, rel -> tests.add(rel, context)));
      }
      return tests;
    }

    private static boolean rounds(Rel rel, Context context) {
      return !rel.defined().isEmpty()
          && Lists.any(rel.expressions(), context.types()::hasHiddenDigits);
    }

    /** Nothing is moved out of the ON of an outer join, which a negated subquery may become. */
    private void addBarriers(Rel rel) {
      if (rel instanceof Join join && !join.isInner()) {
        barriers.put(join, "ON");
        MergedBlocks.from(join.right()).forEach(node -> barriers.put(node, "ON"));
      }
      for (Expr term : Exprs.conjuncts(rel instanceof Filter ? rel.expressions() : List.of())) {
        boolean negated = Exprs.is(term, Op.Kind.NOT);
        if ((negated ? term.operands().get(0) : term) instanceof Subquery set
            && (negated || set.kind() == SubqueryKind.ALL)) {
          MergedBlocks.from(set.plan()).forEach(node -> barriers.put(node, set.kind().name()));
        }
      }
    }

    private void add(Rel rel, Context context) {
      for (Expr term : Exprs.conjuncts(rel.expressions())) {
        Trace whole = new Trace(term, rel, context.types());
        if (whole.readsRounded) {
          boolean moves =
              (rel instanceof Filter || rel instanceof Join)
                  && whole.tables.size() <= 1
                  && !term.hasSubquery();
          forEachTest(
              term,
              test -> {
                Trace part = new Trace(test, rel, context.types());
                if (part.readsRounded && !(isPlain(test) && ROUNDING.include(context.dialect()))) {
                  if (moves) {
                    pushed
                        .computeIfAbsent(part.spelled, key -> new HashSet<>())
                        .add(barriers.getOrDefault(rel, ""));
                  } else {
                    others.add(part.spelled);
                  }
                }
              });
        }
      }
    }

    private static void forEachTest(Expr term, Consumer<Expr> action) {
      if (Types.isComparison(term) && term.operands().size() > 1) {
        action.accept(term);
      }
      term.operands().forEach(operand -> forEachTest(operand, action));
    }

    private static boolean isPlain(Expr test) {
      return Exprs.is(test, Op.Kind.COMPARE)
          && Lists.all(test.operands(), side -> side instanceof Column || side.free().isEmpty());
    }
  }

  /** Follows the columns of an expression down to the tables and groups that they come from. */
  private static final class Trace {
    private final Types types;
    private final Set<Rel> tables = new HashSet<>();
    private final Expr spelled;
    private boolean readsRounded;

    Trace(Expr value, Rel reader, Types types) {
      this.types = types;
      this.spelled = spell(value, reader.inputs());
    }

    private Expr spell(Expr value, List<Rel> rows) {
      return Exprs.replace(
          value,
          part ->
              part instanceof Column column
                  ? source(column, rows)
                  : part.hasSubquery() && part.operands().isEmpty() ? Literal.NULL : null);
    }

    private Expr source(Column column, List<Rel> rows) {
      List<Rel> owners = Lists.filter(rows, rel -> rel.columns().contains(column));
      if (owners.isEmpty()) {
        return Literal.NULL;
      }
      Rel owner = owners.get(0);
      Definition definition = Definition.of(column, owner);
      int position = owner.defined().indexOf(column);
      Expr value;
      if (definition != null) {
        value = spell(definition.value(), List.of(definition.rows()));
      } else if (position < 0) {
        value = source(column, owner.inputs());
      } else if (owner instanceof SetOp) {
        Rel branch = owner.inputs().get(0);
        value = source(branch.output().get(position), List.of(branch));
      } else {
        tables.add(owner);
        value =
            owner instanceof Aggregate
                ? spell(owner.expressions().get(position), List.of())
                : Literal.NULL;
      }
      boolean stores =
          owner instanceof Fence || (definition != null && !(owner instanceof Project));
      readsRounded |= stores && types.hasHiddenDigits(value);
      return value;
    }
  }
}
