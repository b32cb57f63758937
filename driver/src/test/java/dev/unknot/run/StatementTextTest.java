package dev.unknot.run;

import static org.assertj.core.api.Assertions.assertThat;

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
  void tellsQueriesFromOtherStatements() {
    assertThat(StatementText.isQuery("/* x */ (select (select 1))")).isTrue();
    assertThat(StatementText.isQuery("with t as (select 1) select * from t")).isTrue();
    assertThat(StatementText.isQuery("insert into t select (select 1)")).isFalse();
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
  void onlyValuesTheirNumberAndCommentsMayDifferWithinATemplate() {
    String start = "select credit from ";
    long template = StatementText.template(start + "t1 where a in (1, 'x') limit 5 /* a */");
    assertThat(
            Stream.of("(250) limit 50 /* b's */", "('it''s',2.5, 3) limit 1 -- c")
                .map(rest -> StatementText.template(start + "t1 where a in " + rest)))
        .containsOnly(template);
    assertThat(
            Stream.of(
                    "t2 where a in (1) limit 5 /* a */",
                    "t1 where a in (1, b) limit 5 /* a */",
                    "t1 where a in (1) limit 5 /*+ a */",
                    "t1 where a in (1) limit 5 /* unknot:off */")
                .map(rest -> StatementText.template(start + rest)))
        .doesNotContain(template);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'", "'a''", "\"", "/*", "--", "1", "?", "/* unknot", "1,", "'a',"})
  void aTextThatEndsTooSoonHasATemplate(String end) {
    assertThat(StatementText.template("select " + end)).isNotEqualTo(StatementText.template("x"));
  }
}
