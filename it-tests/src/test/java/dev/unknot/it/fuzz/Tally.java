package dev.unknot.it.fuzz;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts messages, taking those that differ only in names and numbers as the same. */
final class Tally {
  private final Map<String, Integer> counts = new TreeMap<>();

  static String generalize(String message) {
    String line =
        String.valueOf(message)
            .lines()
            .findFirst()
            .orElse("")
            .replaceAll("; SQL statement:|\\(conn=\\d+\\) ", "")
            .replaceAll("\"[^\"]*\"|'[^']*'|\\b[qQ]\\d+\\.\\w+", "_")
            .replaceAll("\\d+", "N");
    return line.substring(0, Math.min(line.length(), 160));
  }

  void add(String message) {
    counts.merge(generalize(message), 1, Integer::sum);
  }

  boolean has(String message) {
    return counts.containsKey(generalize(message));
  }

  int total() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** The commonest, under a heading; nothing if there are none. */
  String show(String heading, int most) {
    return counts.isEmpty()
        ? ""
        : counts.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .limit(most)
            .map(entry -> "  %6d  %s\n".formatted(entry.getValue(), entry.getKey()))
            .collect(Collectors.joining("", heading + ":\n", ""));
  }
}
