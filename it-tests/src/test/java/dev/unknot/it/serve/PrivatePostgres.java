package dev.unknot.it.serve;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A PostgreSQL that one run has to itself, and may crash. */
final class PrivatePostgres implements AutoCloseable {
  private final Path folder = Files.createTempDirectory("unknot-load");
  private final int port;
  final String url;

  PrivatePostgres() throws IOException, InterruptedException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    script("start");
    url = Files.readString(folder.resolve("urls.properties")).strip().split("=", 2)[1];
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  /** When one of its processes is killed, PostgreSQL ends all the others and starts again. */
  void crashAndRestart() throws SQLException {
    try (Connection connection = connect()) {
      long pid = Long.parseLong(Sql.one(connection, "SELECT pg_backend_pid()"));
      ProcessHandle.of(pid).orElseThrow().destroyForcibly();
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    script("stop");
  }

  private void script(String command) throws IOException, InterruptedException {
    String script =
        Files.exists(Path.of("databases.sh")) ? "./databases.sh" : "it-tests/databases.sh";
    ProcessBuilder builder = new ProcessBuilder(script, command, "postgres").inheritIO();
    builder.redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("TEST_DATABASES_DIR", folder.toString());
    builder.environment().put("TEST_DATABASES_PORT", String.valueOf(port));
    if (builder.start().waitFor() != 0) {
      throw new IOException(script + " " + command + " failed");
    }
  }
}
