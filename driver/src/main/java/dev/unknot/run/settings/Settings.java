package dev.unknot.run.settings;

import dev.unknot.choose.Planner;
import dev.unknot.rule.custom.CustomRules;
import java.io.IOException;
import java.io.StringReader;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The checked settings of one connection. */
public final class Settings {
  /** Kubernetes sets these in every container beside a service whose name starts with unknot. */
  private static final String SERVICE_VARIABLE = "UNKNOT_(.*_)?(SERVICE_HOST|PORT(_.*)?)";

  private static final AtomicReference<String> LAST_LOGGED = new AtomicReference<>("");

  private final Map<Setting, String> values = new EnumMap<>(Setting.class);
  private final List<String> ruleNames = new ArrayList<>(Planner.ruleNames());
  private final List<String> unusableRules = new ArrayList<>();
  private final CustomRules customRules;
  private final Set<Setting> fromConnection = EnumSet.noneOf(Setting.class);
  private final boolean unmeasured;
  private final boolean fallback;
  private volatile Mode mode;
  private volatile @Nullable String fault;

  /**
   * Reads the sources from the strongest to the weakest, and checks every entry of each. Only a
   * fault in the URL or the connection's properties is thrown. The other sources are changed on
   * running systems, where a slip must not stop the application, so it only switches Unknot off.
   */
  public Settings(Target target, Properties system, Map<String, String> environment)
      throws SQLException {
    CustomRules found = CustomRules.find(unusableRules::add);
    ruleNames.addAll(found.names());
    for (Map.Entry<String, String> entry : target.urlSettings.entrySet()) {
      add(entry.getKey(), entry.getValue(), "the URL");
    }
    for (Map.Entry<String, String> entry : target.propertySettings.entrySet()) {
      add(entry.getKey(), entry.getValue(), "the connection properties");
    }
    fromConnection.addAll(values.keySet());
    for (String name : new TreeSet<>(system.stringPropertyNames())) {
      if (Setting.isOurs(name)) {
        addOrNote(name, system.getProperty(name, ""), "the system properties");
      }
    }
    addVariables(environment);
    if (!get(Setting.CONFIG).isEmpty()) {
      addFile(get(Setting.CONFIG));
    }
    mode = fault == null ? Mode.valueOf(get(Setting.MODE).toUpperCase(Locale.ROOT)) : Mode.OFF;
    unmeasured = target.unmeasured;
    fallback = Boolean.parseBoolean(get(Setting.FALLBACK));
    customRules = found.without(disabledRules());
    if (!unusableRules.isEmpty() && !fallback && mode != Mode.OFF) {
      throw Setting.refusal("A custom rule cannot be used: " + unusableRules.get(0));
    }
  }

  public Mode mode() {
    return mode;
  }

  /** The first fault in a setting from outside the connection, which has switched Unknot off. */
  public @Nullable String fault() {
    return fault;
  }

  /** Treats a capture file that cannot be used like any other fault of its source. */
  public void rejectCapture(SQLException why) throws SQLException {
    if (fromConnection.contains(Setting.CAPTURE)) {
      throw why;
    }
    note(String.valueOf(why.getMessage()));
  }

  /** False for Unknot's own connections, whose executions answer no application. */
  public boolean isMonitored() {
    return !unmeasured;
  }

  /**
   * Whether measured times may change the choice of a text. A comparison forbids that: it must know
   * which text gave the answer.
   */
  public boolean measures() {
    return mode != Mode.ALWAYS && mode != Mode.APPROVED && !unmeasured;
  }

  public boolean fallback() {
    return fallback;
  }

  /** Whether a query whose correlation the database refuses is sent decorrelated. */
  public boolean rescue() {
    return Boolean.parseBoolean(get(Setting.RESCUE));
  }

  /** Whether the user vouches for the foreign keys that the database does not. */
  public boolean trustsForeignKeys() {
    return Boolean.parseBoolean(get(Setting.TRUST_FOREIGN_KEYS));
  }

  public boolean rewritesWrites() {
    return !get(Setting.WRITES).equals("off");
  }

  /** Whether a rewritten write may lock rows that the original would not. */
  public boolean allowsAnyLocks() {
    return get(Setting.WRITES).equals("any-locks");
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
    return fault == null ? get(Setting.CAPTURE) : "";
  }

  /** The path of the file of verdicts; empty if there is none, or nothing is measured. */
  public String verdicts() {
    return measures() ? get(Setting.VERDICTS) : "";
  }

  /** The path of the control file, or empty. */
  public String control() {
    return get(Setting.CONTROL);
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
        mode.name(),
        get(Setting.FALLBACK),
        get(Setting.RESCUE),
        get(Setting.TRUST_FOREIGN_KEYS),
        get(Setting.WRITES),
        String.valueOf(measures()),
        get(Setting.DIALECT),
        verdicts(),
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

  private void add(String key, String value, String source) throws SQLException {
    Setting setting = Setting.named(key, false, source);
    values.putIfAbsent(setting, setting.check(value, source, ruleNames));
  }

  private void addOrNote(String key, String value, String source) {
    try {
      add(key, value, source);
    } catch (SQLException e) {
      note(String.valueOf(e.getMessage()));
    }
  }

  private void addVariables(Map<String, String> environment) {
    for (Map.Entry<String, String> entry : environment.entrySet()) {
      String name = entry.getKey();
      // Scripts and container files unset a variable by leaving it empty.
      if (name.startsWith("UNKNOT_")
          && !name.matches(SERVICE_VARIABLE)
          && !entry.getValue().isBlank()) {
        try {
          String key = Setting.named(name, true, "the environment").key;
          add(key, entry.getValue(), "the variable " + name);
        } catch (SQLException e) {
          note(String.valueOf(e.getMessage()));
        }
      }
    }
  }

  private void addFile(String path) {
    Properties file = new Properties();
    try {
      // Notepad's UTF-8 begins with this invisible character.
      file.load(new StringReader(Files.readString(Path.of(path)).replace("\uFEFF", "")));
    } catch (IOException | IllegalArgumentException e) {
      note(
          "unknot.config names %s, which is no readable properties file in UTF-8: %s."
              .formatted(path, e));
      return;
    }
    for (String name : new TreeSet<>(file.stringPropertyNames())) {
      if (name.equalsIgnoreCase(Setting.CONFIG.key)) {
        note("unknot.config is not accepted inside the file " + path + ".");
      } else {
        addOrNote(name, file.getProperty(name, ""), "the file " + path);
      }
    }
  }

  private void note(String message) {
    mode = Mode.OFF;
    if (fault == null) {
      String line = message.replaceAll("\\p{Cntrl}", " ");
      fault = line;
      // A pool connects again and again, and reads the same fault each time.
      if (!line.equals(LAST_LOGGED.getAndSet(line))) {
        System.getLogger("dev.unknot")
            .log(
                Level.WARNING,
                "Unknot is off for new connections, so statements run as written. " + line);
      }
    }
  }
}
