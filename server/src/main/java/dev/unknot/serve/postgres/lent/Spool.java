package dev.unknot.serve.postgres.lent;

import dev.unknot.serve.postgres.wire.Inlet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Messages that wait to be read once: in memory, or in a temporary file if they are many. */
final class Spool extends OutputStream {
  private static final int IN_MEMORY = 128 << 10;

  private final long limit;
  private ByteArrayOutputStream latest = new ByteArrayOutputStream();
  private @Nullable FileChannel file;
  private long size;
  private @Nullable String fault;

  Spool(long limit) {
    this.limit = limit;
  }

  /** Why it has not kept all that it was given; null if it has. */
  @Nullable String fault() {
    return fault;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  /** Never fails, since the rest of the replies must be read all the same. */
  @Override
  public void write(byte[] bytes, int from, int length) {
    size += length;
    if (fault == null && size > limit) {
      fault = "the result is larger than limit.spool-size";
    }
    try {
      if (fault == null) {
        latest.write(bytes, from, length);
        if (latest.size() >= IN_MEMORY) {
          spill();
        }
      }
    } catch (IOException e) {
      fault = "the result could not be written to a temporary file: " + e.getMessage();
    }
  }

  Inlet read() throws IOException {
    InputStream in = new ByteArrayInputStream(latest.toByteArray());
    latest = new ByteArrayOutputStream();
    if (file != null) {
      in = new java.io.SequenceInputStream(Channels.newInputStream(file.position(0)), in);
    }
    return new Inlet(in, (int) Math.min(size + 8, 16 << 10), Integer.MAX_VALUE, () -> {});
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private void spill() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("unknot-rows", ""),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    latest.writeTo(Channels.newOutputStream(file));
    latest.reset();
  }
}
