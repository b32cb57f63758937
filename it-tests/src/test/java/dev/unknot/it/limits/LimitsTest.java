package dev.unknot.it.limits;

import static dev.unknot.it.limits.Shape.filtered;
import static dev.unknot.it.limits.Shape.list;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.sql.Statement;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Without fallback, so that a stack overflow or any other failure of the planner would throw. */
class LimitsTest {
  private static final String TOO_DEEP = "more than " + Statement.MAX_DEPTH;
  private static final String TOO_MUCH_WORK = "steps";

  private static Scratch scratch;
  private static Connection forced;

  @BeforeAll
  static void open() throws SQLException {
    scratch = Pair.create(Database.SQLITE, 10);
    forced = scratch.forced();
  }

  @AfterAll
  static void close() throws SQLException {
    scratch.close();
  }

  static Stream<Arguments> pastALimit() {
    int deep = Statement.MAX_DEPTH + 1;
    return Stream.of(
        Arguments.of("length", "longer than " + Statement.MAX_LENGTH, tooLong()),
        Arguments.of("NOTs", TOO_DEEP, Shape.NOT_CHAIN.sql(deep)),
        Arguments.of("AND and OR", TOO_DEEP, Shape.AND_OR_TREE.sql(deep)),
        Arguments.of("parentheses", TOO_DEEP, filtered(nested(200_000, "(", "l.a > 1", ")"))),
        Arguments.of("sums", TOO_DEEP, filtered("l.a + ".repeat(deep) + "1 > 0")),
        Arguments.of("signs", TOO_DEEP, filtered("- ".repeat(deep) + "l.a > 0")),
        Arguments.of("calls", TOO_DEEP, filtered(nested(deep, "ABS(", "l.a", ")") + " > 0")),
        Arguments.of(
            "joins", TOO_DEEP, "SELECT (SELECT 1) FROM l" + list(deep, "", i -> ", r r" + i)),
        Arguments.of(
            "derived tables", TOO_DEEP, nested(deep, "SELECT a FROM (", "SELECT a FROM l", ") t")),
        Arguments.of(
            "columns",
            "columns",
            nested(
                600,
                "SELECT * FROM (",
                "SELECT " + list(1000, ", ", i -> "a c" + i) + " FROM l",
                ") t")),
        Arguments.of("correlated subqueries", TOO_MUCH_WORK, correlated(150)));
  }

  private static String tooLong() {
    return filtered("l.a < 3 /*" + " ".repeat(Statement.MAX_LENGTH) + "*/");
  }

  private static String nested(int depth, String before, String innermost, String after) {
    return before.repeat(depth) + innermost + after.repeat(depth);
  }

  private static String correlated(int depth) {
    String level = "EXISTS (SELECT 1 FROM r t%d WHERE t%<d.x = t%d.x AND t%1$d.v > t0.v AND ";
    return "SELECT id FROM r t0 WHERE "
        + list(depth, "", i -> level.formatted(i + 1, i))
        + "1 = 1"
        + ")".repeat(depth);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pastALimit")
  void goesOutUnchangedWithTheReason(String name, String reason, String sql) throws SQLException {
    Explanation explanation = Explanation.of(forced, Query.of(sql));
    assertThat(explanation.reason()).contains(reason);
    assertThat(explanation.rewritten()).isFalse();
    assertThat(explanation.sql().equals(sql)).as("unchanged").isTrue();
  }

  @Test
  void theDatabaseAnswersWhatIsTooLongToPlan() throws SQLException {
    try (Scratch h2 = Pair.create(Database.H2, 10)) {
      Answer original = Answer.of(h2.raw(), tooLong());
      assertThat(original.rows()).isNotEmpty();
      assertThat(
              Comparison.of(Database.H2, false)
                  .between(original, Answer.of(h2.forced(), tooLong())))
          .isEmpty();
    }
  }
}
