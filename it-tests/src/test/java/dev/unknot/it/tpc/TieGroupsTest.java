package dev.unknot.it.tpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.util.List;

class TieGroupsTest {
  @OnEachDatabase
  void allowsWhatOrderByAndLimitLeaveOpenAndNothingElse(Database database) throws Exception {
    try (Scratch scratch = database.scratch()) {
      scratch.execute(
          "CREATE TABLE t (k INT, v VARCHAR(1))",
          "INSERT INTO t VALUES (1, 'z'), (2, 'a'), (2, 'b'), (3, 'c'), (3, 'd'), (3, 'e'), (4, 'f')");

      TieGroups cut = groups(scratch, "SELECT v FROM t ORDER BY k LIMIT 5");
      assertThat(List.of("zabcd", "zbaec")).allMatch(rows -> cut.allow(rows(rows)));
      assertThat(List.of("azbcd", "zacbd", "zabcf", "zabcc", "zabc", "zabcde", "zabcx", ""))
          .noneMatch(rows -> cut.allow(rows(rows)));

      TieGroups open = groups(scratch, "SELECT v FROM t WHERE k < 3");
      assertThat(List.of("zab", "baz")).allMatch(rows -> open.allow(rows(rows)));
      assertThat(List.of("za", "zaa", "zabb")).noneMatch(rows -> open.allow(rows(rows)));
    }
  }

  private static TieGroups groups(Scratch scratch, String sql) throws Exception {
    TimeLimit limit = new TimeLimit(60);
    Connection raw = scratch.raw();
    return new TieGroups(scratch.database(), raw, sql, limit.run(raw, sql), limit);
  }

  private static List<List<Object>> rows(String letters) {
    return letters.chars().mapToObj(letter -> List.<Object>of(Character.toString(letter))).toList();
  }
}
