package dev.unknot.compare.input;

import dev.unknot.check.answer.Value;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Splits a script into statements, and reads the comments that name them and give them values. */
public final class Scripts {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?im)^\\h*+--\\h*+(name|params)\\h*+:(.*)$");

  /** Comments that change how a statement is run stay with it. */
  private static final Pattern MEANINGFUL_COMMENT =
      Pattern.compile("(?i)/\\*(\\+[^*]*+|\\s*+unknot\\s*+:\\s*+off\\s*+)\\*/");

  private final String file;
  private final String text;
  private final List<Entry> entries = new ArrayList<>();
  private int line = 1;
  private int counted;

  private Scripts(String file, String text) {
    this.file = file;
    // Joining files leaves byte order marks inside, and old Macs end lines with a carriage return.
    String lines = text.contains("\n") ? text : text.replace('\r', '\n');
    this.text = lines.replace("\n\uFEFF", "\n").replace(";\uFEFF", ";");
  }

  /** The statements of a script or a capture file. */
  public static List<Entry> read(String file, String text, Lexicon syntax)
      throws BadInputException {
    if (text.indexOf('\0') >= 0) {
      throw new BadInputException(
          file, "it holds NUL characters. Save it as UTF-8, or as UTF-16 with a byte order mark");
    } else if (Captures.isCapture(file, text)) {
      return Captures.read(file, text);
    }
    Scripts script = new Scripts(file, text);
    script.split(syntax.words(script.text));
    return script.entries;
  }

  /** A value written as {@code type:value}, or as a bare number or text. */
  public static Value value(String written, String place) throws BadInputException {
    String[] parts = written.split(":", 2);
    String type = parts[0].toLowerCase(Locale.ROOT);
    try {
      if (Value.TYPES.contains(type) && (parts.length == 2 || type.equals("null"))) {
        String value = parts.length == 2 ? parts[1] : "";
        return new Value(type, type.equals("text") ? value : value.strip());
      } else if (written.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")) {
        return new Value(written.matches("-?\\d{1,9}") ? "int" : "decimal", written);
      }
      boolean quoted = written.length() > 1 && written.startsWith("'") && written.endsWith("'");
      return new Value(
          "text", quoted ? written.substring(1, written.length() - 1).replace("''", "'") : written);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(place, String.valueOf(e.getMessage()));
    }
  }

  private void split(List<Word> words) throws BadInputException {
    int previousEnd = 0;
    for (int first = 0; first < words.size(); first++) {
      if (words.get(first).is(";")) {
        continue;
      }
      int last = first;
      while (last + 1 < words.size() && !endsAfter(words, first, last)) {
        last++;
      }
      int end = last + 1 < words.size() ? words.get(last + 1).start() : text.length();
      add(previousEnd, words.get(first).start(), words.get(last).end(), end);
      previousEnd = words.get(last).end();
      first = last;
    }
  }

  /** A shell's command, such as psql's {@code \timing} or SQLite's {@code .mode}, is one line. */
  private boolean endsAfter(List<Word> words, int first, int last) {
    Word next = words.get(last + 1);
    return next.is(";")
        || (words.get(first).is("\\", ".")
            && text.substring(words.get(last).end(), next.start()).contains("\n"));
  }

  private void add(int previousEnd, int start, int end, int nextStart) throws BadInputException {
    line += (int) text.substring(counted, start).chars().filter(c -> c == '\n').count();
    counted = start;
    String source = file + ":" + line;
    String name = source.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    String before = text.substring(previousEnd, start);
    List<@Nullable List<Value>> valueSets = new ArrayList<>();
    for (Matcher directive = DIRECTIVE.matcher(before); directive.find(); ) {
      String content = directive.group(2).strip();
      if (directive.group(1).equalsIgnoreCase("params")) {
        valueSets.add(values(content, source));
      } else if (!content.isEmpty()) {
        name = content;
      }
    }
    String sql =
        (comments(before.substring(before.lastIndexOf(';') + 1))
                + text.substring(start, end)
                + " "
                + comments(text.substring(end, nextStart)))
            .strip();
    if (valueSets.isEmpty()) {
      valueSets.add(null);
    }
    for (int set = 0; set < valueSets.size(); set++) {
      String suffix = valueSets.size() > 1 ? " #" + (set + 1) : "";
      entries.add(new Entry(name + suffix, source, sql, valueSets.get(set)));
    }
  }

  private static String comments(String gap) {
    return MEANINGFUL_COMMENT
        .matcher(gap)
        .results()
        .map(comment -> comment.group() + " ")
        .collect(Collectors.joining());
  }

  private static List<Value> values(String line, String source) throws BadInputException {
    List<Value> values = new ArrayList<>();
    for (String written : line.isEmpty() ? new String[0] : line.split("(?<!\\\\)\\|", -1)) {
      values.add(value(written.strip().replace("\\|", "|"), source));
    }
    return values;
  }
}
