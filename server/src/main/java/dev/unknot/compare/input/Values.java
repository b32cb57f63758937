package dev.unknot.compare.input;

import dev.unknot.check.answer.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as people write them, and as PostgreSQL logs them. */
public final class Values {
  private static final Pattern LOGGED =
      Pattern.compile("\\G(?:, )?\\$(\\d+) = (?:NULL|'((?:[^']++|'')*+)')");
  private static final Pattern NAMED = Pattern.compile("(?s)[:$]?(\\w+)\\s*=\\s*(.*)");

  private Values() {}

  /** A value written as {@code type:value}, or as a bare number or text. */
  public static Value parse(String written, String place) throws BadInputException {
    String[] parts = written.split(":", 2);
    String type = parts[0].toLowerCase(Locale.ROOT);
    try {
      if (Value.TYPES.contains(type) && (parts.length == 2 || type.equals("null"))) {
        String value = parts.length == 2 ? parts[1] : "";
        return new Value(type, type.equals("text") ? value : value.strip());
      } else if (written.length() > 1 && written.startsWith("'") && written.endsWith("'")) {
        return new Value("text", written.substring(1, written.length() - 1).replace("''", "'"));
      }
      return numberOrText(written);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(place, String.valueOf(e.getMessage()));
    }
  }

  public static Value numberOrText(String text) {
    if (text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")) {
      return new Value(text.matches("-?\\d{1,9}") ? "int" : "decimal", text);
    }
    return new Value("text", text);
  }

  /** The values of a {@code -- params:} line. */
  static List<String> split(String line) {
    List<String> written = new ArrayList<>();
    Matcher logged = LOGGED.matcher(line);
    int end = 0;
    for (; logged.find(); end = logged.end()) {
      written.add(logged.group().replaceFirst("^, ", ""));
    }
    if (end < line.length()) {
      written.clear();
      for (String part : line.split("(?<!\\\\)\\|", -1)) {
        written.add(part.strip().replace("\\|", "|"));
      }
    }
    return written;
  }

  /** One value for each marker, from {@code $1 = 'a', $2 = NULL}; null if any is missing. */
  public static @Nullable List<Value> ofLog(String parameters, List<String> markerNames) {
    Map<String, Value> values = new HashMap<>();
    for (Matcher logged = LOGGED.matcher(parameters); logged.find(); ) {
      String text = logged.group(2);
      values.put(
          logged.group(1),
          text == null ? new Value("null", "") : new Value("text", text.replace("''", "'")));
    }
    return inOrder(values, markerNames);
  }

  /**
   * One value for each marker. Those with names take {@code name=value}, or else the values in the
   * order of their numbers or of their first use.
   */
  static @Nullable List<Value> forMarkers(
      List<String> written, List<String> markerNames, String place) throws BadInputException {
    List<Value> inTurn = new ArrayList<>();
    Map<String, Value> byName = new HashMap<>();
    for (String one : written) {
      Matcher named = NAMED.matcher(one);
      boolean hasName = named.matches() && !markerNames.isEmpty();
      if (hasName) {
        String name = named.group(1).toUpperCase(Locale.ROOT);
        byName.put(name, parse(named.group(2), place));
      } else {
        boolean logged = LOGGED.matcher(one).matches() && named.matches();
        inTurn.add(parse(logged ? named.group(2) : one, place));
      }
    }
    if (markerNames.isEmpty()) {
      return inTurn;
    }
    List<String> open =
        markerNames.stream().distinct().filter(name -> !byName.containsKey(name)).toList();
    for (int at = 0; at < inTurn.size() && at < open.size(); at++) {
      boolean numbered = Character.isDigit(open.get(at).charAt(0));
      byName.putIfAbsent(numbered ? String.valueOf(at + 1) : open.get(at), inTurn.get(at));
    }
    return inOrder(byName, markerNames);
  }

  /** The values of one statement for another, by name if both have names. */
  public static @Nullable List<Value> borrowed(Entry from, Entry to) {
    List<Value> values = from.values();
    if (values == null || from.markerNames().isEmpty() || to.markerNames().isEmpty()) {
      return values;
    }
    Map<String, Value> byName = new HashMap<>();
    for (int at = 0; at < values.size(); at++) {
      byName.put(from.markerNames().get(at), values.get(at));
    }
    return inOrder(byName, to.markerNames());
  }

  private static @Nullable List<Value> inOrder(Map<String, Value> byName, List<String> names) {
    return byName.keySet().containsAll(names) ? names.stream().map(byName::get).toList() : null;
  }
}
