package dev.unknot.serve.http;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** An HTTP response. */
record Reply(int status, String contentType, ByteBuffer body) {
  Reply(int status, String contentType, byte[] body) {
    this(status, contentType, ByteBuffer.wrap(body));
  }

  static Reply text(int status, String line) {
    return new Reply(
        status, "text/plain;charset=utf-8", (line + "\n").getBytes(StandardCharsets.UTF_8));
  }
}
