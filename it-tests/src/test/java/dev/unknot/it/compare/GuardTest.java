package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.dialect.Product;
import dev.unknot.guard.ReadOnlyGuard;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

class GuardTest {
  @OnEachDatabase
  void refusesWhatWritesAndPassesWhatReads(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      scratch.execute("CREATE TABLE t (a INT, b VARCHAR(9))", "CREATE VIEW v AS SELECT a FROM t");
      List<String> writes =
          new ArrayList<>(
              List.of(
                  "",
                  "DELETE FROM t",
                  "/* SELECT */ DROP TABLE t",
                  "SELECT 1; DELETE FROM t",
                  "SELECT a INTO u FROM t",
                  "SELECT 1e0INTO u",
                  "SELECT * FROM t FOR UPDATE",
                  "SELECT * FROM OLD TABLE (DELETE FROM t)",
                  "WITH d AS (DELETE FROM t RETURNING a) SELECT * FROM d",
                  "WITH d AS (SELECT 1) INSERT INTO t SELECT 1, 'a'",
                  "SELECT NEXT VALUE FOR s",
                  "SELECT NEXT {fn VALUE} FOR s",
                  "EXPLAIN ANALYZE UPDATE t SET a = 1",
                  "EXPLAIN PRAGMA query_only = OFF",
                  "SET TRANSACTION READ WRITE",
                  "{call p()}",
                  "SELECT 'open"));
      writes.addAll(ownWrites(scratch));
      Connection connection = scratch.unknot();
      ReadOnlyGuard guard = ReadOnlyGuard.of(connection);
      guard.enforce(connection);
      for (String sql : writes) {
        assertThat(guard.refusal(connection, sql)).as(sql).isPresent();
      }
      for (String sql :
          List.of(
              "SELECT 'delete; into', REPLACE(b, 'a', 'b'), COUNT(*) FROM t GROUP BY b -- update",
              "WITH w AS (SELECT v.a FROM v) SELECT * FROM w /* ; DROP TABLE t */",
              "EXPLAIN REWRITE SELECT a FROM t",
              database.isMySqlFamily() ? "SELECT RAND(), 'a\\';'" : "SELECT RANDOM(), 'a\\'")) {
        assertThat(guard.refusal(connection, sql)).as(sql).isEmpty();
        connection.createStatement().executeQuery(sql).close();
      }
    }
  }

  private static List<String> ownWrites(Scratch scratch) throws SQLException {
    return switch (scratch.database()) {
      case H2 -> {
        scratch.execute(
            "CREATE SEQUENCE s",
            "CREATE VIEW counter AS SELECT NEXT VALUE FOR s n",
            "CREATE VIEW above AS SELECT * FROM counter",
            "CREATE SYNONYM other FOR above",
            "CREATE ALIAS java_code FOR 'java.lang.System.nanoTime'");
        yield List.of(
            "SELECT * FROM other",
            "SELECT java_code()",
            "SELECT \"CSVWRITE\"('x', 'SELECT 1')",
            "SELECT @a := 1",
            "SELECT s.nextval");
      }
      case POSTGRES -> {
        scratch.execute("CREATE VIEW locker AS SELECT pg_try_advisory_lock(1)");
        yield List.of(
            "SELECT * FROM locker",
            "SELECT pg_catalog.nextval('s')",
            "SELECT set_config('default_transaction_read_only', 'off', false)",
            "SELECT (1::bigint).pg_advisory_lock",
            "SELECT E'\\'', lo_create(1) --'");
      }
      case MYSQL, MARIADB -> {
        scratch.execute("CREATE FUNCTION f() RETURNS INT DETERMINISTIC MODIFIES SQL DATA RETURN 1");
        yield List.of(
            "SELECT f()",
            "SELECT GET_LOCK('a', 1)",
            "SELECT 1 /*! INTO @a */",
            "SELECT 1--1 INTO @a",
            "SELECT a FROM t LOCK IN SHARE MODE");
      }
      case SPARK -> List.of("SELECT reflect('java.lang.Math', 'random')", "CACHE TABLE t");
      case SQLITE -> List.of("SELECT load_extension('x')", "ATTACH 'x' AS x");
    };
  }

  @OnEachDatabase
  void hasTheDatabaseRefuseWrites(Database database) throws SQLException {
    assumeTrue(database != Database.H2, "H2 has no read-only session");
    try (Scratch scratch = database.scratch()) {
      scratch.execute("CREATE TABLE t (a INT)");
      Connection connection = scratch.unknot();
      ReadOnlyGuard.of(connection).enforce(connection);
      Product product = Product.of(connection);
      for (boolean autoCommit : List.of(true, false)) {
        connection.setAutoCommit(autoCommit);
        assertThatThrownBy(() -> connection.createStatement().execute("INSERT INTO t VALUES (1)"))
            .isInstanceOfSatisfying(
                SQLException.class,
                // MySQL's driver refuses by itself, with a state of its own.
                e ->
                    assertThat(
                            product.reading().refusedToWrite(e) || "S1009".equals(e.getSQLState()))
                        .isTrue());
      }
    }
  }
}
