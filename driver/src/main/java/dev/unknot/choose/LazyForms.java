package dev.unknot.choose;

import dev.unknot.plan.Lists;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Forms that, but for the first, are planned only when asked for: the first is mostly enough. */
final class LazyForms extends AbstractList<Form> {
  private final List<Form> found = new ArrayList<>();
  private @Nullable Supplier<List<Form>> pending;

  /** Of the others, one that repeats an earlier text is dropped. */
  LazyForms(@Nullable Form first, Supplier<List<Form>> others) {
    if (first != null) {
      found.add(first);
    }
    this.pending = others;
  }

  /** Planning shares its caches, and does no I/O. */
  private synchronized boolean has(int index) {
    if (found.size() <= index && pending != null) {
      List<Form> others = pending.get();
      pending = null;
      for (Form form : others) {
        if (!Lists.any(found, known -> known.sql().equals(form.sql()))) {
          found.add(distinctlyNamed(form));
        }
      }
    }
    return index < found.size();
  }

  /** Two forms can take the same steps and differ in details. */
  private Form distinctlyNamed(Form form) {
    int namesakes =
        Lists.filter(
                found,
                known ->
                    known.recipe().equals(form.recipe())
                        || known.recipe().startsWith(form.recipe() + " ("))
            .size();
    return namesakes == 0 ? form : form.named(form.recipe() + " (" + (namesakes + 1) + ")");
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
