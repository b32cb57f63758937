package dev.unknot.run.control;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code unknot.verdicts}, whose format docs/control.md gives. It only steers speed.
 */
public final class VerdictFile {
  private static final String HEADER = "# Unknot's verdicts, version 1";
  private static final String ORIGINAL = "original";
  private static final String MILLIS = "\\d{1,9}(?:\\.\\d+)?";
  private static final Pattern LINE =
      Pattern.compile("(%s)\\h+(%2$s)\\h+(>?)(%2$s)\\h+(\\S.*)".formatted(Fingerprint.ID, MILLIS));
  private static final int MOST_VERDICTS = 10_000;

  private final Path path;

  /** Empty if it is not a file of ours, which must then be left as it is. */
  private final WatchedFile<Optional<Map<String, Kept>>> file;

  private volatile boolean complained;

  /**
   * The best text of a statement.
   *
   * @param recipe empty for the original
   * @param originalFinished whether the original's time is its whole time
   */
  public record Kept(String recipe, long nanos, long originalNanos, boolean originalFinished) {}

  public VerdictFile(Path path) {
    this.path = path;
    this.file =
        new WatchedFile<>(
            path,
            VerdictFile::parse,
            fault -> {
              complain(path, fault);
              return Optional.empty();
            });
  }

  /** Whether {@link #add} may replace what is there. */
  public boolean isOurs() {
    return file.look().isPresent();
  }

  /**
   * Adds to what the file holds now, and replaces it in one step.
   *
   * @return false if another writer is at work
   */
  public synchronized boolean add(Map<String, Kept> verdicts) throws IOException {
    Path lock = Path.of(path + ".lock");
    try (FileChannel channel =
            FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock held = channel.tryLock()) {
      if (held == null) {
        return false;
      }
      Map<String, Kept> all =
          new LinkedHashMap<>(
              file.look().orElseThrow(() -> new IOException("it holds something else")));
      all.keySet().removeAll(verdicts.keySet());
      all.putAll(verdicts);
      StringBuilder text =
          new StringBuilder(HEADER + "\n# id, milliseconds, the original's, form\n");
      all.entrySet().stream()
          .skip(Math.max(0, all.size() - MOST_VERDICTS))
          .forEach(verdict -> text.append(line(verdict.getKey(), verdict.getValue())));
      Path next = Files.writeString(Path.of(path + ".new"), text);
      Files.move(next, path, StandardCopyOption.ATOMIC_MOVE);
      file.look();
      return true;
    } catch (OverlappingFileLockException inThisJvm) {
      return false;
    }
  }

  @Nullable Kept get(String id) {
    return file.get().map(all -> all.get(id)).orElse(null);
  }

  /** False if it is worth trying again. */
  boolean keep(String id, Kept verdict) {
    try {
      return file.get().isEmpty() || add(Map.of(id, verdict));
    } catch (IOException e) {
      if (!complained) {
        complained = true;
        complain(path, e.toString());
      }
      return true;
    }
  }

  private static String line(String id, Kept verdict) {
    return String.format(
        Locale.ROOT,
        "%s\t%.3f\t%s%.3f\t%s\n",
        id,
        verdict.nanos() / 1e6,
        verdict.originalFinished() ? "" : ">",
        verdict.originalNanos() / 1e6,
        verdict.recipe().isEmpty() ? ORIGINAL : verdict.recipe());
  }

  /** A damaged line is a verdict less. */
  private static Optional<Map<String, Kept>> parse(String text) {
    if (!text.isBlank() && !text.lines().findFirst().orElse("").strip().equals(HEADER)) {
      throw new IllegalArgumentException("its first line is not \"" + HEADER + "\"");
    }
    Map<String, Kept> all = new LinkedHashMap<>();
    for (Matcher line : text.lines().map(each -> LINE.matcher(each.strip())).toList()) {
      if (line.matches()) {
        String recipe = line.group(5).equals(ORIGINAL) ? "" : line.group(5);
        all.put(
            line.group(1),
            new Kept(recipe, nanos(line.group(2)), nanos(line.group(4)), line.group(3).isEmpty()));
      }
    }
    return Optional.of(all);
  }

  private static long nanos(String millis) {
    return Math.round(Double.parseDouble(millis) * 1e6);
  }

  private static void complain(Path path, String fault) {
    System.getLogger("dev.unknot")
        .log(Level.WARNING, "Verdicts are not kept in " + path + ": " + fault);
  }
}
