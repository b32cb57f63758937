package dev.unknot.it.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Jdbc;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.it.cases.CaseFile;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A write takes effect once, and its caller sees what the raw driver would show. */
class WriteExecutionTest {
  private static final String UNSOLD = "id NOT IN (SELECT member_id FROM sale)";
  private static final String RAISE = "UPDATE member SET score = score + 1 WHERE " + UNSOLD;
  private static final String PREPARED = "UPDATE member SET score = score + ? WHERE " + UNSOLD;

  private Scratch scratch;
  private long before;

  @AfterEach
  void dropDatabase() throws SQLException {
    if (scratch != null) {
      scratch.close();
    }
  }

  @OnEachDatabase
  void everyWayToRunItCountsOnce(Database database) throws SQLException {
    Connection swapped = open(database);
    swapped.setAutoCommit(false);
    try (Statement plain = swapped.createStatement();
        PreparedStatement prepared = swapped.prepareStatement(PREPARED)) {
      assertThat(plain.executeUpdate(RAISE)).isEqualTo(3);
      assertThat(plain.executeLargeUpdate(RAISE)).isEqualTo(3);
      assertThat(plain.execute(RAISE)).isFalse();
      assertThat(plain.getUpdateCount()).isEqualTo(3);
      assertThat(plain.executeUpdate("UPDATE team SET name = 'x' WHERE id = 1")).isOne();
      prepared.setInt(1, 10);
      assertThat(prepared.executeUpdate()).isEqualTo(3);
      prepared.setInt(1, 100);
      assertThat(prepared.execute()).isFalse();
      assertThat(prepared.getUpdateCount()).isEqualTo(3);
    }
    swapped.commit();

    // MySQL plans only the first statement of a transaction.
    assertThat(rewrites()).isEqualTo(database == Database.MYSQL ? 3 : 5);
    assertThat(total()).isEqualTo(3 * 113);
  }

  @OnEachDatabase
  void batchesStayBatches(Database database) throws SQLException {
    try (PreparedStatement prepared = open(database).prepareStatement(PREPARED)) {
      for (int points : List.of(1, 10)) {
        prepared.setInt(1, points);
        prepared.addBatch();
      }

      assertThat(prepared.executeBatch()).hasSize(2);
    }
    assertThat(rewrites()).isZero();
    assertThat(total()).isEqualTo(33);
  }

  @OnEachDatabase
  void autocommitCommitsAndOutlivesAFailure(Database database) throws SQLException {
    Connection swapped = open(database);
    Jdbc.run(swapped, RAISE);
    assertThatThrownBy(() -> Jdbc.run(swapped, "UPDATE member SET badge = 1 WHERE " + UNSOLD))
        .isInstanceOf(SQLException.class);
    Jdbc.run(swapped, RAISE, "UPDATE member SET score = 100 WHERE id = 1");

    assertThat(swapped.getAutoCommit()).isTrue();
    assertThat(rewrites()).isEqualTo(database.isMySqlFamily() ? 0 : 2);
    assertThat(total()).isEqualTo(106);
  }

  @OnEachDatabase
  void aBeginInAutocommitModeIsTheCallersToEnd(Database database) throws SQLException {
    Connection swapped = open(database);
    Jdbc.run(swapped, "BEGIN", RAISE, "ROLLBACK");

    assertThat(rewrites()).isEqualTo(database == Database.MYSQL ? 0 : 1);
    assertThat(total()).isZero();
  }

  @OnEachDatabase
  void aFailureUndoesNothingOfTheCallers(Database database) throws SQLException {
    assumeFalse(database == Database.POSTGRES, "there any failure ends the transaction");
    Connection swapped = open(database);
    swapped.setAutoCommit(false);
    Jdbc.run(swapped, RAISE);
    assertThatThrownBy(() -> Jdbc.run(swapped, "UPDATE member SET badge = 1 WHERE " + UNSOLD))
        .isInstanceOf(SQLException.class);
    swapped.commit();

    assertThat(total()).isEqualTo(3);
  }

  @OnEachDatabase
  void generatedKeysAreThoseOfTheRawDriver(Database database) throws SQLException {
    String insert =
        "INSERT INTO ticket (member_id) SELECT id FROM member WHERE "
            + UNSOLD
            + " ORDER BY id DESC";
    List<Object> seen = new ArrayList<>();
    for (boolean swaps : List.of(false, true)) {
      dropDatabase();
      Connection swapped = open(database);
      Connection connection = swaps ? swapped : scratch.raw();
      if (database.isMySqlFamily()) {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        connection.setAutoCommit(false);
      }
      assertThat(
              Explanation.of(swapped, Query.of(insert.replace(" ORDER BY id DESC", ""))).reason())
          .contains("generated values");
      try (PreparedStatement statement =
          connection.prepareStatement(insert, Statement.RETURN_GENERATED_KEYS)) {
        statement.setFetchSize(1);
        statement.executeUpdate();
        seen.add(
            List.of(
                Answer.read(statement.getGeneratedKeys()).rows(),
                Answer.of(connection, "SELECT * FROM ticket ORDER BY id").rows()));
      }
    }

    assertThat(rewrites()).isOne();
    assertThat(seen.get(1)).isEqualTo(seen.get(0));
  }

  /** PostgreSQL's driver adds RETURNING *, which would also show the columns of a join of ours. */
  @Test
  void theKeysOfAnUpdateAreThoseOfItsTable() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    String backfill =
        "UPDATE member SET score = (SELECT COUNT(*) FROM sale s WHERE s.amount = member.id)";
    Connection swapped = open(Database.POSTGRES);
    swapped.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    try (Statement plain = swapped.createStatement();
        PreparedStatement prepared =
            swapped.prepareStatement(backfill, Statement.RETURN_GENERATED_KEYS)) {
      plain.executeUpdate(backfill);
      assertThat(rewrites()).isOne();
      plain.executeUpdate(backfill, Statement.RETURN_GENERATED_KEYS);
      prepared.executeUpdate();

      assertThat(plain.getGeneratedKeys().getMetaData().getColumnCount()).isEqualTo(5);
      assertThat(prepared.getGeneratedKeys().getMetaData().getColumnCount()).isEqualTo(5);
    }
  }

  @OnEachDatabase
  void explainingRunsNothing(Database database) throws SQLException {
    Connection swapped = open(database);
    swapped.setAutoCommit(false);
    Explanation explained = Explanation.of(swapped, Query.of(PREPARED));
    swapped.commit();

    assertThat(explained.rules()).as("%s", explained).isEqualTo("not-in-to-anti-join");
    assertThat(explained.sql()).startsWith("UPDATE member SET score = score + ? WHERE");
    assertThat(total()).isZero();
  }

  @Test
  void aSettingOrAMarkLeavesItAsWritten() throws SQLException {
    Jdbc.run(open(Database.H2), "/* unknot:off */ " + RAISE);
    Jdbc.run(scratch.unknot("unknot.mode=always", "unknot.writes=off"), RAISE);
    Jdbc.run(scratch.unknot("unknot.mode=approved"), RAISE);

    assertThat(rewrites()).isZero();
    assertThat(total()).isEqualTo(9);
  }

  @Test
  void autoRewritesASlowWriteAtOnceAndLeavesAQuickOne() throws SQLException {
    assumeTrue(Database.SQLITE.available());
    open(Database.SQLITE);
    Connection auto = scratch.unknot("unknot.fallback=false");
    Jdbc.run(auto, RAISE);
    assertThat(rewrites()).isZero();
    scratch.execute(
        "CREATE TABLE big (id INTEGER PRIMARY KEY, k INT NOT NULL)",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)"
            + " INSERT INTO big SELECT i, i % 100 FROM n",
        "CREATE TABLE other AS SELECT k FROM big");
    Jdbc.run(auto, "UPDATE big SET k = (SELECT COUNT(*) FROM other o WHERE o.k = big.id)");

    assertThat(rewrites()).isOne();
    assertThat(Answer.of(auto, "SELECT SUM(k) FROM big").rows()).containsExactly(List.of(2970));
  }

  private Connection open(Database database) throws SQLException {
    scratch = database.scratch();
    scratch.execute(CaseFile.load("writes/forms.sql").setupOn(database));
    before = Effect.rewrites();
    return scratch.forced();
  }

  private long rewrites() {
    return Effect.rewrites() - before;
  }

  /** What has been committed. */
  private int total() throws SQLException {
    List<List<Object>> rows = Answer.of(scratch.raw(), "SELECT SUM(score) FROM member").rows();
    return ((Number) rows.get(0).get(0)).intValue();
  }
}
