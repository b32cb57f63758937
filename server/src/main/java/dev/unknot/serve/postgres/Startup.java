package dev.unknot.serve.postgres;

import dev.unknot.serve.postgres.wire.Fields;
import dev.unknot.serve.postgres.wire.Refusal;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The first packet of a connection, which has a code where later messages have a type. */
final class Startup {
  static final int CANCEL = 1234 << 16 | 5678;
  static final int TLS = 1234 << 16 | 5679;
  static final int GSS = 1234 << 16 | 5680;

  /** The database's own limit. */
  private static final int LONGEST = 10_000;

  final int code;
  private final byte[] body;

  private Startup(int code, byte[] body) {
    this.code = code;
    this.body = body;
  }

  /** Reads no byte beyond it, so that none that was sent in the clear can pass for encrypted. */
  static Startup read(InputStream from) throws IOException {
    DataInputStream in = new DataInputStream(from);
    int length = in.readInt();
    if (length < 8 || length > LONGEST) {
      throw new Refusal("08P01", "invalid length of startup packet");
    }
    int code = in.readInt();
    byte[] body = new byte[length - 8];
    in.readFully(body);
    return new Startup(code, body);
  }

  static byte[] tlsRequest() {
    return new Startup(TLS, new byte[0]).bytes();
  }

  static byte[] cancelRequest(byte[] key) {
    return new Startup(CANCEL, key).bytes();
  }

  /** The process and the secret of a cancel request. */
  byte[] key() {
    return body.clone();
  }

  /** Of two with one name the later counts, as it does in the database. */
  Map<String, String> parameters() throws Refusal {
    if (code >>> 16 != 3) {
      throw new Refusal("0A000", "unsupported frontend protocol; this server speaks version 3");
    }
    Map<String, String> parameters = new HashMap<>();
    try {
      Fields fields = new Fields(body);
      for (String name = fields.text(); !name.isEmpty(); name = fields.text()) {
        parameters.put(name, fields.text());
      }
    } catch (BufferUnderflowException e) {
      throw new Refusal("08P01", "invalid startup packet layout");
    }
    return parameters;
  }

  byte[] bytes() {
    return ByteBuffer.allocate(body.length + 8)
        .putInt(body.length + 8)
        .putInt(code)
        .put(body)
        .array();
  }
}
