package dev.unknot.run.settings;

import dev.unknot.dialect.Engines;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Each key, with its default and the values that it accepts. */
enum Setting {
  MODE("unknot.mode", "auto", "When to rewrite"),
  FALLBACK("unknot.fallback", "true", "Whether the original runs if a rewrite fails"),
  RESCUE(
      "unknot.rescue", "false", "Whether a correlation that the database refuses is sent as joins"),
  RULES_DISABLED("unknot.rules.disabled", "", "Rules to leave out, separated by commas"),
  TRUST_FOREIGN_KEYS(
      "unknot.trustForeignKeys",
      "false",
      "Whether declared foreign keys hold, though the database does not vouch for them"),
  WRITES(
      "unknot.writes", "same-locks", "Whether writes are rewritten, and what they may then lock"),
  DIALECT("unknot.dialect", "auto", "The SQL dialect, for a database that is not recognised"),
  SHADOW_SAMPLE(
      "unknot.shadow.sample", "0.01", "The share of executions that shadow mode compares"),
  SHADOW_SECONDS("unknot.shadow.seconds", "30", "The time limit of one comparison in shadow mode"),
  CAPTURE("unknot.capture", "", "A file to record slow queries in"),
  CAPTURE_MILLIS("unknot.capture.millis", "100", "From how many milliseconds on a query is slow"),
  CAPTURE_VALUES("unknot.capture.values", "false", "Whether bound values are recorded"),
  VERDICTS("unknot.verdicts", "", "A file in which what was learnt survives a restart"),
  CONTROL("unknot.control", "", "A file of bans and pins, read again when it changes"),
  VENDOR_JAR("unknot.vendor.jar", "", "The database driver's jar, in the folder of Unknot's"),
  CONFIG("unknot.config", "", "A properties file with further settings");

  final String key;
  final String defaultValue;
  final String description;

  Setting(String key, String defaultValue, String description) {
    this.key = key;
    this.defaultValue = defaultValue;
    this.description = description;
  }

  String variable() {
    return key.toUpperCase(Locale.ROOT).replace('.', '_');
  }

  /** The values to choose one from; empty if the value is a number, a list or a path. */
  List<String> choices() {
    return switch (this) {
      case MODE -> List.of("auto", "always", "shadow", "off", "approved");
      case FALLBACK, RESCUE, TRUST_FOREIGN_KEYS, CAPTURE_VALUES -> List.of("true", "false");
      case WRITES -> List.of("same-locks", "any-locks", "off");
      case DIALECT -> {
        List<String> names = new ArrayList<>(List.of("auto"));
        names.addAll(Engines.names());
        yield names;
      }
      case SHADOW_SAMPLE, SHADOW_SECONDS, CAPTURE, CAPTURE_MILLIS -> List.of();
      case RULES_DISABLED, VENDOR_JAR, CONFIG, VERDICTS, CONTROL -> List.of();
    };
  }

  /** The value in its usual spelling. */
  String check(String value, String source, List<String> ruleNames) throws SQLException {
    if (this == VERDICTS || this == CONTROL) {
      try {
        return Path.of(value.strip()).toString();
      } catch (InvalidPathException e) {
        throw refusal("Bad value for %s in %s. Accepted: a path.".formatted(key, source));
      }
    }
    if (this == CONFIG || this == CAPTURE) {
      return value.strip();
    }
    if (this == SHADOW_SAMPLE || this == SHADOW_SECONDS || this == CAPTURE_MILLIS) {
      return number(value.strip(), source);
    }
    if (this == VENDOR_JAR) {
      // No path, so that whoever may enter a URL cannot have code loaded from elsewhere.
      if (!value.strip().matches("([\\w .+()-]+\\.jar)?")) {
        throw refusal(
            "Bad value for %s in %s. Accepted: the name of a .jar file, without a folder."
                .formatted(key, source));
      }
      return value.strip();
    }
    if (this != RULES_DISABLED) {
      return oneOf(choices(), value, source);
    }
    List<String> rules = new ArrayList<>();
    for (String rule : value.split(",", -1)) {
      if (!rule.isBlank()) {
        rules.add(oneOf(ruleNames, rule, source));
      }
    }
    return String.join(",", rules);
  }

  private String number(String value, String source) throws SQLException {
    int most = this == SHADOW_SAMPLE ? 1 : this == SHADOW_SECONDS ? 3_600 : 3_600_000;
    if (!value.matches("\\d+(\\.\\d+)?") || Double.parseDouble(value) > most) {
      throw refusal(
          "Bad value for %s in %s. Accepted: a number from 0 to %d.".formatted(key, source, most));
    }
    return value;
  }

  private String oneOf(List<String> accepted, String value, String source) throws SQLException {
    for (String choice : accepted) {
      if (choice.equalsIgnoreCase(value.strip())) {
        return choice;
      }
    }
    // With a wrong separator in the URL, the value runs on into other parameters: a password, say.
    String shown = value.strip().replaceFirst("(?s)[;&?=].*", "...");
    throw refusal(
        "Bad value '%s' for %s in %s. Accepted: %s."
            .formatted(shown, key, source, String.join(", ", accepted)));
  }

  /** The setting with this key or, if {@code asVariable}, this variable name. */
  static Setting named(String name, boolean asVariable, String source) throws SQLException {
    List<String> accepted = new ArrayList<>();
    for (Setting setting : values()) {
      String candidate = asVariable ? setting.variable() : setting.key;
      if (candidate.equalsIgnoreCase(name)) {
        return setting;
      }
      accepted.add(candidate);
    }
    throw refusal(
        "Unknown setting %s in %s. Accepted: %s."
            .formatted(name, source, String.join(", ", accepted)));
  }

  static boolean isOurs(String key) {
    return key.regionMatches(true, 0, "unknot.", 0, "unknot.".length());
  }

  static SQLException refusal(String message) {
    return new SQLNonTransientConnectionException(message, "08001");
  }
}
