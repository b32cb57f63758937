package dev.unknot.it.jdbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A pooler or a balancer that one test has to itself, on loopback. */
final class Daemon implements AutoCloseable {
  final int port;
  private final Path configuration = Files.createTempFile("unknot-daemon", ".conf");
  private final Process process;

  /**
   * Starts it, or skips the test if it is not installed.
   *
   * @param settings its configuration file, with PORT for the port to listen on
   * @param options what stands before that file's name on its command line
   */
  Daemon(String program, String settings, String... options)
      throws IOException, InterruptedException {
    Path binary =
        Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst()
            .orElse(Path.of(program));
    assumeTrue(binary.isAbsolute() || Boolean.getBoolean("it.requireAll"), program + " is missing");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(configuration, settings.replace("PORT", Integer.toString(port)));
    List<String> command = new ArrayList<>(List.of(binary.toString()));
    command.addAll(List.of(options));
    command.add(configuration.toString());
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    while (!listens()) {
      if (process.waitFor(50, TimeUnit.MILLISECONDS)) {
        throw new IOException(program + " ended with " + process.exitValue());
      }
    }
  }

  private boolean listens() {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    process.destroyForcibly().waitFor();
    Files.delete(configuration);
  }
}
