package dev.unknot.compare.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unknot.check.answer.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads what {@code unknot.capture} writes: one JSON object on each line. */
final class Captures {
  private static final int VERSION = 1;
  private static final Pattern START = Pattern.compile("\\s*+\\{\\s*+\"");
  private static final Pattern BLANK_OR_COMMENT = Pattern.compile("\\s*+((//|#|--).*)?");
  private static final ObjectMapper JSON = new ObjectMapper();

  private Captures() {}

  static boolean isCapture(String file, String text) {
    return file.toLowerCase(Locale.ROOT).endsWith(".jsonl") || START.matcher(text).lookingAt();
  }

  static List<Entry> read(String file, String text) throws BadInputException {
    List<Entry> entries = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    List<String> lines = text.lines().toList();
    for (int line = 1; line <= lines.size(); line++) {
      if (!BLANK_OR_COMMENT.matcher(lines.get(line - 1)).matches()) {
        Entry entry = entry(lines.get(line - 1), file + ":" + line);
        // Several processes may have written to the file.
        if (seen.add(List.of(entry.sql(), String.valueOf(entry.values())))) {
          entries.add(entry);
        }
      }
    }
    return entries;
  }

  private static Entry entry(String line, String source) throws BadInputException {
    String name = source.substring(Math.max(source.lastIndexOf('/'), source.lastIndexOf('\\')) + 1);
    JsonNode record;
    try {
      record = JSON.readTree(line);
    } catch (JsonProcessingException e) {
      if (!START.matcher(line).lookingAt()) {
        throw new BadInputException(source, "a capture file has one JSON object on each line");
      }
      // A crash or a full disk cuts one line short. As it is no query, it is listed as skipped.
      return new Entry(name + " (damaged line)", source, line, null);
    }
    if (record.path("version").asInt() != VERSION || !record.path("sql").isTextual()) {
      throw new BadInputException(
          source,
          "this is no capture record of version " + VERSION + ", the one that is supported");
    }
    List<Value> values = record.has("values") ? new ArrayList<>() : null;
    try {
      for (JsonNode value : record.path("values")) {
        Objects.requireNonNull(values)
            .add(new Value(value.path("type").asText(), value.path("value").asText()));
      }
    } catch (IllegalArgumentException e) {
      throw new BadInputException(source, String.valueOf(e.getMessage()));
    }
    return new Entry(name, source, record.path("sql").asText(), values);
  }
}
