package dev.unknot.jdbc.settings;

import dev.unknot.choose.Planner;
import dev.unknot.rule.custom.CustomRules;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The checked settings of one connection. */
public final class Settings {
  /** Kubernetes sets these in every container beside a service whose name starts with unknot. */
  private static final String SERVICE_VARIABLE = "UNKNOT_(.*_)?(SERVICE_HOST|PORT(_.*)?)";

  private final Map<Setting, String> values = new EnumMap<>(Setting.class);
  private final List<String> ruleNames = new ArrayList<>(Planner.ruleNames());
  private final List<String> unusableRules = new ArrayList<>();
  private final CustomRules customRules;
  private final Mode mode;
  private final boolean fallback;
  private final boolean measures;

  /** Reads the sources from the strongest to the weakest, and checks every entry of each. */
  public Settings(Target target, Properties system, Map<String, String> environment)
      throws SQLException {
    CustomRules found = CustomRules.find(unusableRules::add);
    ruleNames.addAll(found.names());
    add(target.urlSettings, "the URL");
    add(target.propertySettings, "the connection properties");
    Map<String, String> ours = asMap(system);
    ours.keySet().removeIf(name -> !Setting.isOurs(name));
    add(ours, "the system properties");
    addVariables(environment);
    if (!get(Setting.CONFIG).isEmpty()) {
      addFile(get(Setting.CONFIG));
    }
    mode = Mode.valueOf(get(Setting.MODE).toUpperCase(Locale.ROOT));
    measures = mode != Mode.ALWAYS && !target.unmeasured;
    fallback = Boolean.parseBoolean(get(Setting.FALLBACK));
    customRules = found.without(disabledRules());
    if (!unusableRules.isEmpty() && !fallback && mode != Mode.OFF) {
      throw Setting.refusal("A custom rule cannot be used: " + unusableRules.get(0));
    }
  }

  public Mode mode() {
    return mode;
  }

  /**
   * Whether measured times may change the choice of a text. A comparison forbids that: it must know
   * which text gave the answer.
   */
  public boolean measures() {
    return measures;
  }

  public boolean fallback() {
    return fallback;
  }

  /** Whether a query whose correlation the database refuses is sent decorrelated. */
  public boolean rescue() {
    return Boolean.parseBoolean(get(Setting.RESCUE));
  }

  public Set<String> disabledRules() {
    String rules = get(Setting.RULES_DISABLED);
    return rules.isEmpty() ? Set.of() : Set.copyOf(Arrays.asList(rules.split(",")));
  }

  /** The custom rules that are not disabled. */
  public CustomRules customRules() {
    return customRules;
  }

  /** For each custom rule that had to be left out, why. */
  public List<String> unusableRules() {
    return unusableRules;
  }

  /** The dialect that the user named, if any. */
  public @Nullable String dialect() {
    String dialect = get(Setting.DIALECT);
    return dialect.equals(Setting.DIALECT.defaultValue) ? null : dialect;
  }

  /** The name of the jar to load the database's driver from, if the user gave one. */
  public @Nullable String vendorJar() {
    return get(Setting.VENDOR_JAR).isEmpty() ? null : get(Setting.VENDOR_JAR);
  }

  public double shadowSample() {
    return Double.parseDouble(get(Setting.SHADOW_SAMPLE));
  }

  public Duration shadowTimeout() {
    return Duration.ofMillis(Math.round(1000 * Double.parseDouble(get(Setting.SHADOW_SECONDS))));
  }

  /** The path of the capture file, or empty. */
  public String capture() {
    return get(Setting.CAPTURE);
  }

  public double captureMillis() {
    return Double.parseDouble(get(Setting.CAPTURE_MILLIS));
  }

  public boolean captureValues() {
    return Boolean.parseBoolean(get(Setting.CAPTURE_VALUES));
  }

  /** Equal for settings under which a statement is treated alike. */
  public String signature() {
    return String.join(
        " ",
        get(Setting.MODE),
        get(Setting.FALLBACK),
        get(Setting.RESCUE),
        String.valueOf(measures),
        get(Setting.DIALECT),
        customRules.signature(),
        get(Setting.RULES_DISABLED));
  }

  /** The settings as tools list them. */
  public List<DriverPropertyInfo> propertyInfo() {
    List<DriverPropertyInfo> all = new ArrayList<>();
    for (Setting setting : Setting.values()) {
      DriverPropertyInfo info = new DriverPropertyInfo(setting.key, get(setting));
      info.description = setting.description;
      if (!setting.choices().isEmpty()) {
        info.choices = setting.choices().toArray(new String[0]);
      }
      all.add(info);
    }
    return all;
  }

  private String get(Setting setting) {
    return values.getOrDefault(setting, setting.defaultValue);
  }

  private void add(Map<String, String> entries, String source) throws SQLException {
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      Setting setting = Setting.named(entry.getKey(), false, source);
      values.putIfAbsent(setting, setting.check(entry.getValue(), source, ruleNames));
    }
  }

  private void addVariables(Map<String, String> environment) throws SQLException {
    for (Map.Entry<String, String> entry : environment.entrySet()) {
      String name = entry.getKey();
      if (name.startsWith("UNKNOT_") && !name.matches(SERVICE_VARIABLE)) {
        Setting setting = Setting.named(name, true, "the environment");
        // Scripts and container files unset a variable by leaving it empty.
        if (!entry.getValue().isBlank()) {
          values.putIfAbsent(
              setting, setting.check(entry.getValue(), "the variable " + name, ruleNames));
        }
      }
    }
  }

  private void addFile(String path) throws SQLException {
    Properties file = new Properties();
    try {
      file.load(new StringReader(decode(Files.readAllBytes(Path.of(path)))));
    } catch (IOException | IllegalArgumentException e) {
      SQLException refusal =
          Setting.refusal("unknot.config must name a readable properties file: " + e);
      refusal.initCause(e);
      throw refusal;
    }
    for (String name : file.stringPropertyNames()) {
      if (name.equalsIgnoreCase(Setting.CONFIG.key)) {
        throw Setting.refusal("unknot.config is not accepted inside the file " + path + ".");
      }
    }
    add(asMap(file), "the file " + path);
  }

  /** UTF-8, or UTF-16 after a byte order mark, as Windows tools write it. */
  private static String decode(byte[] bytes) {
    boolean wide = bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE;
    String text = new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static Map<String, String> asMap(Properties properties) {
    Map<String, String> map = new HashMap<>();
    for (String name : properties.stringPropertyNames()) {
      map.put(name, properties.getProperty(name, ""));
    }
    return map;
  }
}
