package dev.unknot.serve.config;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a config file: Java properties, with {@code ${VARIABLE}} in values. */
public final class ConfigFile {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{(\\w+)}");

  private ConfigFile() {}

  /** The keys and their values, with variables filled in. */
  public static Map<String, String> parse(String text, Map<String, String> environment)
      throws ConfigException {
    Map<String, String> values = new LinkedHashMap<>();
    for (Map.Entry<String, String> entry : entries(text)) {
      String key = entry.getKey();
      if (values.put(key, fill(key, entry.getValue().strip(), environment)) != null) {
        throw new ConfigException(key + " is given twice.");
      }
    }
    return values;
  }

  private static List<Map.Entry<String, String>> entries(String text) throws ConfigException {
    List<Map.Entry<String, String>> entries = new ArrayList<>();
    // Properties itself would keep neither the order nor a repeated key.
    Properties collector =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object key, Object value) {
            entries.add(Map.entry((String) key, (String) value));
            return null;
          }
        };
    try {
      collector.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException malformed) {
      String place =
          entries.isEmpty()
              ? "The first key"
              : "The key after " + entries.get(entries.size() - 1).getKey();
      throw new ConfigException(place + " has a bad escape. Write a backslash twice.");
    }
    return entries;
  }

  private static String fill(String key, String value, Map<String, String> environment)
      throws ConfigException {
    StringBuilder filled = new StringBuilder();
    Matcher found = VARIABLE.matcher(value);
    while (found.find()) {
      String name = found.group(1);
      if (name != null && name.startsWith("UNKNOT_")) {
        throw new ConfigException(
            key + " names " + name + ", but variables named UNKNOT_* are the driver's settings.");
      }
      String replacement = name == null ? "${" : environment.get(name);
      if (replacement == null) {
        throw new ConfigException(key + " needs the variable " + name + ", which is not set.");
      }
      found.appendReplacement(filled, Matcher.quoteReplacement(replacement));
    }
    return found.appendTail(filled).toString();
  }
}
