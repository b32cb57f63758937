package dev.unknot.serve.config;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Typed access to settings. An error names the key and never the value, which may be a secret. */
final class Keys {
  private static final Pattern QUANTITY = Pattern.compile("(\\d{1,9}) ?([a-zA-Z]+)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L);
  private static final Map<String, Long> BYTES =
      Map.of("kb", 1L << 10, "mb", 1L << 20, "gb", 1L << 30);

  private final Map<String, String> values;
  private final Set<String> known = new TreeSet<>();

  Keys(Map<String, String> values) {
    this.values = values;
  }

  static ConfigException bad(String key, String accepted) {
    return new ConfigException(key + " must be " + accepted + ".");
  }

  @Nullable String text(String key) {
    known.add(key);
    return values.get(key);
  }

  /** The names in keys of the form {@code group.NAME.property}. */
  Set<String> names(String group) {
    Set<String> names = new LinkedHashSet<>();
    for (String key : values.keySet()) {
      if (key.startsWith(group + ".") && key.lastIndexOf('.') > group.length() + 1) {
        names.add(key.substring(group.length() + 1, key.lastIndexOf('.')));
      }
    }
    return names;
  }

  boolean flag(String key, boolean otherwise) throws ConfigException {
    String value = text(key);
    if (value != null && !value.matches("(?i)true|false")) {
      throw bad(key, "true or false");
    }
    return value == null ? otherwise : Boolean.parseBoolean(value);
  }

  int number(String key, int otherwise, int min, int max) throws ConfigException {
    String value = text(key);
    if (value == null) {
      return otherwise;
    }
    int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
    if (number < min || number > max) {
      throw bad(key, "a whole number from " + min + " to " + max);
    }
    return number;
  }

  Duration duration(String key, String otherwise) throws ConfigException {
    long millis = quantity(key, otherwise, MILLIS);
    if (millis < 250 || millis > Duration.ofHours(720).toMillis()) {
      throw bad(key, "a time from 250ms to 720h, such as 30s or 5m");
    }
    return Duration.ofMillis(millis);
  }

  int size(String key, String otherwise) throws ConfigException {
    long bytes = quantity(key, otherwise, BYTES);
    if (bytes < 1 || bytes > 1 << 30) {
      throw bad(key, "a size from 1KB to 1GB, such as 512KB or 8MB");
    }
    return (int) bytes;
  }

  <E extends Enum<E>> E choice(String key, E otherwise) throws ConfigException {
    String value = Objects.requireNonNullElse(text(key), otherwise.name());
    List<String> accepted = new ArrayList<>();
    for (E choice : otherwise.getDeclaringClass().getEnumConstants()) {
      if (choice.name().equalsIgnoreCase(value)) {
        return choice;
      }
      accepted.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw bad(key, "one of " + String.join(", ", accepted));
  }

  /** Refuses any key that starts so and that nothing has asked for. */
  void refuseUnknown(String prefix) throws ConfigException {
    for (String key : values.keySet()) {
      if (key.startsWith(prefix) && !known.contains(key)) {
        String group = key.substring(0, key.lastIndexOf('.') + 1);
        List<String> siblings =
            known.stream()
                .filter(other -> other.startsWith(group) && other.indexOf('.', group.length()) < 0)
                .toList();
        throw new ConfigException(
            key
                + " is not a setting. "
                + (siblings.isEmpty()
                    ? "Groups are database.NAME.*, user.NAME.*, tls.* and limit.*."
                    : "Accepted here: " + String.join(", ", siblings) + "."));
      }
    }
  }

  private long quantity(String key, String otherwise, Map<String, Long> units) {
    Matcher parts = QUANTITY.matcher(Objects.requireNonNullElse(text(key), otherwise));
    return parts.matches()
        ? Long.parseLong(parts.group(1))
            * units.getOrDefault(parts.group(2).toLowerCase(Locale.ROOT), 0L)
        : 0;
  }
}
