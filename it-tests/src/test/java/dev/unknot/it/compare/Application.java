package dev.unknot.it.compare;

import dev.unknot.api.Statistics;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;

/** A JVM of its own, which runs a slow statement on one connection whenever it is asked. */
final class Application implements AutoCloseable {
  private final Process process;

  Application(String url, String sql, String... settings) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"));
    for (String setting : settings) {
      builder.command().add("-D" + setting);
    }
    builder.command().add(Application.class.getName());
    builder.environment().put("DATABASE", url.replace("jdbc:", "jdbc:unknot:"));
    builder.environment().put("STATEMENT", sql);
    process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  public static void main(String[] args) throws Exception {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try (Connection connection = DriverManager.getConnection(System.getenv("DATABASE"))) {
      while (in.readLine() != null) {
        long before = Statistics.current().rewritten();
        try (PreparedStatement slow = connection.prepareStatement(System.getenv("STATEMENT"))) {
          if (System.getenv("STATEMENT").equals(Logs.SLOW)) {
            slow.setInt(1, 7);
            slow.setString(2, "nobody");
          }
          slow.executeQuery().close();
        }
        System.out.println(Statistics.current().rewritten() > before);
      }
    }
  }

  /** Runs it once, and tells whether a rewrite answered. */
  boolean rewrites() throws IOException {
    process.outputWriter().append('\n').flush();
    String answer = process.inputReader().readLine();
    if (answer == null) {
      throw new IOException("The application has ended.");
    }
    return Boolean.parseBoolean(answer);
  }

  @Override
  public void close() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
