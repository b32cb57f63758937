package dev.unknot.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Engine;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.Function;

/** What is peculiar to SQLite. */
class SqliteEngineTest {
  private Client client;

  @BeforeEach
  void connect() throws SQLException {
    client = Client.of(DriverManager.getConnection("jdbc:sqlite::memory:"), "memory");
  }

  @AfterEach
  void close() throws SQLException {
    client.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(a INTEGER PRIMARY KEY) | rowid | true",
        "(a integer, PRIMARY KEY (a DESC)) | rowid | true",
        "(a INTEGER PRIMARY KEY DESC) | integer | false",
        "(a INT PRIMARY KEY) | int | false",
        "(a VARCHAR (9) PRIMARY KEY) | varchar | false",
        "(a INTEGER PRIMARY KEY) WITHOUT ROWID | integer | true",
        "(a TEXT PRIMARY KEY) STRICT | strict text | true",
        "(a INT PRIMARY KEY) WITHOUT ROWID, STRICT | strict int | true"
      })
  void knowsWhichPrimaryKeysTakeNull(String definition, String type, boolean notNull)
      throws SQLException {
    client.execute("CREATE TABLE t " + definition, "INSERT OR IGNORE INTO t VALUES (NULL)");

    assertThat(client.value("SELECT count(*) FROM t WHERE typeof(a) = 'null'"))
        .isEqualTo(notNull ? "0" : "1");
    assertThat(client.field("t", "a").notNull()).isEqualTo(notNull);
    assertThat(client.field("t", "a").type().name()).isEqualTo(type);
    assertThat(client.keys("t")).containsExactly("a");
  }

  @Test
  void findsCollationsInTheCreateStatement() throws SQLException {
    client.execute(
        """
        CREATE TABLE t ( -- a comment, COLLATE nocase (
          a TEXT DEFAULT 'x, COLLATE nocase' CHECK (a COLLATE NOCASE <> ''),
          [b, c] VARCHAR(10, 2) /* , */ COLLATE "NoCase",
          "primary" TEXT COLLATE nocase COLLATE RTRIM,
          d INT COLLATE NOCASE,
          e TEXT AS (a) COLLATE 'nocase',
          f TEXT,
          UNIQUE (f COLLATE NOCASE) CHECK (1), CONSTRAINT k UNIQUE (d))
        """,
        "ALTER TABLE t ADD COLUMN g TEXT COLLATE rtrim");

    assertThat(client.table("t").fields().subList(0, 7))
        .extracting(field -> field.type().collation() + " " + field.type().equalIsIdentical())
        .containsExactly(
            "binary true",
            "nocase false",
            "rtrim false",
            "nocase false",
            "nocase false",
            "binary true",
            "rtrim false");
    assertThat(client.field("t", "e").computed()).isTrue();
  }

  @Test
  void trustsOnlyWholeIndexesUnderTheColumnsCollation() throws SQLException {
    client.execute(
        "CREATE TABLE t (a INT, b INT, c TEXT COLLATE NOCASE, d TEXT COLLATE NOCASE)",
        "CREATE UNIQUE INDEX partial ON t (a) WHERE a > 0",
        "CREATE UNIQUE INDEX expression ON t (b, a + 1)",
        "CREATE UNIQUE INDEX stricter ON t (c COLLATE BINARY)",
        "CREATE UNIQUE INDEX whole ON t (d)");

    assertThat(client.keys("t")).containsExactly("d");
    assertThat(client.plainIndexes("t")).containsExactly("b");
  }

  @Test
  void listsTheNamesOfTheRowid() throws SQLException {
    client.execute("CREATE TABLE t (oid TEXT)", "CREATE TABLE u (a INT PRIMARY KEY) WITHOUT ROWID");

    assertThat(client.table("t").fields())
        .extracting(field -> field.name() + " " + field.hidden())
        .containsExactly("oid false", "rowid true", "_rowid_ true");
    assertThat(client.table("u").fields()).hasSize(1);
  }

  @Test
  void searchesAttachedDatabasesLast() throws SQLException {
    client.execute(
        "ATTACH ':memory:' AS aux",
        "CREATE TABLE aux.t (attached INT)",
        "CREATE VIEW aux.v AS SELECT * FROM t");
    Engine.Facts facts = client.factsOf("t");
    assertThat(client.columns("T")).containsExactly("attached");
    assertThat(client.table("v").viewDefinition()).isEqualTo("SELECT * FROM t");

    client.execute("CREATE TABLE t (own INT)");

    assertThat(client.holds(facts)).isFalse();
    assertThat(client.columns("t")).containsExactly("own");
    assertThat(client.columns("AUX.t")).containsExactly("attached");
    // The view's text would now be misread.
    assertThat(client.table("v").viewDefinition()).isNull();
    client.execute("DETACH aux");
    assertThat(client.find("aux.t")).isEmpty();
  }

  @Test
  void followsTheSourcesOfAView() throws SQLException {
    client.execute(
        "CREATE TABLE t (a TEXT)",
        "CREATE VIEW inner_view AS SELECT * FROM t",
        "CREATE VIEW v AS SELECT * FROM inner_view");
    Engine.Facts facts = client.factsOf("v");
    assertThat(client.field("v", "a").type().equalIsIdentical()).isTrue();

    client.execute("ALTER TABLE t ADD COLUMN b TEXT COLLATE NOCASE");

    assertThat(client.holds(facts)).isFalse();
    assertThat(client.field("v", "b").type()).isEqualTo(SqlType.UNKNOWN);
    client.execute("DROP TABLE t");
    assertThat(client.find("v")).isEmpty();
  }

  @Test
  void callsVirtualTablesVolatile() throws SQLException {
    client.execute("CREATE VIRTUAL TABLE docs USING fts5(body)");

    assertThat(client.table("docs").kind()).isEqualTo(Table.Kind.VOLATILE);
    assertThat(client.columns("docs")).containsExactly("body");
  }

  @Test
  void keepsDatabasesInMemoryAndTheirFunctionsApart() throws SQLException {
    try (Client other = Client.of(DriverManager.getConnection("jdbc:sqlite::memory:"), "memory")) {
      client.execute("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1), (2)");
      other.execute("CREATE TABLE t (a INT)");
      assertThat(client.table("t").rows()).isEqualTo(2);
      assertThat(other.table("t").rows()).isZero();
      Engine.Facts facts = client.factsOfRoutine("ABS");
      assertThat(client.holds(facts)).isTrue();

      Function.create(client.raw(), "Abs", constant());
      Function.create(client.raw(), "pure", constant(), Function.FLAG_DETERMINISTIC);

      assertThat(client.holds(facts)).isFalse();
      assertThat(client.routine("abs")).isEqualTo(Routine.VOLATILE_SCALAR);
      assertThat(client.routine("pure")).isEqualTo(Routine.STABLE_SCALAR);
      assertThat(client.routine("stdev")).isEqualTo(Routine.AGGREGATE);
      assertThat(other.routine("abs")).isEqualTo(Routine.NOT_USER_DEFINED);
    }
  }

  private static Function constant() {
    return new Function() {
      @Override
      protected void xFunc() throws SQLException {
        result(1);
      }
    };
  }
}
