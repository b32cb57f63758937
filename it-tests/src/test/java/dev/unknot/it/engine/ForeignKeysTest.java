package dev.unknot.it.engine;

import static dev.unknot.it.Database.H2;
import static dev.unknot.it.Database.MARIADB;
import static dev.unknot.it.Database.POSTGRES;
import static dev.unknot.it.Database.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.ForeignKey;
import dev.unknot.catalog.ForeignKey.Standing;
import dev.unknot.catalog.Table;
import dev.unknot.catalog.VouchedCatalog;
import dev.unknot.dialect.Engine;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.plan.Budget;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Reference;
import dev.unknot.plan.bind.Fragments;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Foreign keys and narrow indexes, as each catalogue reports them. */
class ForeignKeysTest {
  private static final String PARENT =
      "CREATE TABLE parent (id INT PRIMARY KEY, a INT NOT NULL, b INT NOT NULL, UNIQUE (b, a))";

  @OnEachDatabase
  void aJoinIsDroppedOnceTheUserVouches(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      scratch.execute(
          PARENT,
          "CREATE TABLE child (p INT, FOREIGN KEY (p) REFERENCES parent (id))",
          "INSERT INTO parent VALUES (1, 1, 1)",
          "INSERT INTO child VALUES (1), (NULL)");
      Query query = Query.of("SELECT c.p FROM child c JOIN parent ON parent.id = c.p");
      Connection vouching =
          scratch.unknot(
              "unknot.mode=always", "unknot.fallback=false", "unknot.trustForeignKeys=true");
      assertThat(Explanation.of(vouching, query).rules()).isEqualTo("drop-joins");
      assertThat(Answer.of(vouching, query).rows())
          .isEqualTo(Answer.of(scratch.raw(), query).rows());
      assertThat(Explanation.of(scratch.forced(), query).rules().contains("drop-joins"))
          .isEqualTo(database == POSTGRES);
    }
  }

  @OnEachDatabase
  void linksColumnsOnlyWhereTheKeyIsTrusted(Database database) throws SQLException {
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          PARENT,
          "CREATE TABLE other (id INT PRIMARY KEY)",
          "CREATE TABLE child (x INT, y INT, p INT, FOREIGN KEY (y, x) REFERENCES parent (b, a),"
              + (database == SQLITE
                  ? " FOREIGN KEY (P) REFERENCES PARENT)"
                  : " FOREIGN KEY (p) REFERENCES parent (id))"));

      List<String> both = List.of("y,x>b,a", "p>id");
      assertThat(links(client, client.lookup(), "parent"))
          .containsExactlyInAnyOrderElementsOf(database == POSTGRES ? both : List.of());
      assertThat(links(client, new VouchedCatalog(client.lookup()), "parent"))
          .containsExactlyInAnyOrderElementsOf(both);
      assertThat(links(client, new VouchedCatalog(client.lookup()), "other")).isEmpty();
    }
  }

  @OnEachDatabase
  void noticesThatAKeyIsDroppedOrFollowsItsParent(Database database) throws SQLException {
    assumeTrue(database != SQLITE, "it cannot drop a key");
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          PARENT,
          "CREATE TABLE child (p INT, CONSTRAINT up FOREIGN KEY (p) REFERENCES parent (id))");
      assertThat(links(client, new VouchedCatalog(client.lookup()), "parent")).hasSize(1);

      client.execute(
          "ALTER TABLE parent RENAME TO former",
          "CREATE TABLE parent (id INT NOT NULL, CONSTRAINT fresh PRIMARY KEY (id))");
      assertThat(links(client, new VouchedCatalog(client.lookup()), "parent")).isEmpty();
      assertThat(links(client, new VouchedCatalog(client.lookup()), "former")).hasSize(1);

      Engine.Facts facts = client.factsOf("child");
      client.execute(
          "ALTER TABLE child DROP "
              + (database.isMySqlFamily() ? "FOREIGN KEY" : "CONSTRAINT")
              + " up");
      assertThat(client.holds(facts)).isFalse();
      assertThat(client.table("child").foreignKeys()).isEmpty();
    }
  }

  @Test
  void followsWhatPostgresKnowsOfOrphans() throws SQLException {
    assumeTrue(POSTGRES.available());
    try (Scratch scratch = POSTGRES.scratch()) {
      Client client = Client.of(scratch);
      client.execute(PARENT, "CREATE TABLE child (p INT)");

      changes(
          client,
          "ALTER TABLE child ADD CONSTRAINT up FOREIGN KEY (p) REFERENCES parent NOT VALID",
          Standing.NOT_VALIDATED);
      changes(client, "ALTER TABLE child VALIDATE CONSTRAINT up", Standing.TRUSTED);
      changes(client, "ALTER TABLE child ALTER CONSTRAINT up DEFERRABLE", Standing.DEFERRABLE);
      changes(client, "ALTER TABLE child ALTER CONSTRAINT up NOT DEFERRABLE", Standing.TRUSTED);
      changes(client, "SET default_transaction_isolation = 'repeatable read'", Standing.DECLARED);
      changes(client, "RESET default_transaction_isolation", Standing.TRUSTED);
      changes(client, "ALTER TABLE parent RENAME id TO code", Standing.TRUSTED);
      changes(client, "ALTER TABLE parent DISABLE TRIGGER ALL", Standing.NOT_ENFORCED);
      changes(client, "ALTER TABLE parent ENABLE TRIGGER ALL", Standing.DECLARED);
      changes(client, "CREATE TABLE heir () INHERITS (child)");
    }
  }

  @Test
  void restsOnNoParentThatHidesOrSplitsItsRows() throws SQLException {
    assumeTrue(POSTGRES.available());
    try (Scratch scratch = POSTGRES.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          PARENT,
          "CREATE TABLE split (id INT PRIMARY KEY) PARTITION BY RANGE (id)",
          "CREATE TABLE low PARTITION OF split FOR VALUES FROM (0) TO (9)",
          "CREATE TABLE child (p INT REFERENCES parent, s INT REFERENCES split)",
          "ALTER TABLE parent ENABLE ROW LEVEL SECURITY");

      assertThat(links(client, new VouchedCatalog(client.lookup()), "parent")).isEmpty();
      assertThat(links(client, new VouchedCatalog(client.lookup()), "low")).isEmpty();
      assertThat(links(client, client.lookup(), "split")).isEmpty();
    }
  }

  @OnEachDatabase
  void tellsNarrowIndexesApart(Database database) throws SQLException {
    assumeTrue(database != H2, "it has none");
    try (Scratch scratch = database.scratch()) {
      Client client = Client.of(scratch);
      client.execute(
          "CREATE TABLE t (a INT, b VARCHAR(20), c VARCHAR(20))",
          "CREATE UNIQUE INDEX part ON t "
              + (database.isMySqlFamily() ? "(b(3))" : "(b) WHERE a > 0"));
      List<Table.NarrowIndex> expected = new ArrayList<>();
      expected.add(new Table.NarrowIndex(List.of(1)));
      if (database != MARIADB) {
        client.execute("CREATE UNIQUE INDEX computed ON t (a, (LOWER(c)))");
        expected.add(new Table.NarrowIndex(List.of(2)));
      }

      assertThat(client.table("t").narrowIndexes()).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(client.keys("t")).isEmpty();
    }
  }

  private static void changes(Client client, String change, Standing... expected)
      throws SQLException {
    Engine.Facts before = client.factsOf("child");
    client.execute(change);
    assertThat(client.holds(before)).as(change).isFalse();
    assertThat(client.table("child").foreignKeys())
        .as(change)
        .extracting(ForeignKey::standing)
        .containsExactly(expected);
  }

  private static List<String> links(Client client, Catalog catalog, String parent)
      throws SQLException {
    Context context = new Context(client.engine().session().dialect(), new Budget(0));
    Fragments tables = new Fragments(context, catalog);
    return Reference.between(tables.table("child"), tables.table(parent), context).stream()
        .map(link -> names(link.child()) + ">" + names(link.parent()))
        .toList();
  }

  private static String names(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name().toLowerCase(Locale.ROOT))
        .collect(Collectors.joining(","));
  }
}
