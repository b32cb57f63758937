package dev.unknot.it.cases;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Spells portable DDL for Spark, which has no keys and no indexes. */
public final class SparkSetup {
  private static final Pattern POINTLESS =
      Pattern.compile("(?is)\\s*(CREATE (UNIQUE )?INDEX|ANALYZE)\\b.*");

  private SparkSetup() {}

  /** The statements that mean something to Spark, in its spelling, for a session of their own. */
  public static List<String> respell(List<String> statements) {
    List<String> respelled = new ArrayList<>();
    // Else a text cannot be inserted into a column of dates.
    respelled.add("SET spark.sql.storeAssignmentPolicy = LEGACY");
    for (String sql : statements) {
      if (!POINTLESS.matcher(sql).matches()) {
        respelled.add(sql.startsWith("CREATE TABLE") ? table(sql) : sql);
      }
    }
    return respelled;
  }

  private static String table(String ddl) {
    return ddl.replaceAll(",\\s*(PRIMARY KEY|UNIQUE) ?\\([^)]*\\)", "")
        .replaceAll(" (PRIMARY KEY|UNIQUE)\\b", "")
        .replace("DOUBLE PRECISION", "DOUBLE")
        .replaceAll("VARCHAR_IGNORECASE\\(\\d+\\)", "STRING COLLATE UTF8_LCASE")
        .replaceAll("\\bTEXT\\b", "STRING");
  }
}
