package dev.unknot.it.rules;

import static dev.unknot.it.rules.Orders.JOIN;
import static dev.unknot.it.rules.Orders.explain;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.api.PlanNode;
import dev.unknot.api.QueryPlan;
import dev.unknot.api.Rule;
import dev.unknot.api.Slot;
import dev.unknot.it.Database;
import dev.unknot.it.Logs;
import dev.unknot.it.rules.Orders.Custom;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FaultyRulesTest {
  private final Logs logs = new Logs();
  private final List<String> log = logs.messages();
  private Orders orders;

  @BeforeEach
  void open() throws SQLException {
    orders = new Orders(Database.H2);
  }

  @AfterEach
  void close() throws SQLException {
    logs.close();
    orders.close();
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        fault(
            "threw java.lang.AssertionError",
            plan -> {
              throw new AssertionError("secret");
            }),
        fault("threw java.lang.StackOverflowError", FaultyRulesTest::recurse),
        fault(
            "changed the labels or types",
            plan ->
                plan.transform(
                    node ->
                        node.equals(plan.root())
                            ? node.withExpressions(
                                List.of(plan.expression("'x'"), node.expressions().get(1)))
                            : node)),
        fault("returned null", plan -> null),
        fault(
            "no input supplies",
            plan -> plan.transform(node -> isJoin(node) ? node.inputs().get(0) : node)),
        fault(
            "the same node on both sides",
            plan ->
                plan.transform(
                    node ->
                        isJoin(node)
                            ? node.withInputs(List.of(node.inputs().get(0), node.inputs().get(0)))
                            : node)),
        fault(
            "its columns have changed",
            plan -> plan.transform(node -> node.equals(plan.root()) ? node.inputs().get(0) : node)),
        fault("threw java.lang.IllegalArgumentException", plan -> filtered(plan, "? +")),
        fault("still changed the plan after 16 rounds", plan -> filtered(plan, "? > 0")),
        fault(
            "custom rules in use",
            plan ->
                plan.toString().contains("CAST") ? plan : filtered(plan, "CAST('x' AS INT) = ?")));
  }

  private static Arguments fault(String message, UnaryOperator<QueryPlan> body) {
    return Arguments.of(message, new Custom("faulty", Slot.FIXED_POINT, body));
  }

  private static QueryPlan recurse(QueryPlan plan) {
    return recurse(recurse(plan));
  }

  private static boolean isJoin(PlanNode node) {
    return node.kind() == PlanNode.Kind.INNER_JOIN;
  }

  private static QueryPlan filtered(QueryPlan plan, String condition) {
    return plan.transform(
        node ->
            isJoin(node) ? node.filter(plan.expression(condition, node.columns().get(0))) : node);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("faults")
  void isNamedAndTheOriginalRuns(String message, Rule rule) throws SQLException {
    orders.assertRows(orders.with(List.of(), rule), JOIN, JOIN);
    assertThat(log).singleElement().asString().contains("faulty", message).doesNotContain("secret");
    assertThatThrownBy(() -> orders.assertRows(orders.with(rule), JOIN, JOIN))
        .isInstanceOf(SQLException.class);
  }

  @Test
  void oneThatNeverEndsIsLeftBehindOnce() throws SQLException {
    Semaphore release = new Semaphore(0);
    Rule stuck =
        new Custom(
            "stuck",
            Slot.EARLY,
            plan -> {
              release.acquireUninterruptibly();
              return plan;
            });
    try {
      orders.assertRows(orders.with(List.of(), stuck), JOIN, JOIN);
      assertThat(log).singleElement().asString().contains("the rule stuck did not end");
      Connection other = orders.with(List.of(), stuck);
      assertThat(explain(other, "SELECT id FROM buyer").reason()).contains("stuck is still busy");
    } finally {
      release.release(2);
    }
  }

  @Test
  void oneWithABadOrTakenNameIsLeftOut() throws SQLException {
    for (String name : List.of("a,b", "infer-filters")) {
      Rule rule = new Custom(name, Slot.EARLY, plan -> filtered(plan, "? < 0"));
      log.clear();
      orders.assertRows(orders.with(List.of(), rule), JOIN, JOIN);
      assertThat(log).singleElement().asString().contains("left out", name);
      assertThatThrownBy(() -> orders.with(rule)).hasMessageContaining(name);
    }
  }
}
