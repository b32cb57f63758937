package dev.unknot.it.jdbc;

import static dev.unknot.it.Jdbc.run;
import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.assertRewrites;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.PrivateServer;
import dev.unknot.it.Scratch;
import dev.unknot.it.engine.Link;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Behind poolers and balancers, and for whoever has the session next, Unknot leaves no trace. */
@Timeout(240)
class NeighboursTest {
  private static final String ABOVE = COUNTS.replace("ORDER", "WHERE c.credit > %d ORDER");

  @Test
  void transactionsSurvivePgBouncerInTransactionMode() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = Shop.large(Database.POSTGRES);
        Daemon pooler = pgBouncer(shop.scratch)) {
      String url = Link.withPort(shop.scratch.unknotUrl("unknot.fallback=false"), pooler.port);
      List<Connection> clients = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        clients.add(DriverManager.getConnection(url));
      }
      // Two at once, so that the pooler opens two sessions, which it then hands out in turn.
      run(clients.get(0), "BEGIN");
      run(clients.get(1), "BEGIN", "COMMIT");
      run(clients.get(0), "COMMIT");
      int rewritten = 0;
      for (int run = 0; run < 60; run++) {
        Connection client = clients.get(run % 3);
        client.setAutoCommit(run % 4 == 3);
        run(client, "UPDATE purchase SET amount = amount + 1 WHERE id = 1");
        ResultSet rows = query(client, ABOVE.formatted(run));
        rewritten += isRewritten(rows) ? 1 : 0;
        assertThat(firstColumn(rows)).hasSize(Math.min(1500, 1501 - run));
        assertThat(firstColumn(query(client, "SHOW statement_timeout"))).containsExactly("0");
        if (!client.getAutoCommit()) {
          // A plain statement, as the driver would prepare its own COMMIT on the server.
          run(client, "COMMIT");
        }
      }
      assertThat(rewritten).isGreaterThan(40);
      assertThat(firstColumn(query(shop.raw, "SELECT amount FROM purchase WHERE id = 1")))
          .containsExactly("61");
      for (Connection client : clients) {
        client.setAutoCommit(true);
        assertThat(
                firstColumn(
                    query(client, "SELECT statement FROM pg_prepared_statements /* unknot:off */")))
            .isEmpty();
        client.close();
      }
    }
  }

  private static Daemon pgBouncer(Scratch scratch) throws Exception {
    String password = scratch.url().replaceFirst(".*password=([^&]*).*", "$1");
    return new Daemon(
        "pgbouncer",
        """
        [databases]
        * = host=127.0.0.1 port=%d user=postgres password=%s
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = PORT
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        server_round_robin = 1
        ignore_startup_parameters = extra_float_digits
        %s
        """
            .formatted(
                Link.port(scratch.url()),
                password,
                System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
  }

  @Test
  void aTrialKillsNobodyBehindABalancer() throws Exception {
    assumeTrue(Database.MARIADB.available());
    try (PrivateServer one = new PrivateServer(Database.MARIADB, false);
        PrivateServer two = new PrivateServer(Database.MARIADB, false);
        Connection first = one.connect();
        Connection second = two.connect();
        Daemon balancer = haProxy(one, two)) {
      for (Connection server : List.of(first, second)) {
        run(
            server,
            "CREATE DATABASE shop",
            "USE shop",
            "CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20), credit INT)",
            "CREATE TABLE purchase (id INT PRIMARY KEY, customer INT)",
            "INSERT INTO customer SELECT seq, 'name', seq FROM seq_1_to_1500",
            "INSERT INTO purchase SELECT seq, seq % 1400 FROM seq_1_to_4500",
            "ANALYZE TABLE customer, purchase");
      }
      String password = one.url().replaceFirst(".*password=([^&]*).*", "$1");
      run(second, "SET PASSWORD = PASSWORD('" + password + "')");
      String url =
          Link.withPort(one.url(), balancer.port)
              .replace("jdbc:", "jdbc:unknot:")
              .replace("/mysql?", "/shop?");
      for (int client = 0; client < 2; client++) {
        try (Connection ours = DriverManager.getConnection(url)) {
          String sql = ABOVE.replace("AS n", "AS n" + client);
          for (int run = 0; run < 8; run++) {
            assertThat(firstColumn(query(ours, sql.formatted(run)))).hasSize(1500 - run);
          }
          assertThat(explain(ours, sql.formatted(0)).reason()).contains("the original was stopped");
        }
      }
      for (Connection server : List.of(first, second)) {
        assertThat(status(server, "MAX_STATEMENT_TIME_EXCEEDED")).isPositive();
        assertThat(status(server, "COM_KILL")).isZero();
      }
    }
  }

  private static Daemon haProxy(PrivateServer one, PrivateServer two) throws Exception {
    return new Daemon(
        "haproxy",
        """
        listen databases
          bind 127.0.0.1:PORT
          mode tcp
          balance roundrobin
          timeout connect 10s
          timeout client 5m
          timeout server 5m
          server one 127.0.0.1:%d
          server two 127.0.0.1:%d
        """
            .formatted(Link.port(one.url()), Link.port(two.url())),
        "-f");
  }

  private static long status(Connection server, String name) throws SQLException {
    String sql =
        "SELECT VARIABLE_VALUE FROM information_schema.GLOBAL_STATUS WHERE VARIABLE_NAME = '%s'";
    return Long.parseLong(firstColumn(query(server, sql.formatted(name))).get(0));
  }

  @OnEachDatabase
  void trialsLeaveConnectorJUsableWhileItStreamsUnderATimeout(Database database) throws Exception {
    assumeTrue(database.isMySqlFamily());
    try (Shop shop = Shop.large(database);
        Link link = new Link(shop.scratch.url(), 0)) {
      String url =
          link.redirect(
              shop.scratch
                  .unknotUrl("unknot.fallback=false")
                  .replace(":mariadb:", ":mysql:")
                  .replace("sslMode=disable", "sslMode=DISABLED"));
      try (Connection ours = DriverManager.getConnection(url);
          Statement statement = ours.createStatement()) {
        statement.setFetchSize(Integer.MIN_VALUE);
        statement.setQueryTimeout(100);
        for (int shape = 0; shape < 6; shape++) {
          String sql = ABOVE.replace("AS n", "AS n" + shape);
          for (int run = 0; run < 5; run++) {
            assertThat(firstColumn(statement.executeQuery(sql.formatted(run + 1))))
                .hasSize(1500 - run);
          }
          assertThat(explain(ours, sql.formatted(1)).reason()).contains("was stopped after");
        }
        assertThat(link.connections()).as("no KILL opened another").isEqualTo(1);
      }
    }
  }

  @Test
  void askingForEstimatesLoadsNoCompiler() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = Shop.large(Database.POSTGRES)) {
      Connection ours = shop.scratch.unknot("unknot.fallback=false");
      run(ours, "SET jit = on", "SET jit_above_cost = 1000");
      String maps =
          "SELECT pg_read_file('/proc/self/maps', 0, 1000000, true) LIKE '%llvmjit%' /* unknot:off */";
      for (boolean autoCommit : new boolean[] {true, false}) {
        ours.setAutoCommit(autoCommit);
        assertRewrites(ours, COUNTS);
        assertThat(firstColumn(query(ours, "SHOW jit"))).containsExactly("on");
      }
      assertThat(firstColumn(query(ours, maps))).doesNotContain("t");
      run(ours, "EXPLAIN " + COUNTS);
      assumeTrue(
          firstColumn(query(ours, maps)).contains("t"), "this server has no compiler to load");
    }
  }

  @OnEachDatabase
  void theNextStatementIsToldOfTheCallersAndNotOfOurCheck(Database database) throws Exception {
    assumeTrue(database.isMySqlFamily());
    String warns = COUNTS.replace("c.name,", "c.name + 0 AS x,");
    try (Shop shop = new Shop(database)) {
      for (String question :
          List.of("SELECT FOUND_ROWS()", "SELECT @@warning_count > 0", "SHOW WARNINGS LIMIT 1")) {
        query(shop.raw, warns);
        assertThat(isRewritten(query(shop.forced, warns))).isTrue();
        assertThat(firstColumn(query(shop.forced, question)))
            .isEqualTo(firstColumn(query(shop.raw, question)));
      }
    }
  }
}
