package dev.unknot.run.settings;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** A swapped URL and its properties, split into the database's part and ours. */
public final class Target {
  public static final String PREFIX = "jdbc:unknot:";

  /** A property of Unknot's own connections, and no setting. See {@link Settings#measures}. */
  public static final String UNMEASURED = "unknot.internal.unmeasured";

  private static final Set<String> WITH_QUERY = Set.of("postgresql", "mysql", "mariadb", "sqlite");

  final Map<String, String> urlSettings = new LinkedHashMap<>();
  final Map<String, String> propertySettings = new HashMap<>();
  final boolean unmeasured;
  private final String subprotocol;
  private final String url;
  private final Properties properties;

  /** Splits a URL that starts with {@link #PREFIX}. The properties are not changed. */
  public Target(String swappedUrl, Properties info) throws SQLException {
    String rest = swappedUrl.substring(PREFIX.length());
    subprotocol = rest.split("[^\\w+.-]", 2)[0].toLowerCase(Locale.ROOT);
    if (subprotocol.isEmpty() || subprotocol.equals("jdbc") || subprotocol.equals("unknot")) {
      throw Setting.refusal(
          "After jdbc:unknot: comes the database's own URL without jdbc:, as in"
              + " jdbc:unknot:postgresql://host/db.");
    }
    if (subprotocol.equals("hive2")) {
      rest = takeFromLists(rest);
    } else {
      rest = subprotocol.equals("h2") ? rest : takeFromQuery(rest);
      rest = WITH_QUERY.contains(subprotocol) ? rest : take(rest, ";");
    }
    refuseMisplacedSetting(rest);
    url = "jdbc:".concat(rest);
    properties = takeFrom(info);
    unmeasured = propertySettings.remove(UNMEASURED) != null;
  }

  /** For a data source, which has no URL and takes no properties but ours. */
  public static Target ofSettings(Properties settings) throws SQLException {
    Target target = new Target(PREFIX.concat("source"), settings);
    for (Object key : target.properties.keySet()) {
      Setting.named(String.valueOf(key), false, "the data source's settings");
    }
    return target;
  }

  /** The first word of the database's URL, which unlike the rest cannot hold a password. */
  public String subprotocol() {
    return subprotocol;
  }

  public String url() {
    return url;
  }

  public Properties properties() {
    return properties;
  }

  private String takeFromQuery(String rest) throws SQLException {
    int mark = rest.indexOf('?');
    if (mark < 0) {
      return rest;
    }
    String query = "&".concat(rest.substring(mark + 1));
    String kept = take(query, "&");
    return rest.substring(0, mark).concat(kept.isEmpty() ? "" : "?".concat(kept.substring(1)));
  }

  /** Hive's URL has up to three lists: {@code db;a=1;b=2?c=3;d=4#e=5;f=6}. */
  private String takeFromLists(String rest) throws SQLException {
    String[] lists = rest.split("(?=[?#])", -1);
    StringBuilder kept = new StringBuilder(take(lists[0], ";"));
    for (int i = 1; i < lists.length; i++) {
      String others = take(";".concat(lists[i].substring(1)), ";");
      if (!others.isEmpty()) {
        kept.append(lists[i].charAt(0)).append(others, 1, others.length());
      }
    }
    return kept.toString();
  }

  /** Removes our parameters from a text in which each parameter follows a separator. */
  private String take(String text, String separator) throws SQLException {
    String[] parts = text.split(separator, -1);
    StringBuilder kept = new StringBuilder(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      if (Setting.isOurs(parts[i].strip())) {
        String[] pair = parts[i].strip().split("=", 2);
        String value = pair.length == 2 ? pair[1] : "";
        urlSettings.put(pair[0].strip(), separator.equals("&") ? decode(pair[0], value) : value);
      } else {
        kept.append(separator).append(parts[i]);
      }
    }
    return kept.toString();
  }

  private static String decode(String key, String value) throws SQLException {
    try {
      return URLDecoder.decode(value, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw Setting.refusal("Bad value for " + key + " in the URL. Write a % sign as %25.");
    }
  }

  /** Left in place, it would become part of a database's name or of another parameter. */
  private void refuseMisplacedSetting(String rest) throws SQLException {
    String lower = rest.toLowerCase(Locale.ROOT);
    for (Setting setting : Setting.values()) {
      int at = lower.indexOf(setting.key.concat("="));
      if (at > 0 && "?&;".indexOf(lower.charAt(at - 1)) >= 0) {
        throw Setting.refusal(
            "%s has the wrong separator for a %s URL. Write %s."
                .formatted(
                    setting.key,
                    subprotocol,
                    subprotocol.matches("h2|hive2") ? ";key=value" : "?key=value&key=value"));
      }
    }
  }

  private Properties takeFrom(Properties info) {
    Properties rest = new Properties();
    for (String name : info.stringPropertyNames()) {
      rest.setProperty(name, info.getProperty(name));
    }
    // Some drivers take values that are not strings, which the names above leave out.
    rest.putAll(info);
    for (Object key : rest.keySet().toArray()) {
      if (key instanceof String name && Setting.isOurs(name)) {
        propertySettings.put(name, String.valueOf(rest.remove(name)));
      }
    }
    return rest;
  }
}
