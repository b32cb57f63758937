package dev.unknot.it.engine;

import static dev.unknot.it.Database.POSTGRES;
import static dev.unknot.it.Database.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Version;
import dev.unknot.dialect.mysql.MySqlEngine;
import dev.unknot.dialect.postgres.PostgresEngine;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Detection, session state, and the judgement of failures. */
class SessionTest {
  @OnEachDatabase
  void detectsTheDialect(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Engine engine = Client.of(scratch).engine();
      assertThat(engine.session().dialect().name()).startsWithIgnoringCase(database.id());
      assertThat(engine.describesTypes()).isEqualTo(database != SQLITE);

      Engine named = Engines.open(scratch.raw(), scratch.name(), database.id()).orElseThrow();
      assertThat(named.session()).isEqualTo(engine.session());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "PostgreSQL 12.2 on x86_64-pc-linux-gnu, compiled by gcc 9.2.0, 64-bit | postgres",
        "PostgreSQL 17beta1, compiled by Visual C++ build 1939, 64-bit | postgres",
        "PostgreSQL 11.22 on x86_64-pc-linux-gnu, compiled by gcc 12.2.0, 64-bit |",
        "PostgreSQL 15.2-YB-2.25.0.0-b0 on x86_64-pc-linux-gnu, compiled by clang, 64-bit |",
        "PostgreSQL 12.12 (Greenplum Database 7.0.0) on x86_64-pc-linux-gnu, compiled by gcc |",
        "PostgreSQL 8.0.2 on i686-pc-linux-gnu, compiled by GCC gcc 3.4.2, Redshift 1.0.7 |",
        "CockroachDB CCL v24.1.0 (x86_64-pc-linux-gnu) |",
        "PostgreSQL 14.1 |"
      })
  void tellsPostgresFromItsLookAlikes(String version, String dialect) {
    assertThat(dialectOf(Product.POSTGRES, version, PostgresEngine.isGenuine(version)))
        .isEqualTo(dialect);
  }

  @ParameterizedTest
  @CsvSource({
    "8.0.31, MySQL Community Server - GPL, mysql",
    "8.4.2-2, Percona Server, mysql",
    "10.11.2-MariaDB-log, Source distribution, mariadb",
    "5.5.5-10.11.6-MariaDB, Debian 12, mariadb",
    "8.0.30, MySQL Community Server - GPL,",
    "10.6.23-MariaDB, Debian 11,",
    "8.0.40-TiDB-v8.5.0, ,",
    "8.0.40-Vitess, ,",
    "8.0.32, SingleStoreDB source distribution,"
  })
  void tellsMySqlFromItsLookAlikes(String version, String comment, String dialect) {
    boolean genuine = MySqlEngine.isGenuine(version, comment == null ? "" : comment);
    assertThat(dialectOf(Product.MYSQL.withVersion(version), version, genuine)).isEqualTo(dialect);
  }

  private static @Nullable String dialectOf(Product product, String version, boolean genuine) {
    return genuine && product.supports(Version.of(version)) ? product.id() : null;
  }

  @Test
  void refusesAnUnknownDialect() throws SQLException {
    try (Connection raw = DriverManager.getConnection("jdbc:h2:mem:")) {
      assertThatThrownBy(() -> Engines.open(raw, "", "oracle"))
          .hasMessageContainingAll("oracle", "postgres");
    }
  }

  @OnEachDatabase
  void reportsRiskyIsolationLevels(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      assertThat(client.risk()).isNull();

      client.raw().setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
      assertThat(client.risk()).contains("READ UNCOMMITTED");

      client.raw().setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      assertThat(client.risk() != null).isEqualTo(database == POSTGRES);
      client.execute("BEGIN");
      assertThat(client.risk() != null).isEqualTo(!database.isEmbedded());
      client.execute("COMMIT");
      client.raw().setAutoCommit(false);
      assertThat(client.risk() != null).isEqualTo(!database.isEmbedded());
    }
  }

  @OnEachDatabase
  void leavesTheCallersTransactionAlone(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      scratch.execute("CREATE TABLE t (a INT)");
      Client client = Client.of(scratch);
      client.raw().setAutoCommit(false);
      client.execute("INSERT INTO t VALUES (1)");

      assertThat(client.holds(client.factsOf("t", "missing"))).isTrue();
      assertThat(client.find("elsewhere.public.t")).isEmpty();
      SQLException failure = failureOf(client, "SELECT nothing FROM t");

      assertThat(client.engine().allowsFallback(failure)).isTrue();
      assertThat((Throwable) client.raw().getWarnings()).isNull();
      assertThat(client.value("SELECT count(*) FROM t")).isEqualTo("1");
      client.raw().rollback();
      assertThat(client.value("SELECT count(*) FROM t")).isEqualTo("0");
    }
  }

  @OnEachDatabase
  @Timeout(60)
  void allowsNoFallbackAfterACancelOrALostConnection(Database database) throws Exception {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      client.execute("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)" + ", (1)".repeat(299));
      // A cancel that arrives too early is lost, so the query must end by itself, and be repeated.
      String slow = "SELECT sum(p.a + q.a + r.a) FROM t p, t q, t r";
      SQLException cancelled = null;
      while (cancelled == null) {
        try (Statement statement = client.raw().createStatement()) {
          CompletableFuture<SQLException> running =
              CompletableFuture.supplyAsync(
                  () -> catchThrowableOfType(SQLException.class, () -> statement.execute(slow)));
          Thread.sleep(100);
          statement.cancel();
          cancelled = running.get();
        }
      }
      assertThat(client.engine().allowsFallback(cancelled)).isFalse();

      client.close();
      assertThat(client.engine().allowsFallback(failureOf(client, "SELECT 1"))).isFalse();
    }
  }

  static SQLException failureOf(Client client, String sql) {
    return catchThrowableOfType(
        SQLException.class, () -> client.engine().guarded(() -> client.value(sql)));
  }
}
