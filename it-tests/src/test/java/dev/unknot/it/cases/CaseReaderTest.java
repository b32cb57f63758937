package dev.unknot.it.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.it.Database;
import dev.unknot.it.answer.Parameter;
import dev.unknot.it.answer.Query;
import dev.unknot.it.cases.Case.Mark;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseReaderTest {
  @Test
  void readsSetupAndDirectives() {
    CaseFile file =
        CaseFile.parse(
            "f.sql",
            """
            -- setup
            -- on: h2
            CREATE TABLE a (x INT);
            CREATE TABLE b (x INT);

            -- case: one
            -- on: h2 sqlite
            -- must: rewrite
            -- except: sqlite: no such form
            -- ordered
            -- params: text:a b | null:int
            -- then: text:c | int:4
            SELECT ?, -- why
              ?;
            SELECT 2;
            """);
    assertThat(file.setupOn(Database.H2)).hasSize(2);
    assertThat(file.setupOn(Database.MYSQL)).containsExactly("CREATE TABLE b (x INT)");
    Case one = file.cases().get(0);
    List<Parameter> values = List.of(new Parameter("text", "a b"), new Parameter("null", "int"));
    List<Parameter> later = List.of(new Parameter("text", "c"), new Parameter("int", "4"));
    assertThat(one.query())
        .isEqualTo(new Query("SELECT ?, -- why\n  ?", values, true, true, List.of(later)));
    assertThat(one.on()).containsExactly(Database.H2, Database.SQLITE);
    assertThat(one.markOn(Database.H2)).isEqualTo(Mark.REWRITE);
    assertThat(one.markOn(Database.SQLITE)).isEqualTo(Mark.NONE);
    assertThat(one.references()).containsExactly("SELECT 2");
  }

  @ParameterizedTest
  @CsvSource({
    "-- msut: rewrite, unknown directive",
    "-- must: change, rewrite or pass",
    "-- on: oracle, Unknown database",
    "-- except: h2, reason",
    "-- params: float:1, Bad parameter",
    "-- then: int:1, as many values",
    "SELECT 1, does not end"
  })
  void refusesWhatItCannotRead(String line, String message) {
    assertThatThrownBy(() -> CaseFile.parse("f.sql", "-- case: x\n" + line))
        .hasMessageContainingAll("f.sql:2:", message);
  }
}
