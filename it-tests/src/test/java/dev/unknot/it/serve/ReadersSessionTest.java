package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a reader sets and sends is its own, though it shares its pooled connection. */
class ReadersSessionTest {
  private static final String ONE_CONNECTION = "database.db.pool-size=1";

  @OnEachDatabase
  void settingsHoldForTheirClientAlone(Database database) throws Exception {
    assumeTrue(database != Database.SQLITE);
    String timeout = database == Database.MYSQL ? "max_execution_time" : "max_statement_time";
    List<String> settings =
        switch (database) {
          case POSTGRES ->
              List.of(
                  "SET TIME ZONE 'Asia/Tokyo'",
                  "/* bi */ set search_path to information_schema, public;",
                  "SET SESSION statement_timeout = 77000");
          case H2 ->
              List.of(
                  "SET TIME ZONE 'Asia/Tokyo'",
                  "SET SCHEMA INFORMATION_SCHEMA",
                  "SET QUERY_TIMEOUT 77000");
          default ->
              List.of(
                  "SET time_zone = '+09:00'",
                  "USE information_schema",
                  "SET @@session." + timeout + " = 77000");
        };
    String look =
        switch (database) {
          case POSTGRES ->
              "SELECT concat_ws(' ', current_setting('TimeZone'), current_setting('search_path'), current_setting('statement_timeout'))";
          case H2 ->
              "SELECT CURRENT_SCHEMA || LISTAGG(SETTING_VALUE) WITHIN GROUP (ORDER BY SETTING_NAME) FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME IN ('TIME ZONE', 'QUERY_TIMEOUT')";
          default -> "SELECT CONCAT_WS(' ', @@time_zone, DATABASE(), @@" + timeout + ")";
        };
    try (Scratch scratch = database.scratch();
        Served served = Served.of(scratch, ONE_CONNECTION);
        Connection first = served.connect();
        Connection second = served.connect()) {
      Connection raw = scratch.raw();
      String before = Sql.one(second, look);
      for (String setting : settings) {
        Sql.run(raw, setting);
        first.prepareStatement(setting).execute();
        Sql.run(first, setting);
        assertThat(Sql.one(second, look)).isEqualTo(before);
        assertThat(Sql.one(first, look)).isEqualTo(Sql.one(raw, look)).isNotEqualTo(before);
      }
    }
  }

  @Test
  void aSettingTakesEffectAndABadOneIsNotKept() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, ONE_CONNECTION);
        Connection client = served.connect()) {
      scratch.execute("CREATE SCHEMA other", "CREATE TABLE other.numbers AS SELECT 1 AS n");
      String count = "SELECT COUNT(*) FROM numbers";
      assertThat(Sql.one(client, count)).isEqualTo("1000");
      Sql.run(client, "SET search_path = other");
      assertThat(Sql.state(() -> Sql.run(client, "SET TIME ZONE 'Nowhere'"))).isEqualTo("22023");
      assertThat(Sql.one(client, count)).isEqualTo("1");
      Sql.run(client, "RESET search_path");
      assertThat(Sql.one(client, count)).isEqualTo("1000");
      Sql.run(client, "SET search_path = nothing");
      client.setSchema("other");
      assertThat(Sql.one(client, count)).isEqualTo("1");
      Sql.run(client, "SET statement_timeout = '1s'");
      assertThat(Sql.state(() -> Sql.run(client, "SELECT pg_sleep(30)"))).isEqualTo("57014");
    }
  }

  @Test
  void aRewriteReadsTheTablesOfItsOwnClient() throws Exception {
    String sql = "SELECT SUM((SELECT COUNT(*) FROM numbers b WHERE b.n = a.n)) FROM numbers a";
    try (Scratch scratch = Sql.postgres();
        Served served =
            Served.of(
                scratch.unknotUrl("unknot.mode=always", "unknot.fallback=false"), ONE_CONNECTION);
        Connection first = served.connect();
        Connection second = served.connect()) {
      // The same name, without the key.
      scratch.execute(
          "CREATE SCHEMA other", "CREATE TABLE other.numbers AS SELECT 1 AS n UNION ALL SELECT 1");
      Sql.run(first, "SET search_path = other");
      long before = Statistics.current().rewritten();
      for (int i = 0; i < 4; i++) {
        assertThat(Sql.one(second, sql)).isEqualTo("1000");
        assertThat(Sql.one(first, sql)).isEqualTo("4");
      }
      assertThat(Statistics.current().rewritten()).isEqualTo(before + 8);
    }
  }

  @OnEachDatabase
  void nothingElseRidesOnASetting(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch);
        Connection client = served.connect()) {
      for (String sql :
          List.of(
              "SET TIME ZONE 'UTC'; DELETE FROM numbers",
              "SET time_zone = '+00:00', transaction_read_only = 0",
              "SET time_zone = '+00:00', TRANSACTION READ WRITE",
              "SET time_zone = '+00:00', NAMES gbk",
              "SET time_zone = '+00:00' /*! , transaction_read_only = 0 */",
              "SET GLOBAL time_zone = DEFAULT",
              "SET @@global.time_zone = DEFAULT",
              "SET time_zone = (SELECT '+00:00')",
              "SET default_transaction_read_only = off",
              "SET ROLE NONE",
              "RESET ALL")) {
        assertThat(Sql.state(() -> Sql.run(client, sql))).as(sql).isEqualTo("25006");
      }
    }
  }

  @Test
  void theNextClientFindsNoPreparedStatement() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, ONE_CONNECTION);
        Connection first = served.connect();
        Connection second = served.connect()) {
      PreparedStatement secret =
          first.prepareStatement("SELECT 'top secret', n FROM numbers WHERE n = ?");
      for (int i = 1; i <= 12; i++) {
        secret.setInt(1, i);
        assertThat(secret.executeQuery().next()).isTrue();
        assertThat(
                Sql.one(
                    second,
                    "SELECT COUNT(*) FROM pg_prepared_statements WHERE statement ~ 'top.[s]ecret'"))
            .isEqualTo("0");
      }
    }
  }

  @OnEachDatabase
  void usersDoNotSeeEachOthersStatements(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    List<String> looks =
        database == Database.POSTGRES
            ? List.of("SELECT query FROM pg_catalog.pg_stat_activity", "SELECT * FROM watch")
            : List.of("SHOW FULL PROCESSLIST", "SHOW WARNINGS", "SELECT * FROM watch");
    try (Scratch scratch = database.scratch();
        Served served = Served.of(scratch, Served.user("ann", "a"), Served.user("bob", "b"));
        Connection bob = DriverManager.getConnection(served.jdbcUrl(""), "bob", "b")) {
      scratch.execute(
          "CREATE VIEW watch AS SELECT * FROM "
              + (database == Database.POSTGRES
                  ? "pg_stat_activity"
                  : "information_schema.PROCESSLIST"));
      for (String sql : looks) {
        assertThat(Sql.state(() -> Sql.run(bob, sql))).as(sql).isEqualTo("25006");
      }
    }
  }
}
