package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Side;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.jdbc.forward.Forwarding;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which pairs of statements {@code compare} takes to have one answer. */
class AnswersTest {
  /** The verdict, A and B. */
  private static final String PAIRS =
      """
      same | SELECT id, label FROM item | SELECT id, label FROM item ORDER BY id DESC
      different | SELECT grp FROM item | SELECT DISTINCT grp FROM item
      different | SELECT grp FROM item WHERE id IN (1, 2, 3) | SELECT grp FROM item WHERE id IN (1, 3, 4)
      different | SELECT label FROM item | SELECT COALESCE(label, 'NULL') AS label FROM item
      different | SELECT id AS a FROM item | SELECT id AS b FROM item
      different | SELECT id AS a FROM item | SELECT CAST(id AS CHAR(1)) AS a FROM item
      different | SELECT id FROM item | SELECT id, grp FROM item
      different | SELECT id FROM item ORDER BY id | SELECT id FROM item ORDER BY id DESC
      same | SELECT id, grp FROM item ORDER BY grp | SELECT id, grp FROM item ORDER BY grp, id DESC
      same | SELECT id FROM item i ORDER BY i.grp DESC | SELECT id FROM item ORDER BY grp DESC, id DESC
      different | SELECT id FROM item ORDER BY grp | SELECT id FROM item ORDER BY grp DESC
      same | SELECT id FROM item ORDER BY grp LIMIT 3 | SELECT id FROM item WHERE id IN (1, 2, 4) ORDER BY grp, id DESC
      same | SELECT id FROM item ORDER BY grp LIMIT 2 OFFSET 1 | SELECT id FROM item WHERE id IN (1, 4) ORDER BY id
      different | SELECT id FROM item ORDER BY grp LIMIT 3 | SELECT id FROM item WHERE id IN (1, 2, 6) ORDER BY id
      different | SELECT id, grp FROM item ORDER BY id LIMIT 1 | SELECT id, grp FROM (SELECT 1 AS id, grp FROM item WHERE id = 6) t
      same | SELECT SUM(price) AS s FROM item | SELECT SUM(price * 1.000000000001) AS s FROM item
      different | SELECT SUM(price) AS s FROM item | SELECT SUM(price * 1.00001) AS s FROM item
      not_comparable | SELECT id FROM item LIMIT 2 | SELECT id FROM item LIMIT 2
      not_comparable | SELECT id FROM (SELECT id FROM item LIMIT 2) t | SELECT id FROM item WHERE id > 4
      same | SELECT id FROM item | SELECT id FROM (SELECT id FROM item LIMIT 2147483647 OFFSET 0) t
      same | SELECT id FROM item WHERE EXISTS (SELECT 1 FROM item LIMIT 1) | SELECT id FROM item
      not_comparable | SELECT id FROM item WHERE RANDOM() < 2 | SELECT id FROM item
      not_comparable | SELECT r FROM dice | SELECT r FROM dice
      failed | SELECT nothing FROM item | SELECT nothing FROM item
      different | SELECT id FROM item | SELECT nothing FROM item
      skipped | SELECT id FROM item | DELETE FROM item
      """;

  @TempDir Path folder;

  @OnEachDatabase
  void judgesEachPair(Database database) throws Exception {
    String random = database.isMySqlFamily() ? "RAND()" : "RANDOM()";
    List<String[]> pairs =
        PAIRS.replace("RANDOM()", random).lines().map(line -> line.split(" \\| ")).toList();
    try (Scratch scratch = Fixture.create(database)) {
      scratch.execute("CREATE VIEW dice AS SELECT " + random + " AS r FROM item");
      Compare run = Compare.against(folder, scratch.url(), column(pairs, 1), column(pairs, 2));
      for (int at = 0; at < pairs.size(); at++) {
        assertThat(run.statement(at).path("verdict").asText())
            .as("%s: %s%s", pairs.get(at)[1], run.statement(at).path("reason"), run.err())
            .isEqualTo(pairs.get(at)[0]);
      }
      assertThat(run.exitCode()).isEqualTo(1);
    }
  }

  @Test
  void findsOneWrongRowAmongMoreThanMemoryHolds() throws Exception {
    try (Scratch scratch = Fixture.create(Database.H2)) {
      String all = "SELECT n + 0 AS n FROM " + Fixture.numbers();
      String oneWrong = all.replace("n + 0", "n + CASE WHEN n = 123456 THEN 1 ELSE 0 END");
      Compare run = Compare.against(folder, scratch.url(), all, oneWrong);
      assertThat(run.out())
          .contains("1 row only in A, 1 row only in B", "A: (123456)", "B: (123457)");
      assertThat(run.statement(0).path("a").path("rows").asLong()).isEqualTo(279_936);
    }
  }

  @OnEachDatabase
  void readsBothSidesFromOneSnapshot(Database database) throws Exception {
    try (Scratch scratch = Fixture.create(database)) {
      if (database == Database.SQLITE) {
        scratch.execute("PRAGMA journal_mode = WAL");
      }
      try (ReadSession session = session(scratch.unknot())) {
        Side count = new Side(session, false, "SELECT COUNT(*) FROM item", null);
        Side.Reader<Integer> first = rows -> rows.next() ? rows.getInt(1) : -1;
        assertThat(count.read(first)).isEqualTo(6);
        scratch.execute("DELETE FROM item WHERE id = 1");
        assertThat(new Side(session, true, count.sql(), null).read(first)).isEqualTo(6);
        session.endSnapshot();
        assertThat(count.read(first)).isEqualTo(5);
      }
    }
  }

  @OnEachDatabase
  void anIntegerOfAnotherWidthIsAnotherAnswer(Database database) throws Exception {
    assumeTrue(database != Database.SQLITE, "Its types follow the values");
    try (Scratch scratch = database.scratch()) {
      scratch.execute(
          "CREATE TABLE pair (narrow INT, wide BIGINT)", "INSERT INTO pair VALUES (1, 1)");
      Compare run =
          Compare.against(
              folder, scratch.url(), "SELECT narrow AS n FROM pair", "SELECT wide AS n FROM pair");
      assertThat(run.verdicts()).containsExactly("different");
    }
  }

  @Test
  void blamesNeitherSideForTheClock() throws Exception {
    String clock = "SELECT STRFTIME('%f', 'now') AS t, COUNT(*) AS c FROM " + Fixture.numbers();
    try (Scratch scratch = Fixture.create(Database.SQLITE)) {
      assertThat(Compare.against(folder, scratch.url(), clock, clock + " WHERE n >= 0").verdicts())
          .containsExactly("not_comparable");
    }
  }

  @OnEachDatabase
  void comparesWithAnotherDatabase(Database database) throws Exception {
    try (Scratch a = Fixture.create(database);
        Scratch b = Fixture.create(Database.H2)) {
      b.execute("UPDATE ledger SET note = 'changed' WHERE id = 3");
      Compare run =
          Compare.run(
              folder, a.url(), "SELECT * FROM item; SELECT * FROM ledger", "--url-b", b.url());
      assertThat(run.verdicts()).as(run.out()).containsExactly("same", "different");
      assertThat(run.out()).contains("B: (3, 'changed')");
    }
  }

  private static String column(List<String[]> pairs, int index) {
    return pairs.stream().map(pair -> pair[index]).collect(Collectors.joining(";\n"));
  }

  private static ReadSession session(Connection swapped) throws SQLException {
    return new ReadSession(
        swapped, (Connection) Forwarding.behind(swapped), Duration.ofSeconds(30), () -> false);
  }
}
