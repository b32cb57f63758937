package dev.unknot.serve.postgres.wire;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads a stream message by message. One that is only passed on is never held whole. */
public final class Inlet {
  private static final int HEADER = 5;

  private final InputStream in;
  private final byte[] buffer;
  private final ByteBuffer numbers;
  private final int longest;
  private final Flushable beforeWaiting;
  private int at;
  private int end;

  /**
   * An inlet on a stream.
   *
   * @param longest the most bytes that a message may have
   * @param beforeWaiting flushed before each read, so that what came together goes on together
   */
  public Inlet(InputStream in, int bufferSize, int longest, Flushable beforeWaiting) {
    this.in = in;
    this.buffer = new byte[bufferSize];
    this.numbers = ByteBuffer.wrap(buffer);
    this.longest = longest;
    this.beforeWaiting = beforeWaiting;
  }

  /**
   * Waits for a message, which stays the present one until it is read, copied or skipped.
   *
   * @return false at the end of the stream
   */
  public boolean hasNext() throws IOException {
    if (!fill(HEADER)) {
      return false;
    }
    int declared = numbers.getInt(at + 1);
    if (declared < 4) {
      throw new Refusal("08P01", "invalid message length");
    } else if (declared > longest) {
      throw new Refusal(
          "54000", "a message of " + declared + " bytes is over the limit of " + longest);
    }
    return true;
  }

  /** Reads ahead as far as the buffer allows, and tells whether the stream ends within that. */
  public boolean endsSoon() throws IOException {
    return !fill(buffer.length);
  }

  public char type() {
    return (char) (buffer[at] & 0xFF);
  }

  /** That of the body. */
  public int length() {
    return numbers.getInt(at + 1) - 4;
  }

  /** The start of the body, as far as the buffer holds it. */
  public Fields peek() throws IOException {
    int length = Math.min(length(), buffer.length - HEADER);
    require(HEADER + length);
    return new Fields(Arrays.copyOfRange(buffer, at + HEADER, at + HEADER + length));
  }

  public Message read() throws IOException {
    char type = type();
    int length = length();
    at += HEADER;
    if (length <= end - at) {
      at += length;
      return new Message(type, Arrays.copyOfRange(buffer, at - length, at));
    }
    // It grows with what arrives, and not with what was announced.
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    transfer(length, body);
    return new Message(type, body.toByteArray());
  }

  /** The next message, where the stream must have one. */
  public Message readNext() throws IOException {
    if (!hasNext()) {
      throw new EOFException();
    }
    return read();
  }

  public void copyTo(OutputStream out) throws IOException {
    transfer((long) HEADER + length(), out);
  }

  public void skip() throws IOException {
    copyTo(OutputStream.nullOutputStream());
  }

  private void transfer(long bytes, OutputStream out) throws IOException {
    for (long left = bytes; left > 0; ) {
      require(1);
      int part = (int) Math.min(left, end - at);
      out.write(buffer, at, part);
      at += part;
      left -= part;
    }
  }

  private void require(int bytes) throws IOException {
    if (!fill(bytes)) {
      throw new EOFException();
    }
  }

  private boolean fill(int bytes) throws IOException {
    while (end - at < bytes) {
      System.arraycopy(buffer, at, buffer, 0, end - at);
      end -= at;
      at = 0;
      beforeWaiting.flush();
      int read = in.read(buffer, end, buffer.length - end);
      if (read < 0) {
        return false;
      }
      end += read;
    }
    return true;
  }
}
