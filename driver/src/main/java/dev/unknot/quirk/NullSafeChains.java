package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Existence;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where {@code <=>} closes a chain of equalities, MySQL and MariaDB may look rows up by it, and
 * then let NULLs pass all of them. Inferred filters can close such a chain, and where the original
 * has one, another plan may give another answer. The chain can run through whatever they merge.
 *
 * <p>Evidence: {@code null-safe-link-in-a-chain}, {@code null-safe-test-beside-an-equality}.
 */
final class NullSafeChains extends Quirk {
  static final Quirk QUIRK = new NullSafeChains();

  private NullSafeChains() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return closesChain(original) || closesChain(rewrite)
        ? "the database could take an equality for the null-safe one beside it"
        : null;
  }

  private static boolean closesChain(Plan plan) {
    Chains chains = new Chains();
    plan.trees().forEach(tree -> Rels.forEach(tree, chains::add));
    return Lists.any(chains.nullSafe, test -> chains.links(test.operands()));
  }

  /** The sets of columns that equalities and aliases link. */
  private static final class Chains {
    private final Map<Expr, Expr> next = new HashMap<>();
    private final List<Expr> nullSafe = new ArrayList<>();

    void add(Rel rel) {
      if (rel instanceof Project project) {
        project.items().forEach(item -> link(item.column(), item.value()));
      } else if (rel instanceof Filter || rel instanceof Join) {
        Exprs.conjuncts(rel.expressions()).forEach(this::addTest);
      }
    }

    private void addTest(Expr test) {
      List<Expr> operands = test.operands();
      if (Exprs.is(test, Op.Kind.SAME)) {
        nullSafe.add(test);
      } else if (Exprs.isEquality(test)) {
        link(operands.get(0), operands.get(1));
      } else if (test instanceof Subquery subquery && Existence.isIn(subquery)) {
        for (int i = 0; i < operands.size(); i++) {
          link(operands.get(i), subquery.plan().output().get(i));
        }
      }
    }

    private void link(Expr one, Expr other) {
      if (one instanceof Column && other instanceof Column && !end(one).equals(end(other))) {
        next.put(end(one), end(other));
      }
    }

    boolean links(List<Expr> pair) {
      return !pair.get(0).equals(pair.get(1)) && end(pair.get(0)).equals(end(pair.get(1)));
    }

    private Expr end(Expr column) {
      Expr further = next.get(column);
      return further == null ? column : end(further);
    }
  }
}
