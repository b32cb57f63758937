package dev.unknot.it.compare;

import dev.unknot.api.PlanNode;
import dev.unknot.api.QueryPlan;
import dev.unknot.api.Rule;
import dev.unknot.api.Slot;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small table with ties and a NULL, and statements on it. */
final class Fixture {
  static final String CORRELATED =
      "SELECT id, (SELECT COUNT(*) FROM item o WHERE o.grp = i.grp) AS n FROM item i";

  /** Loses the row with id 2 from every scan of the table {@code ledger}. */
  static final Rule WRONG_RULE =
      new Rule() {
        @Override
        public String name() {
          return "lose-a-row";
        }

        @Override
        public boolean mayApplyTo(String sql) {
          return sql.contains("ledger");
        }

        @Override
        public QueryPlan apply(QueryPlan plan) {
          return plan.transform(
              node ->
                  node.kind() == PlanNode.Kind.SCAN
                      ? node.filter(plan.expression("? <> 2", node.column("id").orElseThrow()))
                      : node);
        }
      };

  /**
   * Loses a row from the forms that have a window. Of {@link #CORRELATED}, the boldest has none.
   */
  static final Rule WRONG_RIVALS_RULE =
      new Rule() {
        @Override
        public String name() {
          return "spoil-rivals";
        }

        @Override
        public Slot slot() {
          return Slot.LATE;
        }

        @Override
        public QueryPlan apply(QueryPlan plan) {
          boolean rival =
              plan.nodes().stream().anyMatch(node -> node.kind() == PlanNode.Kind.WINDOW);
          return rival ? WRONG_RULE.apply(plan) : plan;
        }
      };

  /** Has a permit for each time that {@link #ENDLESS_RULE} was applied. */
  static final Semaphore STALLS = new Semaphore(0);

  /** Makes a statement with the word {@code stalled} run for hours. */
  static final Rule ENDLESS_RULE =
      new Rule() {
        @Override
        public String name() {
          return "stall";
        }

        @Override
        public boolean mayApplyTo(String sql) {
          return sql.contains("stalled");
        }

        @Override
        public QueryPlan apply(QueryPlan plan) {
          STALLS.release();
          return plan.transform(
              node ->
                  node.kind() == PlanNode.Kind.SCAN
                      ? node.filter(plan.expression("(" + endless() + ") > 0"))
                      : node);
        }
      };

  private Fixture() {}

  static Scratch create(Database database) throws SQLException {
    Scratch scratch = database.scratch();
    scratch.execute(
        "CREATE TABLE item (id INT, grp INT, price DOUBLE PRECISION, label VARCHAR(80))",
        "INSERT INTO item VALUES (1, 1, 0.1, 'a'), (2, 1, 0.2, 'b'), (3, 2, 0.3, 'c'),"
            + " (4, 2, 0.4, 'd'), (5, 2, 0.5, NULL), (6, 3, 0.6, 'f')",
        "CREATE TABLE ledger (id INT, note VARCHAR(20))",
        "INSERT INTO ledger VALUES (1, 'kept'), (2, 'private'), (3, 'kept')");
    return scratch;
  }

  /** A query that would run for hours. */
  static String endless() {
    String tables =
        IntStream.range(0, 16).mapToObj(n -> "item t" + n).collect(Collectors.joining(", "));
    // It reads every table, so that no rule can drop one.
    String sum =
        IntStream.range(0, 16).mapToObj(n -> "t" + n + ".id").collect(Collectors.joining(" + "));
    return "SELECT MAX(" + sum + ") AS m FROM " + tables;
  }

  /** The numbers from 0 to 279,935, as the column {@code n} of {@code numbers}. */
  static String numbers() {
    return "(SELECT a.id + 6 * (b.id + 6 * (c.id + 6 * (d.id + 6 * (e.id + 6 * (f.id + 6 *"
        + " g.id))))) - 55987 AS n FROM item a, item b, item c, item d, item e, item f, item"
        + " g) numbers";
  }
}
