package dev.unknot.it.rules;

import static dev.unknot.it.rules.Orders.CORRELATED;
import static dev.unknot.it.rules.Orders.JOIN;
import static dev.unknot.it.rules.Orders.explain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.api.Expression;
import dev.unknot.api.PlanNode;
import dev.unknot.api.QueryPlan;
import dev.unknot.api.Rule;
import dev.unknot.api.Slot;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.rules.Orders.Custom;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Most rules here change the answer, so that the rows show what was sent. */
class CustomRulesTest {
  private static final List<String> FORCED = List.of("unknot.mode=always", "unknot.fallback=false");

  private static boolean isOrders(PlanNode node) {
    return node.table().filter("orders"::equalsIgnoreCase).isPresent();
  }

  /** Adds a condition on each scan of orders, unless the plan has it. */
  private static Rule filtering(Slot slot, String condition) {
    return new Custom(
        "only-some",
        slot,
        plan ->
            plan.transform(
                node -> {
                  if (!isOrders(node)) {
                    return node;
                  }
                  Expression test = plan.expression(condition, node.column("total").orElseThrow());
                  return plan.nodes().stream().anyMatch(any -> any.expressions().contains(test))
                      ? node
                      : node.filter(test);
                }));
  }

  private static Rule observer(Slot slot, List<String> seen) {
    return new Custom(
        "observe-" + slot,
        slot,
        plan -> {
          PlanNode join =
              plan.nodes().stream()
                  .filter(node -> node.inputs().size() == 2)
                  .findAny()
                  .orElse(null);
          seen.add(slot + " " + (join == null ? "no join" : names(join.expressions())));
          return plan.transform(node -> node.withExpressions(node.expressions()));
        });
  }

  private static List<String> names(List<Expression> expressions) {
    return expressions.stream().map(Expression::name).toList();
  }

  @OnEachDatabase
  void whatEachSlotChangesIsSentAndExplained(Database database) throws SQLException {
    String shared =
        "WITH t AS (SELECT buyer, total FROM orders) SELECT x.total, y.total AS other"
            + " FROM t x JOIN t y ON x.buyer = y.buyer";
    try (Orders orders = new Orders(database)) {
      for (Slot slot : Slot.values()) {
        Rule rule = filtering(slot, "? < 30");
        for (Connection connection : List.of(orders.with(rule), orders.with(FORCED, rule))) {
          for (String sql : List.of(JOIN, CORRELATED, shared)) {
            assertThat(explain(connection, sql).rules()).as(slot + " " + sql).contains("only-some");
            orders.assertRows(
                connection,
                sql,
                sql.replaceFirst("orders( o)?", "(SELECT * FROM orders WHERE total < 30) o"));
          }
        }
      }
    }
  }

  @OnEachDatabase
  void keepsAChangeThatIsSlower(Database database) throws SQLException {
    Rule table =
        new Custom(
            "archive",
            Slot.EARLY,
            plan -> plan.transform(node -> isOrders(node) ? node.withTable("archive") : node));
    try (Orders orders = new Orders(database)) {
      for (int rows = 1; rows < 8000; rows *= 2) {
        orders.scratch.execute(
            "INSERT INTO archive SELECT total, extra, id + " + rows + ", buyer FROM archive");
      }
      Connection connection = orders.with(table);
      for (int run = 0; run < 6; run++) {
        orders.assertRows(
            connection, "SELECT SUM(total) FROM orders", "SELECT SUM(total) FROM archive");
      }
    }
  }

  @OnEachDatabase
  void replacesTablesAndPredicates(Database database) throws SQLException {
    Rule table =
        new Custom(
            "archive",
            Slot.EARLY,
            plan -> plan.transform(node -> isOrders(node) ? node.withTable("archive") : node));
    Rule predicate =
        new Custom(
            "flip",
            Slot.BOUND,
            plan ->
                plan.transform(
                    node ->
                        node.withExpressions(
                            node.expressions().stream().map(test -> flip(plan, test)).toList())));
    try (Orders orders = new Orders(database)) {
      orders.assertRows(orders.with(table), JOIN, JOIN.replace("orders", "archive"));
      orders.assertRows(
          orders.with(FORCED, table), CORRELATED, CORRELATED.replace("orders", "archive"));
      try (PreparedStatement statement =
          orders.with(predicate).prepareStatement("SELECT id FROM orders WHERE total > ?")) {
        statement.setInt(1, 5);
        ResultSet result = statement.executeQuery();
        assertThat(result.next() ? result.getInt(1) : null).isEqualTo(3);
        assertThat(result.next()).isFalse();
      }
    }
  }

  private static Expression flip(QueryPlan plan, Expression test) {
    return test.name().equals(">")
        ? plan.expression("? <= ?", test.operands().get(0), test.operands().get(1))
        : test;
  }

  @OnEachDatabase
  void addsSubqueriesThatBuiltInRulesThenRewrite(Database database) throws SQLException {
    String condition = "(SELECT COUNT(*) FROM archive a WHERE a.total > ? + 40) > 0";
    try (Orders orders = new Orders(database)) {
      Connection connection = orders.with(FORCED, filtering(Slot.EARLY, condition));
      assertThat(explain(connection, JOIN).rules()).startsWith("only-some, ");
      orders.assertRows(connection, JOIN, JOIN + " AND o.total < 30");
    }
  }

  @Test
  void observersRunOnceInOrderAndChangeNothing() throws SQLException {
    List<String> seen = new ArrayList<>();
    Rule[] observers =
        Stream.of(Slot.LATE, Slot.FIXED_POINT, Slot.EARLY, Slot.BOUND)
            .map(slot -> observer(slot, seen))
            .toArray(Rule[]::new);
    try (Orders orders = new Orders(Database.H2)) {
      orders.assertRows(orders.with(observers), JOIN, JOIN);
      assertThat(seen).containsExactly("BOUND []", "EARLY [=]", "FIXED_POINT []", "LATE []");
      for (String sql : List.of(JOIN, JOIN + " AND o.total > 5", CORRELATED)) {
        assertThat(explain(orders.with(FORCED, observers), sql))
            .isEqualTo(explain(orders.with(FORCED), sql));
      }
    }
  }

  @Test
  void seesStatementsThatBuiltInRulesMayNotTouch() throws SQLException {
    String sql = "SELECT id FROM orders WHERE RAND() < 2";
    try (Orders orders = new Orders(Database.H2)) {
      orders.assertRows(orders.with(filtering(Slot.LATE, "? < 30")), sql, sql + " AND total < 30");
    }
  }

  @Test
  void connectionsWithOtherRulesShareNoPlans() throws SQLException {
    try (Orders orders = new Orders(Database.H2)) {
      orders.assertRows(orders.with(), JOIN, JOIN);
      for (String bound : List.of("< 30", "> 30")) {
        Connection connection = orders.with(filtering(Slot.EARLY, "? " + bound));
        orders.assertRows(connection, JOIN, JOIN + " AND o.total " + bound);
      }
      orders.assertRows(orders.with(), JOIN, JOIN);
    }
  }

  @Test
  void canBeDisabledByNameAndNarrowTheScreen() throws SQLException {
    Rule rule = filtering(Slot.EARLY, "? < 30");
    Rule narrow =
        new Rule() {
          @Override
          public String name() {
            return "narrow";
          }

          @Override
          public boolean mayApplyTo(String sql) {
            return sql.contains("/* small */");
          }

          @Override
          public QueryPlan apply(QueryPlan plan) {
            return rule.apply(plan);
          }
        };
    try (Orders orders = new Orders(Database.H2)) {
      orders.assertRows(orders.with(List.of("unknot.rules.disabled=Only-Some"), rule), JOIN, JOIN);
      Connection connection = orders.with(narrow);
      orders.assertRows(connection, JOIN, JOIN);
      orders.assertRows(connection, CORRELATED, CORRELATED);
      orders.assertRows(connection, JOIN + " /* small */", JOIN + " AND o.total < 30");
    }
  }
}
