package dev.unknot.compare.input;

import dev.unknot.check.answer.Value;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Splits a script into statements, and reads the comments that name them and give them values. */
public final class Scripts {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?im)^\\h*+--\\h*+(name|params|parameters)\\h*+:(.*)$");

  /** Comments that change how a statement is run stay with it. */
  private static final Pattern MEANINGFUL_COMMENT =
      Pattern.compile("(?i)/\\*(\\+[^*]*+|\\s*+unknot\\s*+:\\s*+off\\s*+)\\*/");

  private final String file;
  private final String text;
  private final Lexicon lexicon;
  private final List<String> parameters;
  private final SessionTrack session;
  private final List<Entry> entries = new ArrayList<>();
  private int line = 1;
  private int counted;

  private Scripts(String file, String text, Lexicon lexicon, List<String> parameters) {
    this.lexicon = lexicon;
    this.parameters = parameters;
    this.session = new SessionTrack(lexicon);
    this.file = file;
    // Joining files leaves byte order marks inside, and old Macs end lines with a carriage return.
    String lines = text.contains("\n") ? text : text.replace('\r', '\n');
    this.text = lines.replace("\n\uFEFF", "\n").replace(";\uFEFF", ";");
  }

  /**
   * The statements of a script or a capture file.
   *
   * @param parameters as written, for the markers of statements that have no values of their own
   */
  public static List<Entry> read(String file, String text, Lexicon lexicon, List<String> parameters)
      throws BadInputException {
    if (text.indexOf('\0') >= 0) {
      throw new BadInputException(
          file, "it holds NUL characters. Save it as UTF-8, or as UTF-16 with a byte order mark");
    } else if (Captures.isCapture(file, text)) {
      List<Entry> entries = new ArrayList<>();
      for (Entry entry : Captures.read(file, text)) {
        entries.add(
            entry.values() == null
                ? entry.with(
                    entry.sql(), given(parameters, lexicon, new Markers(entry.sql(), List.of())))
                : entry);
      }
      return entries;
    }
    Scripts script = new Scripts(file, text, lexicon, parameters);
    script.split(lexicon.words(script.text));
    return script.entries;
  }

  private static @Nullable List<Value> given(
      List<String> parameters, Lexicon lexicon, Markers statement) throws BadInputException {
    return parameters.isEmpty() || Markers.in(lexicon, statement.sql()).isEmpty()
        ? null
        : Values.forMarkers(parameters, statement.names(), "--param");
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
    String bare = text.substring(start, end);
    if (session.follow(bare, lexicon.words(bare), source)) {
      return;
    }
    String sql =
        comments(before.substring(before.lastIndexOf(';') + 1))
            + Markers.withoutExplain(lexicon, bare)
            + " "
            + comments(text.substring(end, nextStart));
    Markers markers = Markers.of(lexicon, sql.strip());
    List<@Nullable List<Value>> valueSets = new ArrayList<>();
    for (Matcher directive = DIRECTIVE.matcher(before); directive.find(); ) {
      String content = directive.group(2).strip();
      if (!directive.group(1).equalsIgnoreCase("name")) {
        valueSets.add(Values.forMarkers(Values.split(content), markers.names(), source));
      } else if (!content.isEmpty()) {
        name = content;
      }
    }
    if (valueSets.isEmpty()) {
      valueSets.add(given(parameters, lexicon, markers));
    }
    for (int set = 0; set < valueSets.size(); set++) {
      String suffix = valueSets.size() > 1 ? " #" + (set + 1) : "";
      entries.add(
          new Entry(
              name + suffix,
              source,
              markers.sql(),
              valueSets.get(set),
              markers.names(),
              session.setup(),
              null));
    }
  }

  private static String comments(String gap) {
    return MEANINGFUL_COMMENT
        .matcher(gap)
        .results()
        .map(comment -> comment.group() + " ")
        .collect(Collectors.joining());
  }
}
