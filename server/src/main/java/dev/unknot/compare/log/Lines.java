package dev.unknot.compare.log;

import java.io.IOException;
import java.io.Reader;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A log as entries of one or more lines, in bounded memory whatever their length. */
final class Lines {
  /** In characters. Of a longer entry only the start is kept. */
  static final int LONGEST = 4 << 20;

  private final Reader in;
  private final String file;
  private final char[] buffer = new char[1 << 16];
  private int position;
  private int limit;
  private long linesRead;
  private @Nullable String ahead;

  /** One entry, with the file and number of its first line. */
  record Block(String place, String text) {
    boolean isTooLong() {
      return text.length() >= LONGEST;
    }
  }

  Lines(Reader in, String file) {
    this.in = in;
    this.file = file;
  }

  /** The next line and those after it that continue it; null at the end. */
  @Nullable Block next(Predicate<String> continues) throws IOException {
    String first = ahead == null ? line() : ahead;
    if (first == null) {
      return null;
    }
    String place = file + ":" + linesRead;
    StringBuilder text = new StringBuilder(first);
    for (ahead = line(); ahead != null && continues.test(ahead); ahead = line()) {
      if (text.length() < LONGEST) {
        text.append('\n').append(ahead);
      }
    }
    return new Block(place, text.toString());
  }

  private @Nullable String line() throws IOException {
    StringBuilder line = new StringBuilder();
    while (true) {
      if (position == limit) {
        position = 0;
        limit = Math.max(0, in.read(buffer));
        if (limit == 0) {
          return line.isEmpty() ? null : counted(line);
        }
      }
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      if (line.length() <= LONGEST) {
        line.append(buffer, start, position - start);
      }
      if (position < limit) {
        position++;
        return counted(line);
      }
    }
  }

  private String counted(StringBuilder line) {
    linesRead++;
    int end = line.length();
    return line.substring(0, end > 0 && line.charAt(end - 1) == '\r' ? end - 1 : end);
  }
}
