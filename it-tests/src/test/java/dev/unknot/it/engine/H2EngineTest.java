package dev.unknot.it.engine;

import static dev.unknot.it.Database.H2;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.dialect.h2.H2Dialect;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.UUID;
import org.h2.api.AggregateFunction;
import org.h2.api.Trigger;
import org.h2.engine.Mode;
import org.h2.tools.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is peculiar to H2. */
public class H2EngineTest {
  @ParameterizedTest
  @EnumSource(Mode.ModeEnum.class)
  void callsEqualValuesIdenticalOnlyIfTheyAre(Mode.ModeEnum mode) throws SQLException {
    try (Scratch scratch = H2.scratch("MODE=" + mode)) {
      Client client = Client.of(scratch);
      client.execute(
          "CREATE TABLE t (id INT PRIMARY KEY, n NUMERIC(9,2), c CHAR(3))",
          "INSERT INTO t VALUES (1, 1.0, 'a'), (2, 1.00, 'a ')");

      assertThat(((H2Dialect) client.engine().session().dialect()).mode()).isEqualTo(mode.name());
      assertThat(client.keys("t")).containsExactly("id");
      for (String column : List.of("n", "c")) {
        String first = client.value("SELECT " + column + " FROM t WHERE id = 1");
        String second = client.value("SELECT " + column + " FROM t WHERE id = 2");
        assertThat(client.field("t", column).type().equalIsIdentical())
            .isEqualTo(first.equals(second));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "QUERY_CACHE_SIZE=64",
        "DATABASE_TO_LOWER=TRUE;MODE=PostgreSQL",
        "DATABASE_TO_UPPER=FALSE",
        "DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;MODE=MySQL;IGNORECASE=TRUE"
      })
  void noticesDdlUnderAnySettings(String settings) throws SQLException {
    String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";" + settings;
    try (Client reader = Client.of(DriverManager.getConnection(url), url);
        Client writer = Client.of(DriverManager.getConnection(url), url)) {
      StillHoldTest.noticesEachChange(H2, reader, writer);

      H2Dialect dialect = (H2Dialect) reader.engine().session().dialect();
      assertThat(dialect.toUpper()).isEqualTo(!settings.contains("DATABASE_TO"));
      assertThat(dialect.toLower()).isEqualTo(settings.contains("LOWER"));
      assertThat(dialect.caseInsensitiveNames()).isEqualTo(settings.contains("INSENSITIVE"));
      assertThat(dialect.exactText()).isEqualTo(!settings.contains("IGNORECASE"));
    }
  }

  @Test
  void worksOverTcpForAUserWithoutAdminRights() throws SQLException {
    Server server = Server.createTcpServer("-tcpPort", "0").start();
    try (Scratch scratch = H2.scratch()) {
      scratch.execute(
          "CREATE TABLE t (id INT PRIMARY KEY)",
          "CREATE TABLE secret (id INT)",
          "CREATE USER reader PASSWORD 'reader'",
          "GRANT SELECT ON t TO reader",
          "SET MODE PostgreSQL");
      String url = "jdbc:h2:tcp://localhost:" + server.getPort() + "/mem:" + scratch.name();
      try (Client client = Client.of(DriverManager.getConnection(url, "reader", "reader"), url)) {
        assertThat(client.keys("t")).containsExactly("id");
        assertThat(client.find("secret")).isEmpty();
        assertThat(((H2Dialect) client.engine().session().dialect()).mode())
            .isEqualTo("PostgreSQL");
        scratch.execute("SET MODE MySQL");
        assertThat(((H2Dialect) client.engine().session().dialect()).mode()).isEqualTo("MySQL");
      }
    } finally {
      server.stop();
    }
  }

  @Test
  void followsSchemaSearchPathAndSynonyms() throws SQLException {
    try (Scratch scratch = H2.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          "CREATE SCHEMA s",
          "CREATE TABLE t (in_public INT)",
          "CREATE TABLE s.t (in_s INT)",
          "CREATE TABLE s.u (only_in_s INT)",
          "CREATE SYNONYM nickname FOR s.t");
      String scope = client.engine().session().scope();
      assertThat(client.table("nickname").identity()).isEqualTo(client.table("s.t").identity());
      assertThat(client.find("u")).isEmpty();

      client.execute("SET SCHEMA_SEARCH_PATH s");
      assertThat(client.engine().session().scope()).isNotEqualTo(scope);
      assertThat(client.columns("t")).containsExactly("in_public");
      assertThat(client.columns("u")).containsExactly("only_in_s");

      client.execute("SET SCHEMA s");
      assertThat(client.columns("t")).containsExactly("in_s");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void knowsWhenTextsCompareLoosely(boolean toLower) throws SQLException {
    try (Scratch scratch = H2.scratch("DATABASE_TO_LOWER=" + toLower)) {
      Client client = Client.of(scratch);
      client.execute("CREATE TABLE t (exact VARCHAR, loose VARCHAR_IGNORECASE)");
      SqlType exact = client.field("t", "exact").type();
      SqlType loose = client.field("t", "loose").type();
      assertThat(exact.equalIsIdentical()).isTrue();
      assertThat(loose.equalIsIdentical()).isFalse();
      assertThat(loose.collation()).isNotEqualTo(exact.collation());

      client.execute(
          "DROP TABLE t",
          "SET COLLATION ENGLISH STRENGTH PRIMARY",
          "CREATE TABLE t (exact VARCHAR, loose VARCHAR_IGNORECASE)",
          "CREATE TABLE \"" + (toLower ? "T" : "t") + "\" (other INT)");
      assertThat(client.columns("t")).containsExactly("exact", "loose");
      assertThat(client.field("t", "exact").type().equalIsIdentical()).isFalse();
    }
  }

  @Test
  void readsInvisibleColumnsAndPartlyUniqueIndexes() throws SQLException {
    try (Scratch scratch = H2.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          "CREATE TABLE t (h INT INVISIBLE, a INT, b INT)",
          "CREATE UNIQUE INDEX i ON t (a) INCLUDE (b)");

      assertThat(client.columns("t")).containsExactly("a", "b");
      assertThat(client.field("t", "h").hidden()).isTrue();
      assertThat(client.keys("t")).containsExactly("a");
      assertThat(client.plainIndexes("t")).containsExactly("a,b");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callsTablesVolatileIfAScanRunsOtherCode(boolean toLower) throws SQLException {
    try (Scratch scratch = H2.scratch("DATABASE_TO_LOWER=" + toLower);
        Scratch remote = H2.scratch()) {
      remote.execute("CREATE TABLE far (a INT PRIMARY KEY)");
      Client client = Client.of(scratch);
      client.execute(
          "CREATE TABLE t (a INT)",
          "CREATE LINKED TABLE linked ('', '" + remote.url() + "', '', '', 'FAR')");
      Engine.Facts facts = client.factsOf("t");
      client.execute("CREATE TRIGGER g BEFORE SELECT ON t CALL '" + Idle.class.getName() + "'");

      assertThat(client.holds(facts)).isFalse();
      for (String table : List.of("t", "linked", "information_schema.sessions")) {
        assertThat(client.table(table).kind()).as(table).isEqualTo(Table.Kind.VOLATILE);
      }
    }
  }

  @Test
  void classifiesFunctions() throws SQLException {
    try (Scratch scratch = H2.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          "CREATE ALIAS pure DETERMINISTIC FOR 'java.lang.Math.cbrt'",
          "CREATE AGGREGATE total FOR '" + Nothing.class.getName() + "'");
      assertThat(client.routine("abs")).isEqualTo(Routine.NOT_USER_DEFINED);
      assertThat(client.routine("total")).isEqualTo(Routine.AGGREGATE);
      assertThat(client.routine("pure")).isEqualTo(Routine.STABLE_SCALAR);
      Engine.Facts facts = client.factsOfRoutine("pure");
      assertThat(client.holds(facts)).isTrue();

      scratch.execute("DROP ALIAS pure", "CREATE ALIAS pure FOR 'java.lang.Math.random'");

      assertThat(client.holds(facts)).isFalse();
      assertThat(client.routine("pure")).isEqualTo(Routine.VOLATILE_SCALAR);
    }
  }

  @Test
  void hasNoEngineForTheOldInformationSchema() throws SQLException {
    try (Connection raw = DriverManager.getConnection("jdbc:h2:mem:;OLD_INFORMATION_SCHEMA=TRUE")) {
      assertThat(Engines.open(raw, "old", null)).isEmpty();
    }
  }

  /** A trigger that does nothing. */
  public static class Idle implements Trigger {
    @Override
    public void fire(Connection connection, Object[] oldRow, Object[] newRow) {}
  }

  /** An aggregate that is always NULL. */
  public static class Nothing implements AggregateFunction {
    @Override
    public int getType(int[] inputTypes) {
      return Types.INTEGER;
    }

    @Override
    public void add(Object value) {}

    @Override
    public Object getResult() {
      return null;
    }
  }
}
