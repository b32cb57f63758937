package dev.unknot.it.apps;

import static dev.unknot.it.apps.Purchases.COUNTS;
import static dev.unknot.it.apps.Purchases.QUERIES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Jdbc;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same text means different things in different sessions; the answer must follow. */
class SessionSettingsTest {
  private Scratch scratch;
  private Connection raw;
  private Connection forced;

  private void open(Database database, String... driverParameters) throws SQLException {
    assumeTrue(database.available());
    scratch = Purchases.in(database, driverParameters);
    raw = scratch.raw();
    forced = scratch.forced();
  }

  @AfterEach
  void drop() throws SQLException {
    if (scratch != null) {
      scratch.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MODE=PostgreSQL",
        "MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE;DEFAULT_NULL_ORDERING=HIGH",
        "MODE=MySQL;DATABASE_TO_LOWER=TRUE",
        "MODE=MariaDB;DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE",
        "MODE=MSSQLServer;DATABASE_TO_UPPER=FALSE;CASE_INSENSITIVE_IDENTIFIERS=TRUE",
        "MODE=Oracle",
        "IGNORECASE=TRUE"
      })
  void h2ModesAndCaseSettings(String settings) throws SQLException {
    open(Database.H2, settings);
    assertAllRewrittenAlike();
  }

  @ParameterizedTest
  @CsvSource({"MYSQL,0", "MYSQL,4", "MYSQL,12", "MARIADB,0", "MARIADB,12"})
  void theDigitsOfAnAverageFollowTheSession(Database database, int digits) throws SQLException {
    open(database, "sessionVariables=div_precision_increment=" + digits);
    scratch.execute(
        "CREATE TABLE mark (id INT, points INT)", "INSERT INTO mark VALUES (1, 1), (1, 2), (1, 5)");
    for (String bound : List.of("2", "2.666666666")) {
      assertRewrittenAlike(
          "SELECT c.id, (SELECT AVG(m.points) FROM mark m WHERE m.id = c.id) > %s AS above FROM customer c"
              .formatted(bound));
    }
  }

  @Test
  void h2WithCaseSensitiveNames() throws SQLException {
    open(Database.H2, "DATABASE_TO_UPPER=FALSE");
    scratch.execute("ALTER TABLE purchase ADD ID INT DEFAULT 2");
    // Inside the subquery, ID is the new column, and Name is nothing at all.
    assertRewrittenAlike(
        "SELECT id, (SELECT SUM(id) FROM purchase WHERE ID = c.id) AS n FROM customer c");
    String wrong = COUNTS.replace("c.name", "c.Name");
    assertThat(Answer.of(forced, wrong).failure().getSQLState())
        .isEqualTo(Answer.of(raw, wrong).failure().getSQLState());
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void ansiQuotes(Database database) throws SQLException {
    open(database);
    assertFollows(
        "SELECT id, (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id AND \"note\" = 'ann')"
            + " AS n FROM customer c",
        "SET sql_mode = CONCAT(@@sql_mode, ',ANSI_QUOTES')");
    assertAllRewrittenAlike();
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRES"})
  void backslashEscapes(Database database) throws SQLException {
    open(database);
    // With escapes, the first literal runs on past its second quote.
    assertFollows(
        "SELECT id, (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id"
            + " AND note <> 'a\\' AND amount > 10 -- '\n) AS n FROM customer c",
        database == Database.POSTGRES
            ? "SET standard_conforming_strings = off"
            : "SET sql_mode = CONCAT(@@sql_mode, ',NO_BACKSLASH_ESCAPES')");
    assertAllRewrittenAlike();
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES"})
  void aSchemaSwitchBySql(Database database) throws SQLException {
    open(database);
    scratch.execute("CREATE SCHEMA other");
    createOtherTables("other");
    assertFollows(COUNTS, database == Database.H2 ? "SET SCHEMA other" : "SET search_path = other");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void aDatabaseSwitch(Database database) throws SQLException {
    open(database);
    try (Scratch other = database.scratch()) {
      createOtherTables(other.name());
      assertFollows(COUNTS, "USE " + other.name());
      raw.setCatalog(scratch.name());
      forced.setCatalog(scratch.name());
      assertAllRewrittenAlike();
    }
  }

  /** The same names, with other types and without the key. */
  private void createOtherTables(String schema) throws SQLException {
    scratch.execute(
        "CREATE TABLE " + schema + ".customer (name BIGINT, id INT)",
        "CREATE TABLE " + schema + ".purchase (customer INT)",
        "INSERT INTO " + schema + ".customer VALUES (5, 1), (5, 1)",
        "INSERT INTO " + schema + ".purchase VALUES (1)");
  }

  @OnEachDatabase
  void aViewThatIsRedefined(Database database) throws SQLException {
    open(database);
    String sql = COUNTS.replace("FROM customer", "FROM known");
    scratch.execute("CREATE VIEW known AS SELECT id, name FROM customer WHERE id > 1");
    assertRewrittenAlike(sql);
    scratch.execute(
        "DROP VIEW known",
        "CREATE VIEW known AS SELECT customer AS id, note AS name FROM purchase");
    assertRewrittenAlike(sql);
  }

  @OnEachDatabase
  void aTemporaryTableBelongsToItsConnection(Database database) throws SQLException {
    open(database);
    // Only H2 refuses a temporary table with the name of another.
    String table = database == Database.H2 ? "basket" : "customer";
    String create = "CREATE " + (database == Database.H2 ? "LOCAL " : "") + "TEMPORARY TABLE ";
    String sql = COUNTS.replace("FROM customer", "FROM " + table);
    Connection otherRaw = scratch.raw();
    Connection other = scratch.forced();
    if (database == Database.H2) {
      for (Connection connection : List.of(otherRaw, other)) {
        Jdbc.run(
            connection,
            create + "basket (id INT PRIMARY KEY, name VARCHAR(9))",
            "INSERT INTO basket VALUES (2, 'b')");
      }
    }
    Purchases.assertRewrittenAlike(database, otherRaw, other, sql);
    onBoth(create + table + " (name INT, id INT)");
    onBoth("INSERT INTO " + table + " VALUES (7, 1), (7, 1)");
    boolean rewritten = Purchases.runAlike(database, raw, forced, sql);
    rewritten &= Purchases.runAlike(database, otherRaw, other, sql);
    // MySQL lets a statement open a temporary table only once, which rules out the rewrite.
    assertThat(rewritten || database == Database.MYSQL).as("rewritten").isTrue();
  }

  @Test
  void rowLevelSecurity() throws SQLException {
    open(Database.POSTGRES);
    assertAllRewrittenAlike();
    String role = scratch.name();
    scratch.execute(
        "CREATE ROLE " + role,
        "GRANT SELECT ON customer, purchase TO " + role,
        "ALTER TABLE purchase ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY own ON purchase USING (customer = current_setting('app.customer')::int)");
    try {
      List<List<Object>> unsecured = Answer.of(raw, COUNTS).rows();
      onBoth("SET ROLE " + role);
      for (int customer : List.of(1, 2)) {
        onBoth("SET app.customer = " + customer);
        assertThat(Answer.of(raw, COUNTS).rows()).isNotEqualTo(unsecured);
        for (String sql : QUERIES) {
          Purchases.runAlike(Database.POSTGRES, raw, forced, sql);
        }
      }
    } finally {
      scratch.execute("DROP OWNED BY " + role, "DROP ROLE " + role);
    }
  }

  @Test
  void aPostgresUserWhoMayNotReadStatistics() throws SQLException {
    open(Database.POSTGRES);
    String role = scratch.name();
    scratch.execute(
        "CREATE ROLE " + role,
        "GRANT SELECT ON customer, purchase TO " + role,
        "REVOKE SELECT ON pg_stats, pg_stat_all_tables, pg_stat_user_tables FROM PUBLIC");
    try {
      onBoth("SET ROLE " + role);
      forced.setAutoCommit(false);
      assertAllRewrittenAlike();
      scratch.execute("REVOKE SELECT ON pg_class FROM PUBLIC");
      assertThat(Purchases.runAlike(Database.POSTGRES, raw, forced, COUNTS)).isFalse();
      forced.rollback();
    } finally {
      forced.close();
      scratch.execute("DROP OWNED BY " + role, "DROP ROLE " + role);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "MARIADB", "MYSQL"})
  void aUserWhoMayOnlySelect(Database database) throws SQLException {
    open(database);
    String user = scratch.name();
    boolean h2 = database == Database.H2;
    scratch.execute(
        "CREATE USER " + user + (h2 ? " PASSWORD" : " IDENTIFIED BY") + " 'reader'",
        "GRANT SELECT ON customer TO " + user,
        "GRANT SELECT ON purchase TO " + user);
    String url =
        h2
            ? "jdbc:unknot:h2:mem:" + user + ";USER=" + user + ";PASSWORD=reader"
            : scratch
                .unknotUrl()
                .replaceFirst("user=\\w+&password=[^&]*", "user=" + user + "&password=reader");
    try (Connection reader = DriverManager.getConnection(url, Purchases.forced())) {
      forced = reader;
      assertAllRewrittenAlike();
    } finally {
      scratch.execute("DROP USER " + user);
    }
  }

  /** The change gives the text another answer, with a rewrite from before it in the cache. */
  private void assertFollows(String sql, String change) throws SQLException {
    assertRewrittenAlike(sql);
    List<List<Object>> before = Answer.of(raw, sql).rows();
    onBoth(change);
    assertThat(Answer.of(raw, sql).rows()).isNotEqualTo(before);
    assertRewrittenAlike(sql);
  }

  private void assertAllRewrittenAlike() throws SQLException {
    for (String sql : QUERIES) {
      assertRewrittenAlike(sql);
    }
  }

  private void assertRewrittenAlike(String sql) throws SQLException {
    Purchases.assertRewrittenAlike(scratch.database(), raw, forced, sql);
  }

  private void onBoth(String sql) throws SQLException {
    Jdbc.run(raw, sql);
    Jdbc.run(forced, sql);
  }
}
