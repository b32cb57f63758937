package dev.unknot.choose;

import dev.unknot.plan.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the forms of a statement. It starts from the pass that follows the estimates and the one
 * that takes every bold offer. Each choice that a pass did not make is a wish for another pass.
 */
final class Search {
  private static final int MOST_CHEAP_PASSES = 12;
  private static final int MOST_BOLD_PASSES = 6;

  private final Function<Wish, Result> planner;
  private final Map<Wish, Result> results = new LinkedHashMap<>();

  /**
   * What one pass gave.
   *
   * @param form null if it changed nothing
   * @param cost the estimate of the form, or else of the original
   */
  record Result(@Nullable Form form, double cost, Executor pass) {}

  private record Lead(Wish wish, double cost) {}

  Search(Function<Wish, Result> planner) {
    this.planner = planner;
  }

  Result of(Wish wish) {
    return results.computeIfAbsent(wish, planner);
  }

  /** The form of this name, if one of the likeliest passes gives it. */
  @Nullable Result named(String recipe) {
    for (Wish wish : List.of(Wish.of(recipe), Wish.CHEAPEST)) {
      Form form = of(wish).form;
      if (form != null && form.recipe().equals(recipe)) {
        return of(wish);
      }
    }
    return null;
  }

  /** The form with the lowest estimate that so many passes find, if it clearly beats the first. */
  Result cheapest(int passes) {
    Result best = of(Wish.CHEAPEST);
    for (Result other : explore(Wish.CHEAPEST, Math.min(passes, MOST_CHEAP_PASSES))) {
      best = other.form != null && other.cost < best.cost * 0.7 ? other : best;
    }
    return best;
  }

  /**
   * Every form on offer, the lowest estimate first. Where estimates are wrong, they are so for all
   * sites of a kind, so a form that treats one site apart counts as dearer.
   */
  List<Form> all(boolean explores) {
    List<Result> found =
        Lists.concat(
            explore(Wish.CHEAPEST, explores ? MOST_CHEAP_PASSES : 1),
            explore(Wish.BOLDEST, explores ? MOST_BOLD_PASSES : 1));
    Set<Result> even = new HashSet<>();
    results.forEach((wish, result) -> even.addAll(wish.singlesOut() ? List.of() : List.of(result)));
    found.sort(Comparator.comparingDouble(result -> result.cost * (even.contains(result) ? 1 : 2)));
    List<Form> forms = new ArrayList<>();
    for (Result result : found) {
      if (result.form != null) {
        forms.add(result.form);
      }
    }
    return forms;
  }

  /** Breadth first, since estimates are too rough to follow far. */
  private List<Result> explore(Wish start, int passes) {
    List<Result> found = new ArrayList<>();
    Set<Wish> seen = new HashSet<>(Set.of(start));
    List<Lead> level = List.of(new Lead(start, 0));
    while (!level.isEmpty()) {
      List<Lead> next = new ArrayList<>();
      for (Lead lead : level) {
        Result result = of(lead.wish);
        found.add(result);
        if (found.size() >= passes) {
          return found;
        }
        result
            .pass
            .passedOver()
            .forEach(
                (choice, regret) -> {
                  if (seen.add(lead.wish.and(choice))) {
                    next.add(new Lead(lead.wish.and(choice), result.cost + regret));
                  }
                });
      }
      next.sort(Comparator.comparingDouble(Lead::cost));
      level = next;
    }
    return found;
  }
}
