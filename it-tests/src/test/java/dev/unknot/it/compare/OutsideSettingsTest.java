package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A slip in the settings file of a running application. */
class OutsideSettingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "unknot.mode=off # incident 42, incident 42",
    "unknot.capture=no/such/folder/slow.jsonl, unknot.capture"
  })
  void leavesItRunningUnrewrittenWithOneWarning(String line, String named) throws Exception {
    Path file = Files.writeString(folder.resolve("unknot.properties"), line);
    String sql = "SELECT (SELECT COUNT(*) FROM t b WHERE b.n = a.n) FROM t a";
    List<String> logged = new ArrayList<>();
    Logger log = Logger.getLogger("dev.unknot");
    log.setFilter(entry -> !logged.add(entry.getMessage()));
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute("CREATE TABLE t AS SELECT 1 AS n");
      for (int i = 0; i < 3; i++) {
        Connection connection = scratch.unknot("unknot.mode=always", "unknot.config=" + file);
        assertThat(connection.createStatement().executeQuery(sql).next()).isTrue();
        ResultSet explained = connection.createStatement().executeQuery("EXPLAIN REWRITE " + sql);
        assertThat(explained.next()).isTrue();
        assertThat(explained.getBoolean("rewritten")).isFalse();
        assertThat(explained.getString("reason")).contains(named);
      }
    } finally {
      log.setFilter(null);
    }
    assertThat(logged).singleElement().asString().contains("Unknot is off", named);
  }
}
