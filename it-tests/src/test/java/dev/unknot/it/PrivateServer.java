package dev.unknot.it;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A database server that one run has to itself, and may reconfigure or crash. */
public final class PrivateServer implements AutoCloseable {
  private final Path folder = Files.createTempDirectory("unknot-private");
  private final Database database;
  private final boolean logs;
  private final int firstPort;
  private final String url;

  /**
   * @param logs whether it logs every statement, and keeps statistics of them
   */
  public PrivateServer(Database database, boolean logs) throws IOException, InterruptedException {
    this.database = database;
    this.logs = logs;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      // The script gives each product its own port, counting from the first.
      firstPort = free.getLocalPort() - (database.ordinal() - Database.POSTGRES.ordinal());
    }
    script("start");
    url = Files.readString(folder.resolve("urls.properties")).strip().split("=", 2)[1];
  }

  public String url() {
    return url;
  }

  public Path dataFolder() {
    return folder.resolve(database.id()).resolve("data");
  }

  /** Where its log files are. */
  public Path logFolder() {
    return folder
        .resolve(database.id())
        .resolve(database == Database.POSTGRES ? "data/log" : "data");
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    script("stop");
  }

  private void script(String command) throws IOException, InterruptedException {
    String script =
        Files.exists(Path.of("databases.sh")) ? "./databases.sh" : "it-tests/databases.sh";
    ProcessBuilder builder = new ProcessBuilder(script, command, database.id());
    builder
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("TEST_DATABASES_DIR", folder.toString());
    builder.environment().put("TEST_DATABASES_PORT", String.valueOf(firstPort));
    builder.environment().put("TEST_DATABASES_CONNECTIONS", "600");
    builder.environment().put("TEST_DATABASES_LOG", logs ? "1" : "");
    if (builder.start().waitFor() != 0) {
      throw new IOException(script + " " + command + " failed");
    }
  }
}
