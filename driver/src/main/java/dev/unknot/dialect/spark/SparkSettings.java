package dev.unknot.dialect.spark;

import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.Version;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The state of a session.
 *
 * @param namespace the current catalogue and database, with a dot between them
 * @param values the SQL settings that the session or the server has set
 */
record SparkSettings(Version version, String namespace, SortedMap<String, String> values) {
  private static final String PREFIX = "spark.sql.";
  private static final String ANSI = "ansi.enabled";

  /** Settings under whose other value a text would be misread. */
  private static final Map<String, String> REQUIRED =
      Map.of(
          "parser.quotedRegexColumnNames", "false",
          "parser.escapedStringLiterals", "false",
          "ansi.relationPrecedence", "false",
          "groupByOrdinal", "true",
          "orderByOrdinal", "true",
          "groupByAliases", "true",
          "lateralColumnAlias.enableImplicitResolution", "true",
          "stableDerivedColumnAlias.enabled", "false");

  /** Legacy settings about files, tables and single values, which mean the same in any rewrite. */
  private static final Pattern HARMLESS_LEGACY =
      Pattern.compile(
          "legacy\\.(parquet|avro|orc|csv|json|timeParserPolicy|createHiveTable|allowNonEmptyLoc"
              + "|charVarcharAsString|sizeOfNull|keepCommandOutputSchema).*");

  private static final Set<String> NOT_LEGACY = Set.of("false", "corrected", "exception");

  SparkDialect dialect() {
    boolean ansi = isOn(ANSI);
    return new SparkDialect(
        version,
        ansi,
        isOn("caseSensitive"),
        ansi && isOn("ansi.doubleQuotedIdentifiers"),
        obstacle());
  }

  /** Many settings change the types of a result, so plans are shared only if all are equal. */
  String scope() {
    byte[] all = values.toString().getBytes(StandardCharsets.UTF_8);
    return namespace + " " + UUID.nameUUIDFromBytes(all);
  }

  /** Whether a result is computed as its rows are fetched. */
  boolean collectsIncrementally() {
    return isOn("thriftServer.incrementalCollect");
  }

  private boolean isOn(String key) {
    return values.getOrDefault(key, "").strip().equalsIgnoreCase("true");
  }

  private @Nullable String obstacle() {
    for (Map.Entry<String, String> setting : values.entrySet()) {
      String key = setting.getKey();
      String value = setting.getValue().strip().toLowerCase(Locale.ROOT);
      boolean legacy =
          key.toLowerCase(Locale.ROOT).contains("legacy")
              && !NOT_LEGACY.contains(value)
              && !HARMLESS_LEGACY.matcher(key).matches();
      if (legacy || !REQUIRED.getOrDefault(key, value).equals(value)) {
        return PREFIX + key + " is " + value;
      }
    }
    return null;
  }

  /** Reads the state with two commands, neither of which starts a job. */
  static final class Reader {
    private final Queries queries;
    private final Version version;
    private volatile @Nullable String ansiByDefault;
    private volatile @Nullable SparkSettings latest;

    Reader(Queries queries, Version version) {
      this.queries = queries;
      this.version = version;
    }

    SparkSettings read() throws SQLException {
      SortedMap<String, String> values = new TreeMap<>();
      for (Row row : queries.plain("SET")) {
        if (row.text(0).startsWith(PREFIX)) {
          values.put(row.text(0).substring(PREFIX.length()), row.text(1));
        }
      }
      if (!values.containsKey(ANSI)) {
        values.put(ANSI, ansiByDefault());
      }
      Row current = queries.plain("SHOW CURRENT NAMESPACE").get(0);
      SparkSettings now =
          new SparkSettings(version, current.text(0) + "." + current.text(1), values);
      latest = now;
      return now;
    }

    /** The state as it was read for the statement at hand. */
    SparkSettings latest() throws SQLException {
      SparkSettings known = latest;
      return known != null ? known : read();
    }

    /** The default depends on the version, and on the server's environment. */
    private String ansiByDefault() throws SQLException {
      String known = ansiByDefault;
      if (known == null) {
        known = queries.plain("SET " + PREFIX + ANSI).get(0).text(1);
        ansiByDefault = known;
      }
      return known;
    }
  }
}
