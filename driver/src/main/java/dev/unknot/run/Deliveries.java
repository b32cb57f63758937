package dev.unknot.run;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The hashes of the rows that a caller has had. Each full run of them moves to a temporary file, so
 * a result of any length takes a bounded part of the heap.
 */
final class Deliveries {
  /** 8 MB. */
  private static final int RUN_LENGTH = 1 << 20;

  private static final int WRITTEN_AT_ONCE = 1 << 13;

  /** Sorted. */
  private final List<LongBuffer> fullRuns = new ArrayList<>();

  private long[] lastRun = new long[16];
  private int inLastRun;

  void add(long hash) throws IOException {
    if (inLastRun == RUN_LENGTH) {
      Arrays.sort(lastRun);
      fullRuns.add(stored(lastRun));
      inLastRun = 0;
    } else if (inLastRun == lastRun.length) {
      lastRun = Arrays.copyOf(lastRun, 2 * inLastRun);
    }
    lastRun[inLastRun++] = hash;
  }

  long count() {
    return (long) fullRuns.size() * RUN_LENGTH + inLastRun;
  }

  /** A new list of them all, with none ticked off. Nothing may be added while it is in use. */
  Checklist checklist() {
    Arrays.sort(lastRun, 0, inLastRun);
    List<LongBuffer> runs = new ArrayList<>(fullRuns);
    runs.add(LongBuffer.wrap(lastRun, 0, inLastRun));
    return new Checklist(runs.stream().map(run -> new Run(run, new BitSet())).toList());
  }

  /** The mapping outlives the file's name, so an abandoned result leaves nothing behind. */
  private static LongBuffer stored(long[] run) throws IOException {
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("unknot", ".hashes"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      ByteBuffer bytes = ByteBuffer.allocate(WRITTEN_AT_ONCE * Long.BYTES);
      for (int first = 0; first < run.length; first += WRITTEN_AT_ONCE) {
        bytes.clear().asLongBuffer().put(run, first, WRITTEN_AT_ONCE);
        while (bytes.hasRemaining()) {
          file.write(bytes);
        }
      }
      return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()).asLongBuffer();
    }
  }

  /** The deliveries that another answer has yet to come by. */
  static final class Checklist {
    private final List<Run> runs;

    private Checklist(List<Run> runs) {
      this.runs = runs;
    }

    /** Ticks off one delivery with this hash, if one is left. */
    boolean tickOff(long hash) {
      return runs.stream().anyMatch(run -> run.tickOff(hash));
    }
  }

  private record Run(LongBuffer hashes, BitSet ticked) {
    boolean tickOff(long hash) {
      // Equal hashes are ticked off from the left, so the first free one is found by halving too.
      int place = 0;
      for (int end = hashes.limit(); place < end; ) {
        int middle = (place + end) >>> 1;
        long there = hashes.get(middle);
        if (there < hash || (there == hash && ticked.get(middle))) {
          place = middle + 1;
        } else {
          end = middle;
        }
      }
      boolean found = place < hashes.limit() && hashes.get(place) == hash;
      if (found) {
        ticked.set(place);
      }
      return found;
    }
  }
}
