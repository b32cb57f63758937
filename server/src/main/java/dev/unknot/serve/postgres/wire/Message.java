package dev.unknot.serve.postgres.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One message, without its length. */
public final class Message {
  public static final Message SYNC = of('S').build();

  private final char type;
  private final byte[] body;

  Message(char type, byte[] body) {
    this.type = type;
    this.body = body;
  }

  public static Builder of(char type) {
    return new Builder(type);
  }

  /** A Close or Describe, of a statement ({@code S}) or a portal ({@code P}). */
  public static Message naming(char type, char kind, String name) {
    return of(type).int8(kind).name(name).build();
  }

  public static Message ready(char status) {
    return of('Z').int8(status).build();
  }

  public char type() {
    return type;
  }

  public Fields fields() {
    return new Fields(body);
  }

  public void writeTo(OutputStream out) throws IOException {
    out.write(header(type, body.length));
    out.write(body);
  }

  static byte[] header(char type, int length) {
    return ByteBuffer.allocate(5).put((byte) type).putInt(length + 4).array();
  }

  /** Puts a body together, field by field. */
  public static final class Builder {
    private final char type;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    private Builder(char type) {
      this.type = type;
    }

    public Builder int8(int value) {
      body.write(value);
      return this;
    }

    public Builder int16(int value) {
      return int8(value >> 8).int8(value);
    }

    public Builder int32(int value) {
      return int16(value >> 16).int16(value);
    }

    public Builder bytes(byte[] value) {
      body.writeBytes(value);
      return this;
    }

    public Builder text(String value) {
      return bytes(value.getBytes(UTF_8)).int8(0);
    }

    /** The counterpart of {@link Fields#name}. */
    public Builder name(String value) {
      return bytes(value.getBytes(ISO_8859_1)).int8(0);
    }

    /** A value after its length, or NULL. */
    public Builder value(byte @Nullable [] value) {
      return value == null ? int32(-1) : int32(value.length).bytes(value);
    }

    public Message build() {
      return new Message(type, body.toByteArray());
    }
  }
}
