package dev.unknot.it.engine;

import static dev.unknot.it.Database.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.it.Scratch;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is peculiar to PostgreSQL's catalogue. */
class PostgresCatalogTest {
  private Scratch scratch;
  private Client client;

  @BeforeEach
  void connect() throws SQLException {
    assumeTrue(POSTGRES.available());
    scratch = POSTGRES.scratch();
    client = Client.of(scratch);
  }

  @AfterEach
  void drop() throws SQLException {
    if (scratch != null) {
      scratch.close();
    }
  }

  @Test
  void readsExactTypes() throws SQLException {
    client.execute(
        "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
        "CREATE DOMAIN price AS numeric(8,3)",
        "CREATE DOMAIN positive_price AS price NOT NULL CHECK (VALUE > 0)",
        "CREATE TYPE public.int4 AS ENUM ('x')",
        "CREATE TABLE t (a positive_price, b numeric, c text COLLATE loose, d text COLLATE \"C\","
            + " e bpchar, f char(3), g public.int4, h jsonb, i timestamptz(3))");

    assertThat(client.field("t", "a").type())
        .isEqualTo(new SqlType(Family.DECIMAL, "numeric", 8, 3, "", true));
    assertThat(client.field("t", "a").notNull()).isFalse();
    assertThat(client.field("t", "d").type())
        .isEqualTo(new SqlType(Family.TEXT, "text", -1, -1, "C", true));
    assertThat(client.field("t", "i").type().precision()).isEqualTo(3);
    assertThat(client.field("t", "g").type().family()).isEqualTo(Family.UNKNOWN);
    assertThat(client.field("t", "xmin").hidden()).isTrue();
    assertThat(client.table("t").fields())
        .filteredOn(field -> field.type().equalIsIdentical())
        .extracting(Table.Field::name)
        .containsExactly("a", "d", "f", "i");
  }

  @Test
  void trustsOnlyKeysThatAlwaysHold() throws SQLException {
    client.execute(
        "CREATE TABLE t (gone int, a int UNIQUE DEFERRABLE, b int, c int, d int, e int, f int)",
        "ALTER TABLE t DROP COLUMN gone",
        "CREATE UNIQUE INDEX ON t (b) WHERE b > 0",
        "CREATE UNIQUE INDEX ON t (c, (b + 1))",
        "CREATE UNIQUE INDEX ON t (d) INCLUDE (e)",
        "CREATE INDEX ON t USING brin (e)",
        "INSERT INTO t (f) VALUES (1), (1)");
    assertThatThrownBy(() -> client.execute("CREATE UNIQUE INDEX CONCURRENTLY ON t (f)"))
        .hasMessageContaining("could not create unique index");

    assertThat(client.keys("t")).containsExactly("d");
    assertThat(client.plainIndexes("t")).containsExactly("a", "c");
  }

  @Test
  void dropsKeysWhenATableGetsAnHeir() throws SQLException {
    client.execute("CREATE TABLE t (id int PRIMARY KEY)");
    Engine.Facts facts = client.factsOf("t");

    scratch.execute("CREATE TABLE heir () INHERITS (t)");

    assertThat(client.holds(facts)).isFalse();
    assertThat(client.keys("t")).isEmpty();
    assertThat(client.field("t", "id").notNull()).isFalse();
  }

  @Test
  void sumsPartitionsAndNoticesForeignOnes() throws SQLException {
    client.execute(
        "CREATE TABLE t (id int NOT NULL) PARTITION BY RANGE (id)",
        "CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (5000)",
        "CREATE TABLE high PARTITION OF t FOR VALUES FROM (5000) TO (10000)",
        "INSERT INTO t SELECT generate_series(0, 9999)",
        "ANALYZE low",
        "CREATE FOREIGN DATA WRAPPER nothing",
        "CREATE SERVER nowhere FOREIGN DATA WRAPPER nothing");
    assertThat(client.table("t").rows()).isBetween(9000L, 12_000L);
    assertThat(client.field("t", "id").notNull()).isTrue();
    Engine.Facts facts = client.factsOf("t");

    scratch.execute("CREATE FOREIGN TABLE far PARTITION OF t DEFAULT SERVER nowhere");

    assertThat(client.holds(facts)).isFalse();
    assertThat(client.table("t").kind()).isEqualTo(Table.Kind.VOLATILE);
    assertThat(client.table("far").kind()).isEqualTo(Table.Kind.VOLATILE);
  }

  @Test
  void callsSecuredAndSystemTablesVolatile() throws SQLException {
    client.execute(
        "CREATE TABLE t (id int)", "CREATE SEQUENCE s", "CREATE MATERIALIZED VIEW m AS SELECT 1");
    Engine.Facts facts = client.factsOf("t");

    scratch.execute("ALTER TABLE t ENABLE ROW LEVEL SECURITY");

    assertThat(client.holds(facts)).isFalse();
    for (String table : List.of("t", "s", "pg_class", "pg_stat_activity")) {
      assertThat(client.table(table).kind()).as(table).isEqualTo(Table.Kind.VOLATILE);
    }
    assertThat(client.table("m").kind()).isEqualTo(Table.Kind.STORED);
  }

  @Test
  void followsTheSearchPath() throws SQLException {
    client.execute(
        "CREATE SCHEMA s", "CREATE TABLE t (in_public int)", "CREATE VIEW v AS SELECT * FROM t");
    Engine.Session before = client.engine().session();
    client.execute("SET search_path = s, public", "SET standard_conforming_strings = off");
    assertThat(client.engine().session().scope()).isNotEqualTo(before.scope());
    assertThat(client.engine().session().dialect().has(Lexing.BACKSLASH_ESCAPES)).isTrue();
    Engine.Facts facts = client.factsOf("t");
    assertThat(client.table("v").viewDefinition()).endsWith("FROM t");

    scratch.execute("CREATE TABLE s.t (in_s int)");

    assertThat(client.holds(facts)).isFalse();
    assertThat(client.columns("t")).containsExactly("in_s");
    assertThat(client.table("v").viewDefinition()).endsWith("FROM public.t");
  }

  @Test
  void classifiesFunctionsWithTheirBuiltInOverloads() throws SQLException {
    String body = " LANGUAGE sql AS 'SELECT 1'";
    client.execute(
        "CREATE SCHEMA s",
        "CREATE FUNCTION s.abs(text) RETURNS int STABLE" + body,
        "CREATE FUNCTION pure() RETURNS int IMMUTABLE" + body,
        "CREATE FUNCTION random(text) RETURNS int IMMUTABLE" + body,
        "CREATE FUNCTION max(bool) RETURNS int IMMUTABLE" + body,
        "CREATE FUNCTION many() RETURNS SETOF int IMMUTABLE" + body,
        "CREATE FUNCTION drawn() RETURNS SETOF int" + body,
        "CREATE AGGREGATE total(int) (sfunc = int4pl, stype = int)");
    assertThat(client.routine("abs")).isEqualTo(Routine.NOT_USER_DEFINED);
    assertThat(client.routine("s.abs")).isEqualTo(Routine.STABLE_SCALAR);
    assertThat(client.routine("random")).isEqualTo(Routine.VOLATILE_SCALAR);
    assertThat(client.routine("pg_catalog.random")).isEqualTo(Routine.NOT_USER_DEFINED);
    assertThat(client.routine("max")).isEqualTo(Routine.UNKNOWN);
    assertThat(client.routine("many")).isEqualTo(Routine.STABLE_TABLE);
    assertThat(client.routine("drawn")).isEqualTo(Routine.UNKNOWN);
    assertThat(client.routine("total")).isEqualTo(Routine.AGGREGATE);
    Engine.Facts pure = client.factsOfRoutine("pure");
    Engine.Facts builtIn = client.factsOfRoutine("abs");
    assertThat(client.holds(pure)).isTrue();

    scratch.execute(
        "ALTER FUNCTION pure() VOLATILE", "CREATE FUNCTION abs(bool) RETURNS int" + body);

    assertThat(client.holds(pure)).isFalse();
    assertThat(client.holds(builtIn)).isFalse();
    assertThat(client.routine("pure")).isEqualTo(Routine.VOLATILE_SCALAR);
  }

  @Test
  void worksWithColumnGrantsAndWithoutStatistics() throws SQLException {
    // The role is gone again with the transaction.
    client.raw().setAutoCommit(false);
    String role = scratch.name();
    client.execute(
        "CREATE ROLE " + role,
        "CREATE SCHEMA closed",
        "CREATE TABLE closed.t (a int)",
        "CREATE TABLE t (id int PRIMARY KEY, secret text)",
        "GRANT SELECT (id) ON t TO " + role,
        "REVOKE SELECT ON pg_stats FROM PUBLIC",
        "SET ROLE " + role);

    assertThat(client.columns("t")).containsExactly("id", "secret");
    assertThat(client.keys("t")).containsExactly("id");
    assertThat(client.find("closed.t")).isEmpty();

    client.execute("RESET ROLE", "REVOKE SELECT ON pg_class FROM PUBLIC", "SET ROLE " + role);
    assertThat(client.find("t")).isEmpty();
    assertThat(client.routine("abs")).isEqualTo(Routine.UNKNOWN);
    assertThat(client.value("SELECT count(id) FROM t")).isEqualTo("0");
  }
}
