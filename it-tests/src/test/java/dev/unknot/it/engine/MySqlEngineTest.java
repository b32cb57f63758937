package dev.unknot.it.engine;

import static dev.unknot.it.Database.MARIADB;
import static dev.unknot.it.Database.MYSQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.mysql.MySqlDialect;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is peculiar to MySQL and MariaDB. */
@ParameterizedClass
@EnumSource(names = {"MYSQL", "MARIADB"})
class MySqlEngineTest {
  private final Database database;
  private Scratch scratch;
  private Client client;

  MySqlEngineTest(Database database) {
    this.database = database;
  }

  @BeforeEach
  void connect() throws SQLException {
    assumeTrue(database.available());
    scratch = database.scratch();
    client = Client.of(scratch);
  }

  @AfterEach
  void drop() throws SQLException {
    if (scratch != null) {
      scratch.close();
    }
  }

  @Test
  void worksThroughTheOtherDriver() throws SQLException {
    String url =
        database == MYSQL
            ? scratch.url().replace("jdbc:mysql", "jdbc:mariadb").replace("DISABLED", "disable")
            : scratch.url().replace("jdbc:mariadb", "jdbc:mysql").replace("disable", "DISABLED");
    try (Client crossed = Client.of(DriverManager.getConnection(url), url)) {
      assertThat(((MySqlDialect) crossed.engine().session().dialect()).mariaDb())
          .isEqualTo(database == MARIADB);
      assertThat(crossed.engine().blocksConnection(Integer.MIN_VALUE)).isTrue();
      assertThat(crossed.engine().blocksConnection(100)).isEqualTo(database == MYSQL);
      assertThat(crossed.engine().blocksConnection(0)).isFalse();
      StillHoldTest.noticesEachChange(database, crossed, client);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ANSI", "ANSI_QUOTES,NO_BACKSLASH_ESCAPES", "ORACLE"})
  void worksUnderAnySqlMode(String mode) throws SQLException {
    // Only MariaDB has a mode for Oracle, which also changes its grammar.
    String known = database == MYSQL ? mode.replace("ORACLE", "TRADITIONAL,ANSI") : mode;
    Client writer = Client.of(scratch);
    client.execute("SET sql_mode = '" + known + "'", "SET sql_quote_show_create = 0");

    assertThat(((MySqlDialect) client.engine().session().dialect()).sqlMode())
        .contains("ANSI_QUOTES");
    StillHoldTest.noticesEachChange(database, client, writer);
  }

  @Test
  void callsEqualTextsIdenticalOnlyIfTheyAre() throws SQLException {
    String noPad = database == MYSQL ? "utf8mb4_0900_bin" : "utf8mb4_nopad_bin";
    client.execute(
        "CREATE TABLE t (a VARCHAR(9), b VARCHAR(9) COLLATE utf8mb4_bin, c VARCHAR(9) COLLATE "
            + noPad
            + ", d CHAR(9) COLLATE utf8mb4_bin, e VARBINARY(9), f VARCHAR(9) CHARSET latin1)");
    for (String text : List.of("x", "X", "x ")) {
      client.execute("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?)".replace("?", "'" + text + "'"));
    }

    for (String column : client.columns("t")) {
      String sql = "SELECT count(*) FROM t p, t q WHERE p.? = q.? AND hex(p.?) <> hex(q.?)";
      assertThat(client.field("t", column).type().equalIsIdentical())
          .as(column)
          .isEqualTo(client.value(sql.replace("?", column)).equals("0"));
    }
    assertThat(client.field("t", "f").type().collation()).startsWith("latin1_");
  }

  @Test
  void readsOddColumns() throws SQLException {
    client.execute(
        "CREATE TABLE t (a BIGINT UNSIGNED, d DATE NOT NULL, h INT INVISIBLE,"
            + " v INT AS (a + 1) VIRTUAL, s INT AS (a + 1) STORED, e ENUM('x'), l TEXT)",
        "SET sql_mode = ''",
        "INSERT INTO t (d) VALUES ('0000-00-00')");

    assertThat(client.value("SELECT count(*) FROM t WHERE d IS NULL")).isEqualTo("1");
    assertThat(client.field("t", "d").notNull()).isTrue();
    assertThat(client.field("t", "a").type().name()).isEqualTo("bigint unsigned");
    assertThat(client.field("t", "h").hidden()).isTrue();
    assertThat(client.field("t", "v").computed()).isTrue();
    assertThat(client.field("t", "s").computed()).isFalse();
    assertThat(client.field("t", "e").type().family()).isEqualTo(Family.UNKNOWN);
    assertThat(client.field("t", "l").type().family()).isEqualTo(Family.UNKNOWN);
  }

  @Test
  void trustsOnlyWholeKeysAndUsableIndexes() throws SQLException {
    client.execute(
        "CREATE TABLE t (a VARCHAR(20), b VARCHAR(20), c INT, d INT, UNIQUE (a(5)), FULLTEXT (b),"
            + " UNIQUE (d), INDEX (c) "
            + (database == MYSQL ? "INVISIBLE, UNIQUE (c, (d + 1)))" : "IGNORED)"));

    assertThat(client.keys("t")).containsExactly("d");
    assertThat(client.plainIndexes("t"))
        .hasSameElementsAs(database == MYSQL ? List.of("a", "c") : List.of("a"));
  }

  @Test
  void judgesStorageEngines() throws SQLException {
    client.execute(
        "CREATE TABLE t (a INT PRIMARY KEY) ENGINE=MyISAM",
        "CREATE TABLE merged (a INT PRIMARY KEY) ENGINE=MERGE UNION=(t)");

    assertThat(client.keys("t")).containsExactly("a");
    assertThat(client.keys("merged")).isEmpty();
    assertThat(client.table("merged").kind()).isEqualTo(Table.Kind.VOLATILE);
    assertThat(client.find("information_schema.PROCESSLIST").map(Table::kind))
        .isNotEqualTo(Optional.of(Table.Kind.STORED));
  }

  @Test
  void followsTheCurrentDatabase() throws SQLException {
    try (Scratch second = database.scratch()) {
      scratch.execute("CREATE TABLE t (a INT)");
      second.execute("CREATE TABLE t (a INT)");
      String first = client.table("t").identity();

      client.execute("USE " + second.name());

      assertThat(client.table("t").identity()).isNotEqualTo(first);
      assertThat(client.table(scratch.name() + ".t").identity()).isEqualTo(first);
    }
  }

  @Test
  void classifiesFunctions() throws SQLException {
    client.execute("CREATE FUNCTION f() RETURNS INT DETERMINISTIC RETURN 1");
    assertThat(client.routine("sum")).isEqualTo(Routine.NOT_USER_DEFINED);
    assertThat(client.routine(scratch.name() + ".F")).isEqualTo(Routine.STABLE_SCALAR);
    Engine.Facts facts = client.factsOfRoutine("f");
    assertThat(client.holds(facts)).isTrue();

    scratch.execute("DROP FUNCTION f", "CREATE FUNCTION f() RETURNS INT NO SQL RETURN rand()");

    assertThat(client.holds(facts)).isFalse();
    assertThat(client.routine("f")).isEqualTo(Routine.VOLATILE_SCALAR);
    if (database == MARIADB) {
      client.execute(
          "CREATE AGGREGATE FUNCTION g(x INT) RETURNS INT DETERMINISTIC BEGIN"
              + " DECLARE CONTINUE HANDLER FOR NOT FOUND RETURN 1;"
              + " LOOP FETCH GROUP NEXT ROW; END LOOP; END");
      assertThat(client.routine("g")).isEqualTo(Routine.UNKNOWN);
    }
  }

  @Test
  void describesOnlyTablesThatTheUserSeesWhole() throws SQLException {
    String user = scratch.name();
    client.execute(
        "CREATE TABLE whole (a INT PRIMARY KEY)",
        "CREATE TABLE part (a INT, secret INT)",
        "CREATE USER " + user + " IDENTIFIED BY 'reader'");
    String url =
        scratch.url().replaceFirst("user=\\w+&password=[^&]*", "user=" + user + "&password=reader");
    try {
      client.execute("GRANT SELECT ON whole TO " + user, "GRANT SELECT (a) ON part TO " + user);
      try (Client reader = Client.of(DriverManager.getConnection(url), scratch.name())) {
        assertThat(reader.keys("whole")).containsExactly("a");
        assertThat(reader.find("part")).isEmpty();
        assertThat(reader.holds(reader.factsOf("whole", "part"))).isTrue();
      }
    } finally {
      client.execute("DROP USER " + user);
    }
  }

  @Test
  void isNotMisledByASelectLimit() throws SQLException {
    client.execute("CREATE TABLE t (a INT, b INT, UNIQUE (a, b))");
    for (int limit : new int[] {0, 1}) {
      client.execute("SET sql_select_limit = " + limit);
      assertThat(client.find("t")).isEmpty();
    }
  }

  @Test
  @Timeout(60)
  void findsNoTableUnderLockTables() throws SQLException {
    client.execute("CREATE TABLE t (a INT)");
    Client other = Client.of(scratch);
    Engine.Facts facts = client.factsOf("t");

    client.execute("LOCK TABLES t WRITE");
    assertThat(client.holds(facts)).isFalse();
    assertThat(other.holds(facts)).isFalse();
    assertThat(other.find("t")).isEmpty();

    client.execute("UNLOCK TABLES");
    assertThat(other.holds(facts)).isTrue();
  }

  @Test
  void rechecksWithoutASnapshotAndLeavesNoTransaction() throws SQLException {
    scratch.execute("CREATE TABLE t (a INT PRIMARY KEY)");
    Engine.Facts facts = client.factsOf("t");
    client.raw().setAutoCommit(false);
    client.engine().session();
    assertThat(client.holds(facts)).isTrue();

    scratch.execute("INSERT INTO t VALUES (1)");
    assertThat(client.value("SELECT count(*) FROM t")).isEqualTo("1");

    client.raw().setAutoCommit(true);
    client.holds(client.factsOf("t", "missing"));
    scratch.execute("SET lock_wait_timeout = 5", "DROP TABLE t");
    assertThat(client.find("t")).isEmpty();
  }

  @Test
  void holdsOffDdlOnceCheckedInATransaction() throws SQLException {
    client.execute("CREATE TABLE t (a INT)");
    Engine.Facts facts = client.factsOf("t");
    client.raw().setAutoCommit(false);
    assertThat(client.holds(facts)).isTrue();

    assertThatThrownBy(
            () -> scratch.execute("SET lock_wait_timeout = 1", "ALTER TABLE t ADD b INT"))
        .hasMessageContaining("Lock wait timeout");
  }

  @Test
  void reportsAutoIsNull() throws SQLException {
    client.execute("SET sql_auto_is_null = 1");
    assertThat(client.risk()).contains("sql_auto_is_null");
  }

  @Test
  void takesAnInterruptedCountForAnOverrun() throws SQLException {
    assumeTrue(database == MYSQL);
    scratch.execute(
        "CREATE TABLE many WITH RECURSIVE n (x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 500) SELECT a.x FROM n a, n b");
    assertThat(overruns(Limited.on(scratch.raw(), scratch.name()), 1_000_000)).isPositive();

    Connection limitedSession = scratch.raw();
    Engine engine = Engines.open(limitedSession, scratch.name(), null).orElseThrow();
    limitedSession.createStatement().execute("SET max_execution_time = 2");
    engine.session();
    assertThat(overruns(new Limited(engine.newLimiter(), limitedSession.createStatement()), 0))
        .isPositive();
  }

  /** An interrupted BENCHMARK can give a row and no error, as an interrupted subquery can. */
  @Test
  void rowsThatABudgetMayHaveSpoiltAreNotUsed() throws SQLException {
    Limited limited = Limited.on(scratch.raw(), scratch.name());

    assertThatThrownBy(() -> limited.query("SELECT BENCHMARK(10000000000, RAND())", 20_000_000))
        .isInstanceOf(TimeLimiter.Overrun.class);
    assertThat(limited.query("SELECT 1", 5_000_000_000L).next()).isTrue();
  }

  /** The limit falls due inside the count in most runs, and any other failure ends the test. */
  private static int overruns(Limited limited, long budget) throws SQLException {
    int overruns = 0;
    for (int run = 0; run < 20; run++) {
      try {
        limited.query("SELECT COUNT(*) FROM many", budget).close();
      } catch (TimeLimiter.Overrun expected) {
        overruns++;
      }
    }
    return overruns;
  }
}
