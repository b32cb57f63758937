package dev.unknot.it.serve;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A JVM of its own on the tests' class path, which prints "Listening on URI" once it is up. */
final class Child extends Endpoint implements AutoCloseable {
  static final String READY = "Listening on ";

  final Process process;

  private Child(Process process, URI uri) {
    super(uri);
    this.process = process;
  }

  /** A port that is free just now. */
  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** Runs {@code unknot serve} with these lines as its config file. */
  static Child serve(List<String> jvmOptions, String... config) throws IOException {
    Path file = Files.createTempFile("unknot-serve", ".properties");
    try {
      Files.write(file, List.of(config));
      return start(
          jvmOptions,
          dev.unknot.cli.Main.class,
          "serve",
          "--port",
          "0",
          "--config",
          file.toString());
    } finally {
      Files.delete(file);
    }
  }

  static Child start(List<String> jvmOptions, Class<?> main, String... args) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(tool("java"), "-cp", System.getProperty("java.class.path")));
    command.addAll(jvmOptions);
    command.add(main.getName());
    command.addAll(List.of(args));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    BufferedReader output = process.inputReader();
    StringBuilder seen = new StringBuilder();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(READY)) {
        // Read on, or a full pipe would stop it.
        Thread reader = new Thread(() -> discard(output));
        reader.setDaemon(true);
        reader.start();
        return new Child(process, URI.create(line.substring(READY.length())));
      }
      seen.append(line).append('\n');
    }
    throw new IOException(main.getSimpleName() + " did not start:\n" + seen);
  }

  static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  private static void discard(Reader output) {
    try {
      output.transferTo(Writer.nullWriter());
    } catch (IOException expected) {
      // The process was killed.
    }
  }

  @Override
  public void close() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
