package dev.unknot.compare.log;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The slow query log of MySQL and MariaDB. */
final class SlowLog {
  /** What ends a statement: the next entry, or the lines that a server writes when it starts. */
  private static final Pattern BOUNDARY =
      Pattern.compile("# Time: \\d|# User@Host: |\\S.{0,200}, Version: .{0,200} started with:$");

  private static final Pattern HEADER =
      Pattern.compile(
          "(?:#.*+\\n)++(?:use `?(.*?)`?;\\h*\\n)?SET (?:\\w+=\\d+,)*timestamp=[\\d.]+;\\h*\\n");
  private static final Pattern TIME = Pattern.compile("# Query_time: (\\d+(?:\\.\\d+)?)");
  private static final Pattern THREAD = Pattern.compile("(?: Id|Thread_id): +(\\d+)");
  private static final Pattern NO_ENTRY =
      Pattern.compile("(?s)# Time: [^\\n]*\\s*|[^\\n]* started with:(\\n.*)?");

  private final Traffic traffic;

  /** The log names a database only where it differs from that of the entry before. */
  private String database = "";

  SlowLog(Traffic traffic) {
    this.traffic = traffic;
  }

  void read(Lines lines) throws IOException {
    for (Lines.Block block = next(lines); block != null; block = next(lines)) {
      Matcher header = HEADER.matcher(block.text());
      Matcher time = TIME.matcher(block.text());
      if (header.lookingAt() && time.region(0, header.end()).find()) {
        take(block, header, 1000 * Double.parseDouble(time.group(1)));
      } else if (!NO_ENTRY.matcher(block.text()).matches()) {
        traffic.unreadable(block, "it is no whole entry of a slow query log");
      }
    }
  }

  private void take(Lines.Block block, Matcher header, double millis) {
    database = header.group(1) == null ? database : header.group(1);
    String sql = block.text().substring(header.end()).strip();
    Matcher thread = THREAD.matcher(block.text()).region(0, header.end());
    if (sql.startsWith("# administrator command:")) {
      traffic.addUnnamed(database, 0, millis);
    } else if (sql.endsWith(";") || block.isTooLong()) {
      String session = thread.find() ? thread.group(1) : "";
      traffic.add(new Logged(block.place(), sql, 1, millis, "", database, session), block);
    } else {
      traffic.addUnnamed(database, 1, millis);
      traffic.unreadable(block, "it is cut short");
    }
  }

  private static Lines.@Nullable Block next(Lines lines) throws IOException {
    return lines.next(line -> !isBoundary(line));
  }

  private static boolean isBoundary(String line) {
    return (line.startsWith("# ") || line.endsWith("started with:"))
        && BOUNDARY.matcher(line).lookingAt();
  }
}
