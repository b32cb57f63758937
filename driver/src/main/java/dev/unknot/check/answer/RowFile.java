package dev.unknot.check.answer;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Batches of rows in a temporary file, which goes when it is closed or the process ends. */
final class RowFile implements Closeable {
  private final FileChannel channel;

  /** Where a batch starts, and its size. */
  record Batch(long position, int rows, int columns) {}

  RowFile() throws IOException {
    channel =
        FileChannel.open(
            Files.createTempFile("unknot-rows-", ".tmp"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  Batch write(List<List<Object>> rows) throws IOException {
    Batch batch = new Batch(channel.position(), rows.size(), rows.get(0).size());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (List<Object> row : rows) {
      for (Object cell : row) {
        write(cell, out);
      }
    }
    bytes.writeTo(Channels.newOutputStream(channel));
    return batch;
  }

  /** Any number of batches can be read at once. */
  Iterator<List<Object>> read(Batch batch) {
    DataInputStream in = new DataInputStream(new BufferedInputStream(new Slice(batch.position())));
    return new Iterator<>() {
      private int left = batch.rows();

      @Override
      public boolean hasNext() {
        return left > 0;
      }

      @Override
      public List<Object> next() {
        left--;
        Object[] row = new Object[batch.columns()];
        Arrays.setAll(row, column -> readCell(in));
        return Arrays.asList(row);
      }
    };
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private static void write(Object cell, DataOutputStream out) throws IOException {
    if (cell instanceof Long number) {
      out.writeByte('L');
      out.writeLong(number);
    } else if (Cells.isFloating(cell)) {
      out.writeByte(cell instanceof Float ? 'F' : 'D');
      out.writeDouble(((Number) cell).doubleValue());
    } else if (cell instanceof BigDecimal decimal) {
      byte[] digits = decimal.unscaledValue().toByteArray();
      out.writeByte('B');
      out.writeInt(digits.length);
      out.write(digits);
      out.writeInt(decimal.scale());
    } else if (cell instanceof String text) {
      out.writeByte('S');
      out.writeUTF(text);
    } else {
      out.writeByte('N');
    }
  }

  private static Object readCell(DataInputStream in) {
    try {
      return switch (in.readByte()) {
        case 'L' -> Long.valueOf(in.readLong());
        case 'F' -> Float.valueOf((float) in.readDouble());
        case 'D' -> Double.valueOf(in.readDouble());
        case 'B' -> new BigDecimal(new BigInteger(in.readNBytes(in.readInt())), in.readInt());
        case 'S' -> in.readUTF();
        default -> Cells.NULL;
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file from a position on, without moving the channel's own. */
  private final class Slice extends InputStream {
    private long position;

    Slice(long position) {
      this.position = position;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = channel.read(ByteBuffer.wrap(into, offset, length), position);
      position += Math.max(count, 0);
      return count;
    }
  }
}
