package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.cases.CaseFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritesTest {
  private static final String SCRIPT =
      """
      DELETE FROM member WHERE id NOT IN (SELECT member_id FROM sale);
      UPDATE member SET badge = badge + 10 WHERE id NOT IN (SELECT member_id FROM sale);
      DELETE FROM sale;
      """;

  @TempDir Path folder;

  @OnEachDatabase
  void runsWritesOnlyWhenAskedAndRollsThemBack(Database database) throws Exception {
    try (Scratch scratch = database.scratch()) {
      scratch.execute(CaseFile.load("writes/forms.sql").setupOn(database));
      String url = scratch.unknotUrl("unknot.mode=always");
      Answer before = Answer.of(scratch.raw(), "SELECT * FROM member, sale ORDER BY 1, 6");

      assertThat(Compare.run(folder, url, SCRIPT).verdicts()).containsOnly("skipped");
      Compare asked = Compare.run(folder, url, SCRIPT, "--writes", "--runs", "2");

      assertThat(asked.verdicts()).as(asked.out()).containsExactly("same", "unchanged", "skipped");
      assertThat(asked.statement(0).toString()).contains("rows changed: 3", "not-in-to-anti-join");
      assertThat(Answer.of(scratch.raw(), "SELECT * FROM member, sale ORDER BY 1, 6"))
          .isEqualTo(before);
    }
  }

  @Test
  void explainTellsOfAWriteAndRunsNothing() throws Exception {
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute(CaseFile.load("writes/forms.sql").setupOn(Database.H2));
      String script = Files.writeString(folder.resolve("a.sql"), SCRIPT).toString();
      Compare run = Compare.of("explain", folder, scratch.unknotUrl("unknot.mode=always"), script);

      assertThat(run.verdicts()).containsExactly("explained", "explained", "skipped");
      assertThat(run.out()).contains("not-in-to-anti-join", "changes the key");
      assertThat(Answer.of(scratch.raw(), "SELECT id FROM member").rows()).hasSize(5);
    }
  }

  @Test
  void saysWhatItCouldNotRollBack() throws Exception {
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute(CaseFile.load("writes/forms.sql").setupOn(Database.H2));
      String insert =
          "INSERT INTO ticket (member_id) SELECT id FROM member"
              + " WHERE id NOT IN (SELECT member_id FROM sale) ORDER BY id;";
      Compare run =
          Compare.run(folder, scratch.unknotUrl("unknot.mode=always"), insert, "--writes");

      assertThat(run.verdicts()).containsExactly("same");
      assertThat(run.out()).contains("could not be rolled back");
    }
  }
}
