package dev.unknot.plan;

import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable set of columns, in the order of their creation. */
public final class Columns extends AbstractCollection<Column> {
  public static final Columns NONE = new Columns(new Column[0]);
  private static final Comparator<Column> BY_ID = Comparator.comparingInt(Column::id);

  private final Column[] sorted;

  Columns(Column[] sorted) {
    this.sorted = sorted;
  }

  public static Columns of(Collection<Column> columns) {
    Column[] all = columns.toArray(new Column[0]);
    Arrays.sort(all, BY_ID);
    int count = 0;
    for (Column column : all) {
      if (count == 0 || all[count - 1].id() != column.id()) {
        all[count++] = column;
      }
    }
    return new Columns(count == all.length ? all : Arrays.copyOf(all, count));
  }

  /** All that the expressions read. */
  public static Columns readBy(Collection<? extends Expr> expressions) {
    Columns first = NONE;
    List<Column> more = null;
    for (Expr expression : expressions) {
      Columns free = expression.free();
      if (first.isEmpty()) {
        first = free;
      } else if (!first.covers(free)) {
        more = more == null ? new ArrayList<>(first) : more;
        more.addAll(free);
      }
    }
    return more == null ? first : of(more);
  }

  @Override
  public boolean contains(@Nullable Object candidate) {
    int id = candidate instanceof Column column ? column.id() : -1;
    int low = 0;
    int high = sorted.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int found = sorted[middle].id();
      if (found == id) {
        return true;
      }
      low = found < id ? middle + 1 : low;
      high = found < id ? high : middle - 1;
    }
    return false;
  }

  public boolean covers(Columns other) {
    for (Column column : other.sorted) {
      if (!contains(column)) {
        return false;
      }
    }
    return true;
  }

  public boolean intersects(Columns other) {
    if (isEmpty()
        || other.isEmpty()
        || sorted[0].id() > other.sorted[other.size() - 1].id()
        || other.sorted[0].id() > sorted[size() - 1].id()) {
      return false;
    } else if (other.size() > size()) {
      return other.intersects(this);
    }
    for (Column column : other.sorted) {
      if (contains(column)) {
        return true;
      }
    }
    return false;
  }

  public Columns plus(Columns other) {
    if (other.isEmpty() || isEmpty()) {
      return isEmpty() ? other : this;
    }
    Column[] both = new Column[size() + other.size()];
    int count = 0;
    for (int i = 0, j = 0; i < size() || j < other.size(); count++) {
      int mine = i < size() ? sorted[i].id() : Integer.MAX_VALUE;
      int theirs = j < other.size() ? other.sorted[j].id() : Integer.MAX_VALUE;
      both[count] = mine <= theirs ? sorted[i] : other.sorted[j];
      i += mine <= theirs ? 1 : 0;
      j += theirs <= mine ? 1 : 0;
    }
    return count == size() ? this : new Columns(Arrays.copyOf(both, count));
  }

  public Columns minus(Columns other) {
    return keep(other, false);
  }

  public Columns within(Columns other) {
    return keep(other, true);
  }

  private Columns keep(Columns other, boolean shared) {
    Column[] kept = new Column[sorted.length];
    int count = 0;
    for (Column column : sorted) {
      if (other.contains(column) == shared) {
        kept[count++] = column;
      }
    }
    return count == sorted.length ? this : new Columns(Arrays.copyOf(kept, count));
  }

  @Override
  public Iterator<Column> iterator() {
    return Arrays.asList(sorted).iterator();
  }

  @Override
  public Object[] toArray() {
    return Arrays.copyOf(sorted, sorted.length, Object[].class);
  }

  @Override
  public int size() {
    return sorted.length;
  }
}
