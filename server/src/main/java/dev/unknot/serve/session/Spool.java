package dev.unknot.serve.session;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.Meta.Frame;
import org.apache.calcite.avatica.proto.Common;

/** The unread rows of a result that had to give up its connection, in a temporary file. */
final class Spool implements AutoCloseable {
  private final FileChannel file;
  private final ArrayDeque<Object> loaded = new ArrayDeque<>();
  private final ArrayDeque<Integer> chunkSizes = new ArrayDeque<>();
  private long written;
  private long read;

  Spool() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("unknot-result", ".tmp"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  void add(List<Object> rows) throws IOException {
    ByteBuffer chunk = ByteBuffer.wrap(new Frame(0, false, rows).toProto().toByteArray());
    while (chunk.hasRemaining()) {
      written += file.write(chunk, written);
    }
    chunkSizes.add(chunk.limit());
  }

  long size() {
    return written;
  }

  boolean isEmpty() {
    return loaded.isEmpty() && chunkSizes.isEmpty();
  }

  /** The next rows, never more than were added at once. */
  List<Object> take(int maxRows) throws IOException {
    if (loaded.isEmpty() && !chunkSizes.isEmpty()) {
      ByteBuffer chunk = ByteBuffer.allocate(chunkSizes.remove());
      while (chunk.hasRemaining()) {
        int count = file.read(chunk, read);
        if (count < 0) {
          throw new EOFException();
        }
        read += count;
      }
      Frame.fromProto(Common.Frame.parseFrom(chunk.array())).rows.forEach(loaded::add);
    }
    List<Object> rows = new ArrayList<>();
    while (rows.size() < maxRows && !loaded.isEmpty()) {
      rows.add(loaded.remove());
    }
    return rows;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException ignored) {
      // Nothing in it is wanted any more.
    }
  }
}
