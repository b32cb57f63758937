package dev.unknot.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Operations on small lists, which keep stacks shallower than streams do. */
public final class Lists {
  private Lists() {}

  public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    List<T> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return both;
  }

  public static <T, R> List<R> map(
      Collection<T> elements, Function<? super T, ? extends R> mapper) {
    List<R> mapped = new ArrayList<>(elements.size());
    for (T element : elements) {
      mapped.add(mapper.apply(element));
    }
    return mapped;
  }

  /** Returns the list itself if every element comes back as the same object. */
  public static <T> List<T> update(List<T> elements, UnaryOperator<T> mapper) {
    List<T> updated = elements;
    for (int i = 0; i < elements.size(); i++) {
      T element = mapper.apply(elements.get(i));
      if (element != elements.get(i)) {
        updated = updated == elements ? new ArrayList<>(elements) : updated;
        updated.set(i, element);
      }
    }
    return updated;
  }

  public static <T> List<T> filter(Collection<T> elements, Predicate<? super T> test) {
    List<T> kept = new ArrayList<>();
    for (T element : elements) {
      if (test.test(element)) {
        kept.add(element);
      }
    }
    return kept;
  }

  public static <T> boolean any(Collection<T> elements, Predicate<? super T> test) {
    for (T element : elements) {
      if (test.test(element)) {
        return true;
      }
    }
    return false;
  }

  public static <T> boolean all(Collection<T> elements, Predicate<? super T> test) {
    return !any(elements, element -> !test.test(element));
  }
}
