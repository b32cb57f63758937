package dev.unknot.check.shadow;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A capture file, shared by all connections that name it. Each shape is added to it once. */
final class Capture {
  private static final int MOST_RECORDS = 10_000;
  private static final long MOST_BYTES = 15 << 20;
  private static final Pattern RECORD =
      Pattern.compile("\\{\"version\":" + Execution.FORMAT_VERSION + ",\"id\":\"([^\"]+)\"");
  private static final Map<Path, Capture> OPEN = new HashMap<>();

  private final Path file;
  private final Set<String> ids = new HashSet<>();

  private Capture(Path file) {
    this.file = file;
  }

  /** Creates the file, or reads what an earlier process has left in it. */
  static synchronized Capture of(String name) throws SQLException {
    try {
      Path file = Path.of(name).toAbsolutePath().normalize();
      Capture capture = OPEN.get(file);
      if (capture == null) {
        capture = new Capture(file);
        capture.load();
        OPEN.put(file, capture);
      }
      return capture;
    } catch (IOException | InvalidPathException e) {
      throw new SQLException(
          "unknot.capture must name a capture file, or a new file in a writable folder: " + e,
          "08001",
          e);
    }
  }

  synchronized void add(Execution execution, String reason, double millis, boolean withValues) {
    try {
      if (!Files.exists(file)) {
        // It was taken away to be compared.
        ids.clear();
        load();
      }
      if (ids.contains(execution.id(reason))) {
        return;
      }
      byte[] line =
          (execution.record(reason, millis, withValues) + "\n").getBytes(StandardCharsets.UTF_8);
      if (ids.size() >= MOST_RECORDS || Files.size(file) + line.length > MOST_BYTES) {
        ShadowLog.once("The capture file " + file + " is full.");
      } else {
        ids.add(execution.id(reason));
        append(line);
      }
    } catch (IOException e) {
      ShadowLog.once("The capture file " + file + " cannot be written: " + e.getClass().getName());
    }
  }

  private void load() throws IOException {
    if (!Files.exists(file)) {
      create();
    }
    String last = "";
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Matcher record = RECORD.matcher(line);
        if (record.lookingAt()) {
          ids.add(record.group(1));
        } else if (ids.isEmpty()) {
          throw new IOException(file + " holds something else");
        }
        last = line;
      }
    }
    // A line that a crash has cut short must not take the next one with it.
    append(last.isEmpty() || last.endsWith("}") ? new byte[0] : new byte[] {'\n'});
  }

  /** For its owner only, since statements hold data. */
  private void create() throws IOException {
    try {
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } else {
        Files.createFile(file);
      }
    } catch (FileAlreadyExistsException ignored) {
      // Another process was quicker.
    }
  }

  /** In one write, which other processes' lines cannot split, and which no interrupt aborts. */
  private void append(byte[] bytes) throws IOException {
    try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
      out.write(bytes);
    }
  }
}
