package dev.unknot.run.control;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * What a file says, at most a second ago. Those who ask look at the file, so it needs no thread.
 */
final class WatchedFile<T> {
  private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int MOST_MEGABYTES = 8;

  private final Path path;
  private final Function<String, T> parser;
  private final Function<String, T> onFault;
  private volatile T content;
  private volatile long checked;
  private String stamp = "";

  /**
   * Reads the file. One that does not exist counts as empty.
   *
   * @param parser throws IllegalArgumentException with the reason why it cannot use a text
   * @param onFault takes that reason, or the one why the file cannot be read
   */
  WatchedFile(Path path, Function<String, T> parser, Function<String, T> onFault) {
    this.path = path;
    this.parser = parser;
    this.onFault = onFault;
    this.content = parser.apply("");
    look();
  }

  T get() {
    if (isDue()) {
      synchronized (this) {
        if (isDue()) {
          look();
        }
      }
    }
    return content;
  }

  /** What it says at this moment. */
  synchronized T look() {
    String now = stamp();
    if (!now.equals(stamp)) {
      stamp = now;
      content = read();
    }
    checked = System.nanoTime();
    return content;
  }

  private boolean isDue() {
    return System.nanoTime() - checked > PERIOD_NANOS;
  }

  private String stamp() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return file.lastModifiedTime()
          + " "
          + file.size()
          + " "
          + file.fileKey()
          + Files.isReadable(path);
    } catch (IOException e) {
      return e.toString();
    }
  }

  private T read() {
    try {
      if (Files.size(path) > MOST_MEGABYTES << 20 || !Files.isRegularFile(path)) {
        return onFault.apply("it is no plain file of up to " + MOST_MEGABYTES + " MB");
      }
      // Notepad's UTF-8 begins with this invisible character.
      return parser.apply(Files.readString(path).replace("\uFEFF", ""));
    } catch (NoSuchFileException e) {
      return parser.apply("");
    } catch (IOException e) {
      return onFault.apply("it cannot be read as UTF-8: " + e);
    } catch (IllegalArgumentException e) {
      return onFault.apply(String.valueOf(e.getMessage()));
    }
  }
}
