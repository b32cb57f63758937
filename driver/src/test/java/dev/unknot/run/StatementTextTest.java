package dev.unknot.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.rule.custom.CustomRules;
import java.util.stream.Stream;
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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/* a */ select 1 /* Unknot : OFF */",
        "select (1), Found_Rows \n()",
        "row_count()",
        "select @@version, @@SESSION.warning_count",
        "select @@@error_count"
      })
  void keepsItsHandsOff(String sql) {
    assertThat(StatementText.handsOff(sql)).isNotNull();
  }

  @Test
  void similarWordsAreNoReasonToKeepHandsOff() {
    assertThat(StatementText.handsOff("(select row_count, count(*), @@x /* unknot */) /*"))
        .isNull();
  }

  @Test
  void onlyLiteralsMayDifferWithinATemplate() {
    long template = StatementText.template("select credit_limit from t1 where a in (1, 'x')");
    assertThat(template).isNotZero();
    assertThat(StatementText.template("select credit_limit from t1 where a in (250, '')"))
        .isEqualTo(template);
    assertThat(
            Stream.of("t2 where a in (1, 'x')", "t1 where a in (1, 2)", "t1 where a in (1, 'x', 2)")
                .map(rest -> StatementText.template("select credit_limit from " + rest)))
        .doesNotContain(template);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select a from t LIMIT 5",
        "select a from t where b = 1offset 5",
        "select top(5) a from t",
        "select /* it's */ a from t fetch first row only /* it's */",
        "select 'a\\'', b, 'c\\'' from t",
        "select 'a"
      })
  void pagesAndDoubtfulTextsHaveNoTemplate(String sql) {
    assertThat(StatementText.template(sql)).isZero();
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
