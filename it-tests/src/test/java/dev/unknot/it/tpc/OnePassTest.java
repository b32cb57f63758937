package dev.unknot.it.tpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import dev.unknot.sample.Loader;
import dev.unknot.sample.SampleTable;
import dev.unknot.sample.Tpch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The benchmarks' queries that read a table again and again get the rewrite that reads it once. */
class OnePassTest {
  private static final Map<String, String> FACT_TABLES =
      Map.of(
          "tpcds/q9",
          "store_sales",
          "tpcds/q28",
          "store_sales",
          "tpcds/q88",
          "store_sales",
          "tpcds/q90",
          "web_sales");
  private static final List<String> OVER_OWN_ROWS =
      List.of(
          "tpch/q2", "tpch/q17", "tpcds/q1", "tpcds/q30", "tpcds/q32", "tpcds/q81", "tpcds/q92");

  @Test
  void postgresReadsTheFactTableOnce() throws SQLException {
    assumeTrue(Database.allAvailable().contains(Database.POSTGRES));
    try (Scratch scratch = withEmptyTables(Database.POSTGRES)) {
      for (Map.Entry<String, String> query : FACT_TABLES.entrySet()) {
        Query original = published(query.getKey(), Database.POSTGRES);
        Query rewritten = original.withSql(Explanation.of(scratch.forced(), original).sql());

        assertThat(scans(scratch.raw(), original, query.getValue())).isGreaterThan(1);
        assertThat(scans(scratch.raw(), rewritten, query.getValue())).as(rewritten.sql()).isOne();
      }
    }
  }

  @OnEachDatabase
  void subqueriesOverTheOuterRowsBecomeWindows(Database database) throws SQLException {
    try (Scratch scratch = withEmptyTables(database)) {
      Connection swapped =
          scratch.unknot(
              "unknot.mode=always",
              "unknot.fallback=false",
              "unknot.rules.disabled=dependent-join");
      for (String name : OVER_OWN_ROWS) {
        Explanation explanation = Explanation.of(swapped, published(name, database));
        assertThat(explanation.rules())
            .as("%s: %s", name, explanation)
            .contains("subquery-to-window");
      }
    }
  }

  @OnEachDatabase
  void autoCombinesTheSlowWorkloadAndLeavesTheFastOne(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Loader.load(scratch.raw(), Tpch.tables(0.003), Loader.Indexes.PRIMARY_KEYS);
      Connection auto = scratch.unknot("unknot.fallback=false");
      for (Case slow : CaseFile.load("workload/slow.sql").cases()) {
        if (slow.name().startsWith("combine-")) {
          Explanation explanation = Explanation.of(auto, slow.query());
          assertThat(explanation.rules())
              .as("%s: %s", slow.name(), explanation)
              .contains("combine-subqueries");
        }
      }
      for (Case fast : CaseFile.load("workload/fast.sql").cases()) {
        Explanation explanation = Explanation.of(auto, fast.query());
        assertThat(explanation.rewritten()).as("%s: %s", fast.name(), explanation).isFalse();
      }
    }
  }

  private static long scans(Connection raw, Query query, String table) {
    return Answer.of(raw, query.withSql("EXPLAIN " + query.sql())).rows().stream()
        .filter(line -> line.get(0).toString().matches(".* Scan .*on " + table + "\\b.*"))
        .count();
  }

  private static Query published(String name, Database database) {
    Suite suite = name.startsWith("tpch") ? Suite.TPCH : Suite.TPCDS;
    Suite.Query query =
        suite.queries().stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    return Query.of(Respelling.of(query, database));
  }

  /** Both schemas have a table of customers; the queries here read only that of TPC-DS. */
  private static Scratch withEmptyTables(Database database) throws SQLException {
    Scratch scratch = database.scratch();
    for (List<SampleTable> schema :
        List.of(
            Tpcds.tables(0.01),
            Tpch.tables(Tpch.MIN_SCALE).stream()
                .filter(table -> !table.name().equals("customer"))
                .toList())) {
      List<SampleTable> empty =
          schema.stream()
              .map(
                  table ->
                      new SampleTable(
                          table.name(),
                          table.columns(),
                          table.primaryKey(),
                          table.foreignKeys(),
                          List.of()))
              .toList();
      Loader.load(scratch.raw(), empty, Loader.Indexes.PRIMARY_KEYS);
    }
    return scratch;
  }
}
