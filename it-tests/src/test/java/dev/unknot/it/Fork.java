package dev.unknot.it;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a run in another JVM ended. */
public record Fork(int exitCode, String output) {
  /** Runs the JVM that runs the tests. */
  public static Fork java(String... arguments) throws IOException, InterruptedException {
    return java(Path.of(System.getProperty("java.home")), arguments);
  }

  public static Fork java(Path home, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(home.resolve("bin/java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of(arguments));
    Path log = Files.createTempFile("unknot-fork", ".log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      return process.waitFor(3, TimeUnit.MINUTES)
          ? new Fork(process.exitValue(), Files.readString(log))
          : new Fork(-1, "It did not end.\n" + Files.readString(log));
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  /** The jar or folder that a class came from. */
  public static Path origin(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
