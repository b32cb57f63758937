package dev.unknot.it.engine;

import static dev.unknot.it.Database.POSTGRES;
import static dev.unknot.it.Database.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Engine;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;

/** What every database's catalogue must get right. */
class CatalogTest {
  @OnEachDatabase
  void readsColumnsKeysAndIndexes(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          "CREATE TABLE t (id INTEGER PRIMARY KEY, a VARCHAR(20) NOT NULL, b DECIMAL(10,2),"
              + " c BIGINT, d DOUBLE PRECISION, UNIQUE (c, a))",
          "CREATE INDEX by_b ON t (b, d)");

      assertThat(client.table("t").kind()).isEqualTo(Table.Kind.STORED);
      assertThat(client.columns("t")).containsExactly("id", "a", "b", "c", "d");
      assertThat(client.table("t").fields().subList(0, 5))
          .extracting(field -> field.type().family() + " " + field.notNull())
          .containsExactly(
              "INTEGER true", "TEXT true", "DECIMAL false", "INTEGER false", "FLOAT false");
      assertThat(client.keys("t")).containsExactlyInAnyOrder("id", "c,a");
      assertThat(client.plainIndexes("t")).containsExactly("b,d");
      assertThat(client.field("t", "c").type().precision()).isEqualTo(64);
      assertThat(client.field("t", "b").type().scale()).isEqualTo(database == SQLITE ? -1 : 2);
      assertThat(client.field("t", "d").type().equalIsIdentical()).isFalse();
      assertThat(client.find("missing")).isEmpty();
      assertThat(client.find("missing.t")).isEmpty();
      assertThat(client.find("a.b.c.t")).isEmpty();
    }
  }

  @OnEachDatabase
  void givesOneIdentityToAllNamesOfATable(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      client.execute("CREATE TABLE t (a INT)", "CREATE TABLE u (a INT)");
      String schema =
          database.isMySqlFamily() ? scratch.name() : database == SQLITE ? "MAIN" : "public";

      assertThat(client.table("t").identity())
          .isEqualTo(client.table(schema + ".t").identity())
          .isNotEqualTo(client.table("u").identity());
    }
  }

  @OnEachDatabase
  void keepsAwkwardNamesAsText(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      String quote = database.isMySqlFamily() ? "`" : "\"";
      String name = quote + "It's {a} %s?\\, é" + quote + quote + "; --" + quote;
      client.execute("CREATE TABLE %s (%s INT NOT NULL UNIQUE)".formatted(name, name));

      assertThat(client.keys(name)).containsExactly("it's {a} %s?\\, é" + quote + "; --");
      assertThat(client.holds(client.factsOf(name))).isTrue();
      assertThat(client.routine(name)).isEqualTo(Routine.NOT_USER_DEFINED);
    }
  }

  @OnEachDatabase
  void givesAViewAsASelectThatRuns(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          "CREATE TABLE t (id INT PRIMARY KEY, a INT NOT NULL)",
          "INSERT INTO t VALUES (1, 10), (2, 20)",
          "CREATE VIEW v (x, y) AS SELECT a, id FROM t WHERE id > 1");
      Table view = client.table("v");

      assertThat(view.kind()).isEqualTo(Table.Kind.VIEW);
      assertThat(client.columns("v")).containsExactly("x", "y");
      assertThat(view.fields()).noneMatch(Table.Field::notNull);
      assertThat(view.fields().get(0).type().family()).isEqualTo(Family.INTEGER);
      assertThat(client.value("SELECT * FROM (" + view.viewDefinition() + ") q")).isEqualTo("20");
    }
  }

  @OnEachDatabase
  void estimatesRowsWithAndWithoutStatistics(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      String rows =
          IntStream.range(0, 6000)
              .mapToObj(i -> "(%s, %s, 'row %s')".formatted(1_000_000 + i * 7, i % 300, i))
              .collect(Collectors.joining(", "));
      for (String table : List.of("loaded", "analysed")) {
        client.execute(
            "CREATE TABLE " + table + " (id INTEGER PRIMARY KEY, g INT, label VARCHAR(20))",
            "CREATE INDEX " + table + "_g ON " + table + " (g)",
            "INSERT INTO " + table + " VALUES " + rows);
      }
      boolean bare = database == POSTGRES || database == SQLITE;
      client.execute(bare ? "ANALYZE analysed" : "ANALYZE TABLE analysed");

      assertThat(client.table("loaded").rows()).isBetween(3000L, 12_000L);
      assertThat(client.field("loaded", "id").distinctValues()).isBetween(3000L, 12_000L);
      assertThat(client.table("analysed").rows()).isBetween(5000L, 7000L);
      assertThat(client.field("analysed", "g").distinctValues()).isBetween(150L, 700L);
    }
  }

  @OnEachDatabase
  @Timeout(60)
  void refreshesEstimates(Database database) throws Exception {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      client.execute("CREATE TABLE t (a INT)");
      assertThat(client.table("t").rows()).isBetween(0L, 1L);
      Engine.Facts facts = client.factsOf("t");

      client.execute("INSERT INTO t VALUES (1)" + ", (1)".repeat(499));
      while (client.table("t").rows() < 250) {
        Thread.sleep(50);
      }
      assertThat(client.holds(facts)).isTrue();
    }
  }

  @OnEachDatabase
  void sharesDefinitionsAndFactsBetweenConnections(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      scratch.execute("CREATE TABLE t (a INT)", "CREATE VIEW v AS SELECT a FROM t");
      Client one = Client.of(scratch);
      Client other = Client.of(scratch);

      assertThat(other.engine().session()).isEqualTo(one.engine().session());
      assertThat(one.table("v")).isSameAs(other.table("v"));
      assertThat(other.holds(one.factsOf("t", "v", "missing"))).isTrue();
    }
  }
}
