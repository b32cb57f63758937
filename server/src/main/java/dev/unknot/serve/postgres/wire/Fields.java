package dev.unknot.serve.postgres.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a body field by field, and throws {@link BufferUnderflowException} past its end. */
public final class Fields {
  /** The database tells names apart by no more bytes than this. */
  private static final int LONGEST_NAME = 63;

  private final ByteBuffer body;

  public Fields(byte[] body) {
    this.body = ByteBuffer.wrap(body);
  }

  public boolean hasMore() {
    return body.hasRemaining();
  }

  public char letter() {
    return (char) (body.get() & 0xFF);
  }

  /** Without a sign. */
  public int int16() {
    return body.getChar();
  }

  public int int32() {
    return body.getInt();
  }

  public String text() {
    int start = body.position();
    return new String(body.array(), start, skipText(), UTF_8);
  }

  /** The name of a statement or portal, in any encoding, with a character for each byte. */
  public String name() {
    int start = body.position();
    return new String(body.array(), start, Math.min(skipText(), LONGEST_NAME), ISO_8859_1);
  }

  /** A value after its length; null for NULL. */
  public byte @Nullable [] value() {
    int length = int32();
    return length == -1 ? null : bytes(length);
  }

  /** Format codes, after their count. */
  public List<Integer> formats() {
    List<Integer> formats = new ArrayList<>();
    for (int left = int16(); left > 0; left--) {
      formats.add(int16());
    }
    return formats;
  }

  /** Types' object identifiers, after their count. */
  public List<Integer> types() {
    List<Integer> types = new ArrayList<>();
    for (int left = int16(); left > 0; left--) {
      types.add(int32());
    }
    return types;
  }

  public byte[] rest() {
    return bytes(body.remaining());
  }

  private byte[] bytes(int length) {
    if (length < 0 || length > body.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[length];
    body.get(bytes);
    return bytes;
  }

  private int skipText() {
    int length = 0;
    while (body.get() != 0) {
      length++;
    }
    return length;
  }
}
