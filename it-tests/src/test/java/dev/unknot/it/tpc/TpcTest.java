package dev.unknot.it.tpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.unknot.it.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Every TPC-H and TPC-DS query that a database accepts gives the raw driver's answer, both when its
 * plan is written back with no rule applied and through the driver with every rule applied.
 *
 * <p>{@code -Dit.databases=h2,mysql} and {@code -Dit.queries=tpch,tpcds/q14a} narrow the run.
 */
class TpcTest {
  @Test
  void everyPublishedQueryIsFound() {
    assertThat(Stream.of(Suite.values()).map(suite -> suite.queries().size()))
        .containsExactly(22, 103, 14);
  }

  @TestFactory
  List<DynamicNode> answersAreTheOriginals() {
    List<DynamicNode> nodes = new ArrayList<>();
    for (Database database : Database.allAvailable()) {
      for (Suite suite : Suite.values()) {
        List<Suite.Query> queries = suite.queries().stream().filter(TpcTest::selected).toList();
        if (!queries.isEmpty()) {
          nodes.add(new Group(database, suite, queries).tests());
        }
      }
    }
    assertThat(nodes).as("queries selected by -Dit.queries and -Dit.databases").isNotEmpty();
    return nodes;
  }

  private static boolean selected(Suite.Query query) {
    String selection = System.getProperty("it.queries", "").strip();
    return selection.isEmpty()
        || Stream.of(selection.split("[,\\s]+"))
            .anyMatch(name -> query.name().equals(name) || query.name().startsWith(name + "/"));
  }

  /** One suite on one database: a test per query, then the counts. */
  private static final class Group {
    private final Database database;
    private final Suite suite;
    private final List<Suite.Query> queries;
    private final List<SuiteRun.Verdict> verdicts = new ArrayList<>();
    private SuiteRun run;

    Group(Database database, Suite suite, List<Suite.Query> queries) {
      this.database = database;
      this.suite = suite;
      this.queries = queries;
    }

    DynamicNode tests() {
      List<DynamicNode> tests = new ArrayList<>();
      for (Suite.Query query : queries) {
        tests.add(dynamicTest(title(query), () -> check(query)));
      }
      return dynamicContainer(
          database.id() + " " + suite.id(), tests.stream().onClose(this::finish));
    }

    private String title(Suite.Query query) {
      return database.id() + " " + query.name();
    }

    private void check(Suite.Query query) throws SQLException {
      if (run == null) {
        run = new SuiteRun(database, suite);
      }
      SuiteRun.Verdict verdict;
      try {
        verdict = run.check(query);
      } catch (TimeoutException slow) {
        throw new AssertionError(title(query) + ": " + slow.getMessage(), slow);
      } catch (SQLException refusal) {
        // Only a feature that the database is known to lack excuses a query.
        if (Respelling.missingFeature(query, database).isPresent()) {
          return;
        }
        throw new AssertionError(
            title(query)
                + ": the original fails: "
                + refusal
                + "\n"
                + Respelling.of(query, database),
            refusal);
      }
      verdicts.add(verdict);
      List<String> faults =
          Stream.concat(verdict.roundTripFault().stream(), verdict.rewriteFault().stream())
              .toList();
      if (!faults.isEmpty()) {
        fail(title(query) + "\n" + String.join("\n", faults));
      }
      if (verdict.baseline().sample().size() == Samples.Size.NORMAL) {
        assertThat(verdict.baseline().saysAnything())
            .as("%s finds rows in some sample; if not, give it a hint in TpcdsDraw", title(query))
            .isTrue();
      }
    }

    private void finish() {
      System.out.printf(
          "%-8s %-8s accepted %d of %d%s; same after a round trip %d; same with mode=always %d"
              + " (rewritten %d); answers not empty %d; on the small sample %d%n",
          database.id(),
          suite.id(),
          verdicts.size(),
          queries.size(),
          missingFeatures(),
          count(verdict -> verdict.roundTripFault().isEmpty()),
          count(verdict -> verdict.rewriteFault().isEmpty()),
          count(SuiteRun.Verdict::rewritten),
          count(verdict -> verdict.baseline().saysAnything()),
          count(verdict -> verdict.baseline().sample().size() == Samples.Size.SMALL));
      try {
        if (run != null) {
          run.close();
        }
      } catch (SQLException failure) {
        throw new IllegalStateException("Could not drop the scratch database", failure);
      }
    }

    private String missingFeatures() {
      TreeMap<String, Long> counts =
          queries.stream()
              .flatMap(query -> Respelling.missingFeature(query, database).stream())
              .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
      return counts.isEmpty() ? "" : " (lacks " + counts.toString().replaceAll("[{}]", "") + ")";
    }

    private long count(Predicate<SuiteRun.Verdict> test) {
      return verdicts.stream().filter(test).count();
    }
  }
}
