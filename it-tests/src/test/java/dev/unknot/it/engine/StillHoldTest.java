package dev.unknot.it.engine;

import static dev.unknot.it.Database.H2;
import static dev.unknot.it.Database.MYSQL;
import static dev.unknot.it.Database.POSTGRES;
import static dev.unknot.it.Database.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Engine;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Facts must fall with any DDL that could change an answer, and with nothing less. */
class StillHoldTest {
  @OnEachDatabase
  void noticesDdlFromAnotherConnection(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      noticesEachChange(database, Client.of(scratch), Client.of(scratch));
    }
  }

  @OnEachDatabase
  void noticesItsOwnDdl(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      // Where DDL is transactional, all of it then shares one transaction number.
      client.raw().setAutoCommit(false);
      noticesEachChange(database, client, client);
    }
  }

  static void noticesEachChange(Database database, Client reader, Client writer)
      throws SQLException {
    boolean mySql = database.isMySqlFamily();
    writer.execute(
        "CREATE TABLE bystander (a INT)",
        "CREATE TABLE t (a INT NOT NULL, b INT, c INT)",
        "CREATE UNIQUE INDEX one_b ON t (b)");
    assertThat(reader.keys("t")).containsExactly("b");

    falls(reader, "t", writer, "ALTER TABLE t ADD COLUMN d INT");
    assertThat(reader.columns("t")).containsExactly("a", "b", "c", "d");
    falls(reader, "t", writer, "ALTER TABLE t DROP COLUMN c");
    falls(reader, "t", writer, "ALTER TABLE t RENAME COLUMN d TO e");
    assertThat(reader.columns("t")).containsExactly("a", "b", "e");
    falls(reader, "t", writer, "DROP INDEX one_b" + (mySql ? " ON t" : ""));
    assertThat(reader.keys("t")).isEmpty();

    assertThat(reader.field("t", "a").notNull()).isTrue();
    String alter = "ALTER TABLE t " + (mySql ? "MODIFY " : "ALTER COLUMN ");
    falls(reader, "t", writer, alter + (mySql ? "a INT NULL" : "a DROP NOT NULL"));
    assertThat(reader.field("t", "a").notNull()).isFalse();
    if (database != SQLITE) {
      falls(reader, "t", writer, alter + (mySql ? "e" : "e SET DATA TYPE") + " VARCHAR(9)");
      assertThat(reader.field("t", "e").type().family()).isEqualTo(Family.TEXT);
    }

    falls(reader, "v", writer, "CREATE VIEW v AS SELECT a FROM t WHERE a > 11");
    String redefined = "VIEW v AS SELECT a FROM t WHERE a > 22";
    if (database == SQLITE) {
      falls(reader, "v", writer, "DROP VIEW v", "CREATE " + redefined);
    } else {
      falls(reader, "v", writer, "CREATE OR REPLACE " + redefined);
    }
    assertThat(reader.table("v").viewDefinition()).contains("22");

    falls(reader, "t", writer, "DROP VIEW v", "DROP TABLE t", "CREATE TABLE t (z INT)");
    assertThat(reader.columns("t")).containsExactly("z");
    falls(reader, "t", writer, "ALTER TABLE t RENAME TO u");
    assertThat(reader.find("t")).isEmpty();
  }

  private static void falls(Client reader, String name, Client writer, String... ddl)
      throws SQLException {
    Engine.Facts facts = reader.factsOf("bystander", name);
    Engine.Facts unrelated = reader.factsOf("bystander");
    assertThat(reader.holds(facts)).as("before %s", ddl[0]).isTrue();
    assertThat(reader.holds(facts)).as("again before %s", ddl[0]).isTrue();
    writer.execute(ddl);
    assertThat(reader.holds(facts)).as("after %s", ddl[0]).isFalse();
    assertThat(reader.holds(unrelated)).as("another table, after %s", ddl[0]).isTrue();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB", "MYSQL"})
  @Timeout(60)
  void fallsWhileDdlWaitsForItsLock(Database database) throws Exception {
    assumeTrue(database.available());
    try (Scratch scratch = database.scratch()) {
      scratch.execute("CREATE TABLE t (a INT)");
      Client client = Client.of(scratch);
      Engine.Facts facts = client.factsOf("t");
      Client report = Client.of(scratch);
      report.execute("BEGIN", "SELECT * FROM t");
      FutureTask<Void> migration =
          new FutureTask<>(
              () -> {
                scratch.execute("ALTER TABLE t ADD b INT");
                return null;
              });
      new Thread(migration).start();

      while (client.engine().stillHold(facts)) {
        Thread.sleep(20);
      }
      assertThat(migration).isNotDone();

      report.execute("COMMIT");
      migration.get();
      assertThat(client.columns("t")).containsExactly("a", "b");
    }
  }

  @OnEachDatabase
  void survivesWrites(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      String id =
          switch (database) {
            case POSTGRES -> "SERIAL PRIMARY KEY";
            case SQLITE -> "INTEGER PRIMARY KEY AUTOINCREMENT";
            default -> "INT AUTO_INCREMENT PRIMARY KEY";
          };
      scratch.execute("CREATE TABLE t (id " + id + ", a INT)");
      Client client = Client.of(scratch);
      Engine.Facts facts = client.factsOf("t");

      scratch.execute("INSERT INTO t (a) VALUES (1), (2)", "DELETE FROM t WHERE a = 1");

      assertThat(client.holds(facts)).isTrue();
    }
  }

  @OnEachDatabase
  void keepsATemporaryTableToItsConnection(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client owner = Client.of(scratch);
      Client other = Client.of(scratch);
      // H2 refuses a temporary table over a permanent one.
      if (database != H2) {
        scratch.execute("CREATE TABLE t (permanent INT)");
      }
      Engine.Facts before = owner.factsOf("t");

      owner.execute("CREATE " + (database == H2 ? "LOCAL " : "") + "TEMPORARY TABLE t (own INT)");

      assertThat(owner.holds(before)).isFalse();
      assertThat(other.holds(before)).isTrue();
      assertThat(owner.columns("t")).containsExactly("own");
      assertThat(owner.table("t").kind())
          .isEqualTo(database == MYSQL ? Table.Kind.VOLATILE : Table.Kind.STORED);
      assertThat(other.holds(owner.factsOf("t"))).isFalse();
      assertThat(other.engine().session()).isEqualTo(owner.engine().session());

      owner.execute("DROP TABLE t");
      assertThat(owner.holds(before)).isTrue();
    }
  }
}
