package dev.unknot.it.overhead;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.UnknotDataSource;
import dev.unknot.it.CountingSource;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Texts that differ only in literals, of a statement that is fast as written. */
class VariantsTest {
  private static final int TEXTS = 20;
  private static final String LOOKUP = Tables.SLOW + " WHERE c.id = %d";

  @OnEachDatabase
  void mostAreSentWithoutAQuestionToTheDatabase(Database database) throws SQLException {
    assertThat(unplanned(database, LOOKUP, 0)).isGreaterThan(TEXTS / 2);
  }

  @OnEachDatabase
  void whatMayBeAPageIsAlwaysPlanned(Database database) throws SQLException {
    assertThat(unplanned(database, LOOKUP + " LIMIT 5", 0)).isZero();
    assertThat(unplanned(database, LOOKUP, 5)).isZero();
  }

  /** How many of the texts made no call to the connection, as planning does for the tables. */
  private static int unplanned(Database database, String pattern, int maxRows) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Tables.fill(scratch.raw(), TEXTS);
      CountingSource source = new CountingSource(scratch::raw);
      try (Connection connection = new UnknotDataSource(source.dataSource()).getConnection();
          Statement ours = connection.createStatement();
          Statement raw = scratch.raw().createStatement()) {
        ours.setMaxRows(maxRows);
        int unplanned = 0;
        for (int id = 0; id < TEXTS; id++) {
          String sql = pattern.formatted(id);
          long calls = source.calls();
          assertThat(Tables.read(ours.executeQuery(sql)))
              .isEqualTo(Tables.read(raw.executeQuery(sql)));
          unplanned += source.calls() == calls ? 1 : 0;
        }
        return unplanned;
      }
    }
  }
}
