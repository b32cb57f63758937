package dev.unknot.choose;

import dev.unknot.plan.Lists;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Forms that are planned only when they are asked for, since the first one is mostly enough. */
final class LazyForms extends AbstractList<Form> {
  private final List<Form> found = new ArrayList<>();
  private final Deque<Supplier<@Nullable Form>> pending;

  /** Each supplier gives a form, or null; one that repeats an earlier text is dropped. */
  LazyForms(List<Supplier<@Nullable Form>> suppliers) {
    this.pending = new ArrayDeque<>(suppliers);
  }

  /** The suppliers share their caches, and do no I/O. */
  private synchronized boolean has(int index) {
    while (found.size() <= index && !pending.isEmpty()) {
      Form form = pending.remove().get();
      if (form != null && !Lists.any(found, known -> known.sql().equals(form.sql()))) {
        found.add(form);
      }
    }
    return index < found.size();
  }

  @Override
  public synchronized Form get(int index) {
    has(index);
    return found.get(index);
  }

  @Override
  public synchronized int size() {
    has(Integer.MAX_VALUE);
    return found.size();
  }

  @Override
  public boolean isEmpty() {
    return !has(0);
  }

  @Override
  public Iterator<Form> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return has(next);
      }

      @Override
      public Form next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }
    };
  }
}
