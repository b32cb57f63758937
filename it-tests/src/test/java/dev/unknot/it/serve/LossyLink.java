package dev.unknot.it.serve;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A TCP link to a server that can lose a reply, by hanging up when it comes. */
final class LossyLink extends Endpoint implements AutoCloseable {
  final AtomicInteger lost = new AtomicInteger();
  private final AtomicReference<String> doomed = new AtomicReference<>();
  private final ServerSocket listener;
  private final URI server;

  private LossyLink(ServerSocket listener, URI server) {
    super(URI.create("http://127.0.0.1:" + listener.getLocalPort()));
    this.listener = listener;
    this.server = server;
    background(this::accept);
  }

  static LossyLink to(Endpoint server) throws IOException {
    return new LossyLink(new ServerSocket(0, 8, InetAddress.getLoopbackAddress()), server.uri);
  }

  /** Loses the next reply in which this pattern is found, in any letter case. */
  void lose(String text) {
    doomed.set(text);
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket upstream = new Socket(server.getHost(), server.getPort());
      client.setTcpNoDelay(true);
      upstream.setTcpNoDelay(true);
      background(() -> client.getInputStream().transferTo(upstream.getOutputStream()));
      background(() -> relayReplies(upstream, client));
    }
  }

  private void relayReplies(Socket upstream, Socket client) throws IOException {
    try (upstream;
        client) {
      InputStream replies = upstream.getInputStream();
      byte[] buffer = new byte[1 << 16];
      for (int count = replies.read(buffer); count > 0; count = replies.read(buffer)) {
        String text = doomed.get();
        String reply = new String(buffer, 0, count, StandardCharsets.ISO_8859_1);
        if (text != null && reply.matches("(?is).*" + text + ".*")) {
          doomed.set(null);
          lost.incrementAndGet();
          return;
        }
        client.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  private static void background(Sql.Action action) {
    Thread thread =
        new Thread(
            () -> {
              try {
                action.run();
              } catch (Exception expected) {
                // A socket was closed.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
