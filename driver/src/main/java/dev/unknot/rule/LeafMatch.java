package dev.unknot.rule;

import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The leaves of one region, each paired with an equal leaf of another.
 *
 * @param leaves the other region's leaves that were matched
 * @param columns for each column of the first region, its counterpart
 */
public record LeafMatch(List<Rel> leaves, Map<Column, Expr> columns) {
  /** Tables that are joined to themselves can be paired in several ways. */
  private static final int MAX_MATCHES = 24;

  /** The ways to pair every leaf of {@code from} with its own leaf of {@code to}. */
  public static List<LeafMatch> all(List<Rel> from, List<Rel> to) {
    List<String> wanted = Lists.map(from, Signature::of);
    List<String> offered = Lists.map(to, Signature::of);
    List<LeafMatch> matches = new ArrayList<>();
    List<String> left = new ArrayList<>(offered);
    if (Lists.all(wanted, left::remove)) {
      extend(
          new ArrayList<>(),
          wanted,
          offered,
          chosen -> matches.add(of(from, Lists.map(chosen, to::get))),
          matches);
    }
    return matches;
  }

  private static void extend(
      List<Integer> chosen,
      List<String> wanted,
      List<String> offered,
      Consumer<List<Integer>> found,
      List<LeafMatch> matches) {
    if (chosen.size() == wanted.size()) {
      found.accept(chosen);
      return;
    }
    for (int i = 0; i < offered.size() && matches.size() < MAX_MATCHES; i++) {
      if (offered.get(i).equals(wanted.get(chosen.size())) && !chosen.contains(i)) {
        extend(Lists.concat(chosen, List.of(i)), wanted, offered, found, matches);
      }
    }
  }

  private static LeafMatch of(List<Rel> from, List<Rel> to) {
    Map<Column, Expr> columns = new HashMap<>();
    for (int i = 0; i < from.size(); i++) {
      columns.putAll(Item.definitions(Item.zip(from.get(i).output(), to.get(i).output())));
    }
    return new LeafMatch(to, columns);
  }

  public Expr map(Expr expression) {
    return Exprs.substitute(expression, columns);
  }

  /** Whether a condition ties two of the leaves together. */
  public static boolean joins(Expr condition, List<Rel> leaves) {
    return Exprs.isEquality(condition)
        && Lists.filter(leaves, leaf -> leaf.columns().intersects(condition.free())).size() > 1;
  }
}
