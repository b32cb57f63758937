package dev.unknot.it.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A link to a test server on loopback that counts round trips, and can delay them. */
public final class Link implements AutoCloseable {
  private static final Pattern PORT = Pattern.compile("(?<=:)\\d+(?=/)");

  private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final List<String> sent = new CopyOnWriteArrayList<>();
  private final AtomicLong trips = new AtomicLong();
  private final AtomicLong connections = new AtomicLong();
  private final AtomicReference<Hold> hold = new AtomicReference<>();
  private final int serverPort;
  private final int latencyMillis;
  private volatile boolean recording;

  /** What happens while a request is held up. */
  public interface Meanwhile {
    void run() throws SQLException;
  }

  private record Hold(Pattern request, Meanwhile meanwhile) {}

  /**
   * Starts to listen.
   *
   * @param url of a server on this machine
   * @param latencyMillis for each way
   */
  public Link(String url, int latencyMillis) throws IOException {
    this.serverPort = port(url);
    this.latencyMillis = latencyMillis;
    start(this::accept);
  }

  public static int port(String url) {
    Matcher port = PORT.matcher(url);
    if (!port.find()) {
      throw new IllegalArgumentException("The URL has no port.");
    }
    return Integer.parseInt(port.group());
  }

  public static String withPort(String url, int port) {
    return PORT.matcher(url).replaceFirst(Integer.toString(port));
  }

  /** The URL that goes through this link, in clear text. */
  public String redirect(String url) {
    return withPort(url, door.getLocalPort())
        + (url.contains(":mysql:") ? "&sslMode=DISABLED&allowPublicKeyRetrieval=true" : "");
  }

  /** How often a client has spoken after the server had. */
  public long trips() {
    return trips.get();
  }

  public long connections() {
    return connections.get();
  }

  /** All that clients send from now on, as it arrives. */
  public List<String> record() {
    sent.clear();
    recording = true;
    return sent;
  }

  /** Holds up the next request in which the pattern is found, until something else is done. */
  public void before(String pattern, Meanwhile meanwhile) {
    hold.set(new Hold(Pattern.compile(pattern), meanwhile));
  }

  /** Whether a request is still awaited. */
  public boolean isArmed() {
    return hold.get() != null;
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = door.accept();
      Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
      connections.incrementAndGet();
      AtomicBoolean answered = new AtomicBoolean(true);
      for (Socket socket : List.of(client, server)) {
        socket.setTcpNoDelay(true);
        sockets.add(socket);
      }
      start(() -> pump(client, server, answered, true));
      start(() -> pump(server, client, answered, false));
    }
  }

  private void pump(Socket from, Socket to, AtomicBoolean answered, boolean requests)
      throws IOException, SQLException, InterruptedException {
    try (InputStream in = from.getInputStream();
        OutputStream out = to.getOutputStream()) {
      byte[] buffer = new byte[1 << 16];
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        if (requests) {
          see(new String(buffer, 0, read, StandardCharsets.ISO_8859_1));
        }
        if (answered.getAndSet(!requests) && requests) {
          trips.incrementAndGet();
          Thread.sleep(2L * latencyMillis);
        }
        out.write(buffer, 0, read);
      }
    }
  }

  private void see(String request) throws SQLException {
    if (recording) {
      sent.add(request);
    }
    Hold awaited = hold.get();
    if (awaited != null
        && awaited.request.matcher(request).find()
        && hold.compareAndSet(awaited, null)) {
      awaited.meanwhile.run();
    }
  }

  private interface Task {
    void run() throws Exception;
  }

  private static void start(Task task) {
    Thread thread =
        new Thread(
            () -> {
              try {
                task.run();
              } catch (IOException closed) {
                // The link or one of its ends has been closed.
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            },
            "link");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    door.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
