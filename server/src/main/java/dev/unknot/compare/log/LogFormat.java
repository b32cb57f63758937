package dev.unknot.compare.log;

import java.io.IOException;
import java.io.Reader;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of file that a database writes about its statements, told by how they begin. */
public enum LogFormat {
  JSONLOG(Pattern.compile("(?m)^\\h*\\{.{0,2000}?\"error_severity\"")),
  CSVLOG(Pattern.compile("(?m)^" + PostgresLog.CSV_START.pattern())),
  SLOW_LOG(Pattern.compile("(?m)^# Query_time: \\d|, Version: .{0,200} started with:$")),
  DIGESTS(Digests.HEADER),
  STDERR(Pattern.compile("\\b(LOG|ERROR|FATAL|WARNING): {2}\\S"));

  private final Pattern sign;

  LogFormat(Pattern sign) {
    this.sign = sign;
  }

  /** The format whose sign comes first, since a statement may quote another's. */
  public static Optional<LogFormat> of(String start) {
    return Stream.of(values())
        .filter(format -> format.firstSignIn(start) >= 0)
        .min((a, b) -> Integer.compare(a.firstSignIn(start), b.firstSignIn(start)));
  }

  /** Adds every statement of the file to the traffic. */
  public void read(Reader in, String file, Traffic traffic) throws IOException {
    switch (this) {
      case JSONLOG -> new PostgresLog(traffic).readJson(new Lines(in, file));
      case CSVLOG -> new PostgresLog(traffic).readCsv(new Lines(in, file));
      case STDERR -> new PostgresLog(traffic).readText(new Lines(in, file));
      case SLOW_LOG -> new SlowLog(traffic).read(new Lines(in, file));
      case DIGESTS -> new Digests(traffic).readCsv(in, file);
    }
  }

  private int firstSignIn(String text) {
    return sign.matcher(text).results().findFirst().map(found -> found.start()).orElse(-1);
  }
}
