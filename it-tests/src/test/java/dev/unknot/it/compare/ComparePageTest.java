package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unknot.check.answer.Value;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.manual.Page;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The inputs that the manual shows are read, and the report has the fields that it lists. */
class ComparePageTest {
  private static final Page PAGE = Page.of("compare");

  @TempDir Path folder;
  private Scratch scratch;

  @BeforeEach
  void create() throws SQLException {
    scratch = Database.H2.scratch();
    scratch.execute(
        "CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT, shipped DATE)",
        "INSERT INTO orders VALUES (7, 42, DATE '2024-02-01'), (8, 7, DATE '2024-02-01')");
  }

  @AfterEach
  void drop() throws SQLException {
    scratch.close();
  }

  @Test
  void theScriptGivesOneComparisonForEachLineOfValues() throws Exception {
    Compare run = Compare.run(folder, scratch.url(), PAGE.section("Input").blocks("sql").get(0));
    assertThat(run.json().findValuesAsText("name"))
        .containsExactly("late orders #1", "late orders #2");
    assertThat(run.json().findValuesAsText("rows")).containsExactly("1", "0");
    assertThat(PAGE.section("Input").code()).containsAll(Value.TYPES);
  }

  @Test
  void theCapturedLineRunsWithItsValue() throws Exception {
    String line = PAGE.section("Capture").find("(\\{\"version\".*)").get(0);
    assertThat(Compare.run(folder, scratch.url(), line).json().findValuesAsText("rows"))
        .containsExactly("1");
  }

  @Test
  void everyFieldOfTheReportIsDescribed() throws Exception {
    String sql = "-- params: 7\nSELECT id FROM orders WHERE id = ?";
    Compare run = Compare.against(folder, scratch.url(), sql, sql, "--runs", "2");
    assertThat(run.statement(0).path("gain").isObject()).isTrue();
    assertDescribed(run.json(), PAGE.section("Reports").text());
  }

  private static void assertDescribed(JsonNode node, String text) {
    node.fieldNames()
        .forEachRemaining(name -> assertThat(text).containsPattern("`\"?" + name + "\\b"));
    node.forEach(child -> assertDescribed(child, text));
  }
}
