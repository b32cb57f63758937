package dev.unknot.check.answer;

import dev.unknot.check.answer.RowFile.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Rows in the order of arrival, in bounded memory. The rest go to disk, or all are dropped. */
final class RowStore implements AutoCloseable {
  private static final long MEMORY_BYTES = 12 << 20;
  private static final int BYTES_PER_CELL = 48;

  private final boolean spills;
  private final List<Batch> batches = new ArrayList<>();
  private final BitSet floatingColumns = new BitSet();
  private List<List<Object>> latest = new ArrayList<>();
  private long bytes;
  private boolean complete = true;
  private @Nullable RowFile file;

  RowStore(boolean spills) {
    this.spills = spills;
  }

  void add(List<Object> row) {
    for (int column = 0; column < row.size(); column++) {
      Object cell = row.get(column);
      bytes += BYTES_PER_CELL + (cell instanceof String text ? 2L * text.length() : 0);
      if (Cells.isFloating(cell)) {
        floatingColumns.set(column);
      }
    }
    if (!complete) {
      return;
    }
    latest.add(row);
    bytes += BYTES_PER_CELL;
    if (bytes > MEMORY_BYTES) {
      if (spills) {
        batches.add(write(latest));
      }
      complete = spills;
      latest = new ArrayList<>();
      bytes = 0;
    }
  }

  boolean isComplete() {
    return complete;
  }

  /** The columns, from 0, that have held a floating value. */
  BitSet floatingColumns() {
    return (BitSet) floatingColumns.clone();
  }

  Iterator<List<Object>> iterator() {
    List<Iterator<List<Object>>> parts = new ArrayList<>();
    batches.forEach(batch -> parts.add(file().read(batch)));
    parts.add(latest.iterator());
    return new Merge(parts, Comparator.comparingInt(row -> 0));
  }

  /** An external merge sort. */
  Iterator<List<Object>> sorted(Comparator<List<Object>> order) {
    List<Iterator<List<Object>>> parts = new ArrayList<>();
    for (Batch batch : batches) {
      List<List<Object>> rows = new ArrayList<>();
      file().read(batch).forEachRemaining(rows::add);
      rows.sort(order);
      parts.add(file().read(write(rows)));
    }
    parts.add(latest.stream().sorted(order).iterator());
    return new Merge(parts, order);
  }

  @Override
  public void close() {
    latest = new ArrayList<>();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RowFile file() {
    return Objects.requireNonNull(file);
  }

  private Batch write(List<List<Object>> rows) {
    try {
      if (file == null) {
        file = new RowFile();
      }
      return file.write(rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Merges sorted parts. Of equal rows, those of an earlier part come first. */
  private static final class Merge implements Iterator<List<Object>> {
    private final List<Iterator<List<Object>>> parts;
    private final PriorityQueue<Head> heads;

    private record Head(List<Object> row, int part) {}

    Merge(List<Iterator<List<Object>>> parts, Comparator<List<Object>> order) {
      this.parts = parts;
      this.heads =
          new PriorityQueue<>(Comparator.comparing(Head::row, order).thenComparingInt(Head::part));
      for (int part = 0; part < parts.size(); part++) {
        advance(part);
      }
    }

    @Override
    public boolean hasNext() {
      return !heads.isEmpty();
    }

    @Override
    public List<Object> next() {
      Head head = heads.remove();
      advance(head.part());
      return head.row();
    }

    private void advance(int part) {
      if (parts.get(part).hasNext()) {
        heads.add(new Head(parts.get(part).next(), part));
      }
    }
  }
}
