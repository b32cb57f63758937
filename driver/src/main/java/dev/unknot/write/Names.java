package dev.unknot.write;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Makes up aliases that differ from each other in any letter case and need no quotes. Each ends in
 * an underscore and a number, which no keyword does.
 */
final class Names {
  private static final int MAX_STEM = 20;

  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> counts = new HashMap<>();

  void reserve(String name) {
    taken.add(name.toLowerCase(Locale.ROOT));
  }

  boolean isTaken(String name) {
    return taken.contains(name);
  }

  String next(String suggestion) {
    String stem = stem(suggestion);
    String name;
    do {
      name = stem + "_" + counts.merge(stem, 1, Integer::sum);
    } while (!taken.add(name));
    return name;
  }

  private static String stem(String suggestion) {
    StringBuilder stem = new StringBuilder();
    for (int i = 0; i < suggestion.length() && stem.length() < MAX_STEM; i++) {
      char c = suggestion.charAt(i) < 128 ? Character.toLowerCase(suggestion.charAt(i)) : ' ';
      if ((c >= 'a' && c <= 'z') || (!stem.isEmpty() && (c == '_' || (c >= '0' && c <= '9')))) {
        stem.append(c);
      }
    }
    return stem.isEmpty() ? "v" : stem.toString();
  }
}
