package dev.unknot.serve.postgres;

import dev.unknot.serve.postgres.wire.Inlet;
import dev.unknot.serve.postgres.wire.Message;
import dev.unknot.serve.postgres.wire.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;

/** One side of a relay: the socket to speak on, and its buffers. */
record Peer(Socket socket, Inlet in, OutputStream out) {
  static final int BUFFER = 8 << 10;

  /** The next message of a login, all of which are short. */
  Message receive() throws IOException {
    if (in.hasNext() && in.length() > 65_535) {
      throw new Refusal("08P01", "invalid message length");
    }
    return in.readNext();
  }

  void send(Message message) throws IOException {
    message.writeTo(out);
    out.flush();
  }
}
