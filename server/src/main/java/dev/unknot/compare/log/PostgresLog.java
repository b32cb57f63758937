package dev.unknot.compare.log;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's log in its three formats, which wrap the same messages. */
final class PostgresLog {
  /** The time, and after four more fields the session's id. */
  static final Pattern CSV_START =
      Pattern.compile(
          "\"?\\d{4}-\\d\\d-\\d\\d [^,\\n]{8,40},.{0,400}?,\"?\\p{XDigit}{8}\\.\\p{XDigit}+\"?,");

  private static final int CSV_DATABASE = 2;
  private static final int CSV_SESSION = 5;
  private static final int CSV_MESSAGE = 13;
  private static final int CSV_DETAIL = 14;

  /** Whatever {@code log_line_prefix} is, the severity and two blanks follow it. */
  private static final Pattern SEVERITY =
      Pattern.compile(
          "(LOG|DETAIL|ERROR|FATAL|PANIC|WARNING|NOTICE|INFO|DEBUG|HINT|CONTEXT|STATEMENT|QUERY|LOCATION): {2}(?:[0-9A-Z]{5}: )?");

  private static final Pattern PROCESS = Pattern.compile("\\[(\\d+)[]-]");
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d [\\d:.]+|\\d{10}\\.\\d{3}");
  private static final Pattern DATABASE = Pattern.compile("(?:\\b(?:db|database)=|\\w@)([\\w$-]+)");
  private static final Pattern DURATION = Pattern.compile("duration: (\\d+\\.\\d+) ms(?: {2}|\\z)");
  private static final Pattern PHASE =
      Pattern.compile("(statement|execute fetch from|execute|parse|bind)(?: [^:\\n]*)?: ");
  private static final int MOST_WAITING = 1000;
  private static final int LONGEST_WAITING = 16 << 10;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Traffic traffic;

  /** With {@code log_statement}, a statement's time comes in a later message of its session. */
  private final Map<String, Logged> awaitingTime = new LinkedHashMap<>();

  private long waitingSize;

  PostgresLog(Traffic traffic) {
    this.traffic = traffic;
  }

  void readText(Lines lines) throws IOException {
    Message held = null;
    for (Lines.Block block = next(lines); block != null; block = next(lines)) {
      Matcher severity = SEVERITY.matcher(block.text());
      if (!severity.find() || block.text().startsWith("\t")) {
        traffic.unreadable(block, "it is no entry of a PostgreSQL log in English");
        continue;
      }
      String text = block.text().substring(severity.end()).replace("\n\t", "\n");
      if (held != null) {
        take(held, severity.group(1).equals("DETAIL") ? text : "");
      }
      String prefix = block.text().substring(0, severity.start());
      Matcher database = DATABASE.matcher(prefix);
      Matcher process = PROCESS.matcher(prefix);
      held =
          severity.group(1).equals("LOG")
              ? new Message(
                  block,
                  text,
                  database.find() ? database.group(1) : "",
                  process.find() ? process.group(1) : TIME.matcher(prefix).replaceAll(""))
              : null;
    }
    if (held != null) {
      take(held, "");
    }
    finish();
  }

  void readCsv(Lines lines) throws IOException {
    for (Lines.Block block = nextRecord(lines); block != null; block = nextRecord(lines)) {
      if (!takeRecord(block)) {
        traffic.unreadable(block, "it is no whole record of a csvlog, or other text follows it");
      }
    }
    finish();
  }

  void readJson(Lines lines) throws IOException {
    for (Lines.Block block = lines.next(String::isBlank);
        block != null;
        block = lines.next(String::isBlank)) {
      JsonNode entry = object(block.text());
      if (entry.has("message")) {
        take(
            new Message(
                block,
                entry.path("message").asText(),
                entry.path("dbname").asText(),
                entry.path("session_id").asText()),
            entry.path("detail").asText());
      } else {
        traffic.unreadable(block, "it is no whole entry of a jsonlog");
      }
    }
    finish();
  }

  private record Message(Lines.Block block, String text, String database, String session) {}

  private void take(Message message, String detail) {
    Matcher duration = DURATION.matcher(message.text());
    boolean timed = duration.lookingAt();
    double millis = timed ? Double.parseDouble(duration.group(1)) : 0;
    int start = timed ? duration.end() : 0;
    Matcher phase = PHASE.matcher(message.text()).region(start, message.text().length());
    if (phase.lookingAt()) {
      boolean call = phase.group(1).equals("statement") || phase.group(1).equals("execute");
      boolean hasValues = detail.regionMatches(true, 0, "parameters: ", 0, "parameters: ".length());
      Logged logged =
          new Logged(
              message.block().place(),
              message.text().substring(phase.end()),
              call ? 1 : 0,
              millis,
              hasValues ? detail.substring("parameters: ".length()) : "",
              message.database(),
              message.session());
      release(message.session(), 0);
      if (timed || message.block().isTooLong()) {
        traffic.add(logged, message.block());
      } else {
        await(logged);
      }
    } else if (timed && start == message.text().length() && !release(message.session(), millis)) {
      traffic.addUnnamed(message.database(), 0, millis);
    }
  }

  private void await(Logged logged) {
    awaitingTime.put(logged.session(), logged);
    waitingSize += size(logged);
    while (awaitingTime.size() > MOST_WAITING
        || waitingSize > (long) MOST_WAITING * LONGEST_WAITING) {
      release(awaitingTime.keySet().iterator().next(), 0);
    }
  }

  private boolean release(String session, double millis) {
    Logged waiting = awaitingTime.remove(session);
    if (waiting != null) {
      waitingSize -= size(waiting);
      traffic.add(waiting.taking(millis));
    }
    return waiting != null;
  }

  private static long size(Logged logged) {
    return (long) logged.sql().length() + logged.parameters().length();
  }

  private void finish() {
    awaitingTime.values().forEach(traffic::add);
  }

  private static Lines.@Nullable Block next(Lines lines) throws IOException {
    return lines.next(line -> line.startsWith("\t"));
  }

  private static Lines.@Nullable Block nextRecord(Lines lines) throws IOException {
    return lines.next(line -> !CSV_START.matcher(line).lookingAt());
  }

  /** Whether the block is one record and no more. */
  private boolean takeRecord(Lines.Block block) {
    try (CSVParser parser = CSVParser.parse(block.text().strip(), CSVFormat.DEFAULT)) {
      Iterator<CSVRecord> records = parser.iterator();
      CSVRecord record = records.hasNext() ? records.next() : null;
      if (record == null || record.size() <= CSV_DETAIL) {
        return false;
      }
      take(
          new Message(
              block, record.get(CSV_MESSAGE), record.get(CSV_DATABASE), record.get(CSV_SESSION)),
          record.get(CSV_DETAIL));
      return !records.hasNext();
    } catch (IOException | UncheckedIOException damaged) {
      return false;
    }
  }

  private static JsonNode object(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException damaged) {
      return JSON.missingNode();
    }
  }
}
