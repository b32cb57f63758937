package dev.unknot.jdbc;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.dialect.Product;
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
    if (Product.ofUrl(url).reading().isPrivate(url.toLowerCase(Locale.ROOT))) {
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

  static String fresh() {
    return "database-".concat(Long.toString(LAST.incrementAndGet()));
  }
}
