package dev.unknot.jdbc.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.rule.custom.CustomRules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "EXPLAIN REWRITE",
        "\n explain/**/Rewrite",
        "-- a\r\n# b\n/* c /* d */ e */ EXPLAIN REWRITE",
        "/* a /* b */ EXPLAIN REWRITE"
      })
  void findsTheExplainedStatement(String prefix) {
    assertThat(StatementText.explained(prefix + " SELECT 1")).isEqualTo("SELECT 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "EXPLAIN", "EXPLAIN SELECT 1", "EXPLAIN rewrites", "/* EXPLAIN REWRITE x"})
  void leavesTheDatabasesOwnExplainAlone(String sql) {
    assertThat(StatementText.explained(sql)).isNull();
  }

  @Test
  void onlyQueriesAreCandidates() {
    assertThat(StatementText.isCandidate("/* x */ (select (select 1))", CustomRules.NONE)).isTrue();
    assertThat(StatementText.isCandidate("with t as (select 1) select * from t", CustomRules.NONE))
        .isTrue();
    assertThat(StatementText.isCandidate("insert into t select (select 1)", CustomRules.NONE))
        .isFalse();
    assertThat(StatementText.isCandidate(null, CustomRules.NONE)).isFalse();
  }

  @Test
  void pagesShareAShape() {
    long shape = StatementText.shape("select a from t where b = 'x' order by c limit 10");
    assertThat(StatementText.shape("select a from t where b = 'it''s' order by c limit ?, ?"))
        .isEqualTo(shape);
    assertThat(
            StatementText.shape(
                "select a from t where b = ? order by c OFFSET 20 ROWS FETCH NEXT 9 ROWS ONLY"))
        .isEqualTo(shape);
    assertThat(StatementText.shape("select a from t where b = 'x' order by d limit 10"))
        .isNotEqualTo(shape);
  }
}
