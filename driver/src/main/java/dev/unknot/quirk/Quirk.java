package dev.unknot.quirk;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Trait;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.plan.bind.Bound;
import dev.unknot.sql.Declined;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A fault of a database, which a rewrite must avoid or keep. */
public abstract class Quirk implements Trait {
  private final List<Versions> affected;

  /** For a fault that all versions have. */
  Quirk(Product... affected) {
    this.affected = Lists.map(List.of(affected), Versions::all);
  }

  Quirk(Versions... affected) {
    this.affected = List.of(affected);
  }

  @Override
  public final boolean holdsFor(Dialect dialect) {
    return Lists.any(affected, versions -> versions.include(dialect));
  }

  /**
   * Why a statement with this node in it may not be rewritten at all; null if it may be. Asked for
   * every node of the statement as written, and of the views that it reads.
   */
  @Nullable String hazard(Rel rel, Context context) {
    return null;
  }

  /** The same for what only a whole statement shows. */
  @Nullable String hazard(Bound statement) {
    return null;
  }

  /** Why this one rewrite may not be sent; null if it may be. */
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return null;
  }

  /** Whether the database can come to harm if a timer stops this node of an original. */
  boolean forbidsTimer(Rel rel) {
    return false;
  }

  /** Whether a temporary table may give this value too little room. */
  boolean isCutWhenStored(Expr value, Types types) {
    return false;
  }

  /**
   * An equivalent of the finished plan that does not meet the fault.
   *
   * @throws Declined if there is none
   */
  Plan mend(Plan original, Plan finished, Context context) {
    return finished;
  }

  /** The same for a fault that is left in a plan as the user wrote it. */
  Plan mendRewrite(Plan original, Plan rewrite, Context context) {
    return rewrite;
  }

  /** The finished plan, unless it has a node that is a {@link #hazard}, as rules may bring in. */
  final Plan withoutHazard(Plan finished, Context context) {
    for (Rel tree : finished.trees()) {
      Rels.forEach(
          tree,
          rel -> {
            String hazard = hazard(rel, context);
            if (hazard != null) {
              throw new Declined(hazard);
            }
          });
    }
    return finished;
  }

  /** Maps every node of a plan, children first. */
  static Plan transform(Plan plan, UnaryOperator<Rel> mapper) {
    return plan.map(tree -> Rels.transform(tree, mapper));
  }

  /** Maps every subquery of a plan, the innermost first. */
  static Plan transformSubqueries(Plan plan, Function<Subquery, Expr> mapper) {
    return transform(plan, rel -> rel.mapExpressions(value -> Exprs.mapSubqueries(value, mapper)));
  }

  /** Whether the test holds for any node of a tree, or of the views and CTEs that it reads. */
  static boolean reaches(Rel tree, Predicate<Rel> test) {
    return reaches(tree, test, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static boolean reaches(Rel tree, Predicate<Rel> test, Set<Rel> seen) {
    return Rels.contains(
        tree,
        rel -> {
          Rel named =
              rel instanceof CteScan scan && !scan.cte().isRecursive()
                  ? scan.cte().definition()
                  : rel instanceof Scan scan ? scan.source().view() : null;
          return test.test(rel) || (named != null && seen.add(named) && reaches(named, test, seen));
        });
  }

  /** Visits the nodes of a tree, and of the views and CTEs that it reads. */
  static void forEachReached(Rel tree, Consumer<Rel> action) {
    reaches(
        tree,
        rel -> {
          action.accept(rel);
          return false;
        });
  }

  /** Whether the test holds for any call in a node's own expressions. */
  static boolean hasCall(Rel rel, Predicate<Call> test) {
    return Exprs.contains(rel.expressions(), part -> part instanceof Call call && test.test(call));
  }

  /** Whether the test holds for any node of a plan. */
  static boolean contains(Plan plan, Predicate<Rel> test) {
    return Lists.any(plan.trees(), tree -> Rels.contains(tree, test));
  }
}
