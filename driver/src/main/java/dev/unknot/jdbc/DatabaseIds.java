package dev.unknot.jdbc;

import dev.unknot.catalog.BoundedCache;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/** Short names, free of passwords, for the connections that may share what was learnt. */
final class DatabaseIds {
  private static final AtomicLong LAST = new AtomicLong();
  private static final BoundedCache<String, String> IDS =
      new BoundedCache<>(1 << 20, (key, id) -> 200 + key.length());

  private DatabaseIds() {}

  static String of(String url, Properties properties) {
    // Properties can name the database, and change how the driver reports types.
    Map<String, String> sorted = new TreeMap<>();
    for (String name : properties.stringPropertyNames()) {
      if (!name.equalsIgnoreCase("password")) {
        sorted.put(name, properties.getProperty(name, ""));
      }
    }
    return of(url, sorted.toString());
  }

  /** Equal for an equal URL that is reached in an equal way. */
  static String of(String url, String way) {
    if (isPrivate(url.toLowerCase(Locale.ROOT))) {
      return fresh();
    }
    String key = url.concat(way);
    String id = IDS.get(key);
    if (id == null) {
      id = fresh();
      IDS.put(key, id);
    }
    return id;
  }

  /** Whether each connection to this URL gets a database of its own. */
  private static boolean isPrivate(String url) {
    if (url.startsWith("jdbc:sqlite:")) {
      return url.contains(":memory:")
          || url.contains("mode=memory")
          || url.matches("jdbc:sqlite:(file:)?(\\?.*)?");
    }
    return url.equals("jdbc:h2:mem:") || url.startsWith("jdbc:h2:mem:;");
  }

  static String fresh() {
    return "database-".concat(Long.toString(LAST.incrementAndGet()));
  }
}
