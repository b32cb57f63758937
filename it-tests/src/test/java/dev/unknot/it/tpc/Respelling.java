package dev.unknot.it.tpc;

import static dev.unknot.it.tpc.SqlText.has;
import static dev.unknot.it.tpc.SqlText.replace;

import dev.unknot.it.Database;
import java.util.Optional;
import java.util.regex.Matcher;

/** Turns the published queries, written for Presto and Spark, into what each database accepts. */
public final class Respelling {
  private static final String SET_OPERATOR = "(?:UNION(?:\\s+ALL)?|INTERSECT|EXCEPT)";
  private static final String ORDER_BY = "\\bORDER\\s+BY\\b";

  private Respelling() {}

  /** A feature that the query needs and the database has under no spelling. */
  public static Optional<String> missingFeature(Suite.Query query, Database database) {
    if (database.isEmbedded() && has(query.text(), "\\bROLLUP\\b")) {
      return Optional.of("ROLLUP");
    }
    if (database == Database.MARIADB && has(query.text(), "\\bGROUPING\\(")) {
      return Optional.of("GROUPING");
    }
    if ((database == Database.H2 || database.isMySqlFamily())
        && has(query.text(), "\\bFULL\\s+OUTER\\b")) {
      return Optional.of("FULL JOIN");
    }
    return Optional.empty();
  }

  public static String of(Suite.Query query, Database database) {
    String sql = standard(query.text());
    return switch (database) {
      case H2, POSTGRES, SPARK -> sql;
      case MYSQL -> mysqlFamily(replace(sql, "\\bAS INT\\)", "AS SIGNED)"));
      case MARIADB -> mysqlFamily(aliasesInside(orderOutsideRollup(sql)));
      case SQLITE -> sqlite(aliasesInside(sql));
    };
  }

  private static String standard(String published) {
    String sql = replace(published, "--[^\\n]*", "").strip();
    sql = replace(sql, ";$", "");
    sql = replace(sql, "CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
    sql = replace(sql, "\\bdecimal '([\\d.]+)'", "$1");
    sql = replace(sql, "\\bdate\\(('[\\d-]+')\\)", "DATE $1");
    sql = replace(sql, "\\bINTERVAL (\\d+) days?\\b", "INTERVAL '$1' DAY");
    sql = replace(sql, "`([^`]*?) *`", "\"$1\"");
    sql = replace(sql, "\\bc_last_review_date\\b", "c_last_review_date_sk");
    // The one derived table without an alias.
    sql = replace(sql, "(store\\.d_date\\)\\))\\)", "$1 channels)");
    // Aliases that some database reserves.
    sql = replace(sql, "(?<!extract\\(|' )\\b(year|value|returns|at)\\b", "$1_");
    // Only Spark lets an ORDER BY expression use an output alias beside GROUPING.
    Matcher level =
        SqlText.pattern("(grouping\\(\\w+\\) \\+ grouping\\(\\w+\\)) AS lochierarchy").matcher(sql);
    return level.find() ? replace(sql, "WHEN lochierarchy", "WHEN " + level.group(1)) : sql;
  }

  private static String mysqlFamily(String standard) {
    String sql = standard.replace('"', '`');
    return replace(sql, "\\bROLLUP\\s*\\(([^)]*)\\)", "$1 WITH ROLLUP");
  }

  private static String sqlite(String standard) {
    String sql = replace(standard, "\\bDATE ('[\\d-]+')", "date($1)");
    sql = replace(sql, "\\bcast\\(([^()]*?) AS DATE\\)", "date($1)");
    sql =
        replace(
            sql,
            "\\bdate\\(([^()]*)\\)\\s*([-+])\\s+INTERVAL '(\\d+)' (\\w+)",
            "date($1, '$2$3 $4')");
    sql = replace(sql, "\\bextract\\(YEAR FROM (\\w+)\\)", "CAST(strftime('%Y', $1) AS INTEGER)");
    sql = replace(sql, "\\bstddev_samp\\(", "stdev(");
    // SQLite does not look for ORDER BY's names among the output's unaliased columns.
    sql = replace(sql, "\\b(ss_items\\.item_id),", "$1 AS item_id,");
    sql = replace(sql, "\\b(d1\\.d_week_seq),", "$1 AS d_week_seq,");
    return withoutOperandParentheses(sql);
  }

  /** For want of column lists on derived tables. */
  private static String aliasesInside(String sql) {
    return replace(sql, "(count\\(o_orderkey\\))(.*) \\(c_custkey, c_count\\)", "$1 AS c_count$2");
  }

  /** MariaDB refuses ROLLUP and ORDER BY in one query block. */
  private static String orderOutsideRollup(String sql) {
    if (SqlText.lastOutermost(sql, "\\bROLLUP\\b") < 0) {
      return sql;
    }
    int select = SqlText.lastOutermost(sql, "\\bSELECT\\b");
    int order = SqlText.lastOutermost(sql, ORDER_BY);
    return "%sSELECT * FROM (%s) rolled_up %s"
        .formatted(sql.substring(0, select), sql.substring(select, order), sql.substring(order));
  }

  /** SQLite allows none around the operands of a set operation. */
  private static String withoutOperandParentheses(String sql) {
    StringBuilder text = new StringBuilder(sql);
    Matcher open = SqlText.pattern("\\(\\s*SELECT\\b").matcher(sql);
    while (open.find()) {
      int close = SqlText.closing(sql, open.start());
      String before = sql.substring(0, open.start()).stripTrailing();
      if (has(before, SET_OPERATOR + "$")
          || (before.endsWith("(") && has(sql.substring(close + 1), "^\\s*" + SET_OPERATOR))) {
        text.setCharAt(open.start(), ' ');
        text.setCharAt(close, ' ');
      }
    }
    return text.toString();
  }
}
