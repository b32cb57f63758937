package dev.unknot.it.senders;

import dev.unknot.it.Database;
import dev.unknot.it.answer.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;

/**
 * Charts as BI tools put them together: a breakdown, a measure and a filter, in the tool's frame.
 */
final class Charts {
  private static final List<String> MEASURES =
      List.of(
          "COUNT(*)",
          "SUM(#total)",
          "COUNT(DISTINCT #user_id)",
          "AVG(#quantity)",
          "SUM(CASE WHEN #status = 'paid' THEN #total - COALESCE(#discount, 0) ELSE 0 END)",
          "MAX(#created_at)");
  private static final List<String> FILTERS =
      List.of(
          "#status IN ('paid', 'open')",
          "#created_at >= '2024-01-01 00:00:00' AND #created_at < '2024-04-01 00:00:00'",
          "(#discount IS NULL OR #discount <> 5)",
          "#quantity BETWEEN 2 AND 9",
          "LOWER(#status) LIKE '%o%'",
          "#product_id IN (SELECT product_id FROM reviews WHERE stars > 1)",
          "NOT (#total < 5 OR #user_id = 3)");

  /** In each, BY, MEASURE and FILTER stand for the parts, and # for the table of the orders. */
  private static final Map<String, String> FRAMES =
      Map.of(
          "Metabase",
              "-- Metabase:: userID: 1 queryType: MBQL\nSELECT BY AS \"by\", MEASURE AS \"value\" FROM orders WHERE FILTER GROUP BY BY ORDER BY BY ASC",
          "Metabase, joined",
              "SELECT \"People - User\".state AS \"People - User__state\", BY AS \"by\", MEASURE AS \"value\" FROM orders"
                  + " LEFT JOIN people AS \"People - User\" ON orders.user_id = \"People - User\".id LEFT JOIN products AS \"products__via__product_id\" ON orders.product_id = \"products__via__product_id\".id"
                  + " WHERE FILTER GROUP BY \"People - User\".state, BY",
          "Metabase, on a question",
              "SELECT \"source\".\"by\" AS \"by\", \"source\".\"value\" AS \"value\" FROM (SELECT BY AS \"by\", MEASURE AS \"value\" FROM orders WHERE FILTER GROUP BY BY ORDER BY BY ASC) AS \"source\""
                  + " WHERE \"source\".\"value\" IS NOT NULL LIMIT 2000",
          "Superset",
              "SELECT BY AS grain, MEASURE AS \"My metric\" FROM (SELECT o.*, s.spent FROM orders o JOIN spending s ON s.id = o.user_id) AS orders WHERE FILTER GROUP BY BY ORDER BY \"My metric\" DESC LIMIT 10000",
          "Tableau",
              "SELECT BY AS \"by:ok\", MEASURE AS \"value:qk\" FROM orders orders INNER JOIN (SELECT user_id AS who, MIN(created_at) AS \"__measure__0\" FROM orders GROUP BY user_id) t0 ON (orders.user_id = t0.who)"
                  + " WHERE ((FILTER) AND (t0.\"__measure__0\" <= orders.created_at)) GROUP BY BY");

  private Charts() {}

  /** Each frame with each breakdown and measure, and the filters in turn. */
  static Map<String, Query> all(Database database) {
    Map<String, Query> charts = new LinkedHashMap<>();
    new TreeMap<>(FRAMES)
        .forEach(
            (tool, frame) -> {
              for (String by : breakdowns(database)) {
                for (String measure : MEASURES) {
                  String sql =
                      frame
                          .replaceAll("(?<!GROUP |ORDER )\\bBY\\b", Matcher.quoteReplacement(by))
                          .replace("MEASURE", measure)
                          .replace("FILTER", FILTERS.get(charts.size() % FILTERS.size()))
                          .replace("#", "orders.");
                  charts.put(
                      tool + " " + charts.size(),
                      Query.of(database.isMySqlFamily() ? sql.replace('"', '`') : sql));
                }
              }
            });
    return charts;
  }

  private static List<String> breakdowns(Database database) {
    List<String> all =
        new ArrayList<>(List.of("#status", "CASE WHEN #total < 10 THEN 'small' ELSE 'large' END"));
    all.addAll(
        switch (database) {
          case POSTGRES ->
              List.of(
                  "DATE_TRUNC('month', #created_at)",
                  "CAST(#created_at AS date)",
                  "CAST(TRUNC(EXTRACT(YEAR FROM #created_at)) AS INTEGER)",
                  "DATE_TRUNC('hour', #created_at) + INTERVAL '30 min' * FLOOR(EXTRACT(MINUTE FROM #created_at) / 30)",
                  "TO_CHAR(#created_at, 'YYYY-MM')",
                  "FLOOR(#total / 20.0) * 20.0");
          case MARIADB, MYSQL ->
              List.of(
                  "DATE(#created_at)",
                  "YEAR(#created_at)",
                  "DATE(DATE_SUB(#created_at, INTERVAL DAYOFWEEK(#created_at) - 1 DAY))",
                  "STR_TO_DATE(CONCAT(DATE_FORMAT(#created_at, '%Y-%m'), '-01'), '%Y-%m-%d')");
          case SQLITE ->
              List.of(
                  "DATE(#created_at, 'start of month')",
                  "CAST(STRFTIME('%w', #created_at) AS integer) + 1");
          default ->
              List.of(
                  "DATE_TRUNC('month', #created_at)",
                  "EXTRACT(QUARTER FROM #created_at)",
                  "FORMATDATETIME(#created_at, 'yyyy-MM')");
        });
    return all;
  }
}
