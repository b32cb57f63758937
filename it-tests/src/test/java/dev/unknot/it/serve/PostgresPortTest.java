package dev.unknot.it.serve;

import static dev.unknot.it.serve.WireClient.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.it.Scratch;
import dev.unknot.serve.postgres.wire.Message;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** The port's limits, cancel requests, and what the engine does behind it. */
class PostgresPortTest {
  private static final String TOTALS = Relayed.TOTALS.formatted("c.id > 0");

  /** Takes minutes in any form. */
  private static final String ENDLESS =
      Relayed.TOTALS.formatted(
          "c.id < (SELECT count(*) FROM numbers a, numbers b, numbers d, numbers e"
              + " WHERE a.n + b.n <> d.n + e.n)");

  private static final String WAITING =
      "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND ";

  private static Scratch scratch;
  private static Connection admin;

  @BeforeAll
  static void start() throws SQLException {
    scratch = Relayed.shop();
    admin = scratch.raw();
  }

  @AfterAll
  static void stop() throws SQLException {
    if (scratch != null) {
      scratch.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", Relayed.FORCED, "&unknot.mode=off"})
  void aCancelEndsTheStatementAndAbortsItsTransaction(String mode) throws Exception {
    try (Relayed relayed = new Relayed(scratch.url(), mode, "limit.pg-connections=1");
        Connection client = relayed.address.connect("")) {
      for (boolean autoCommit : List.of(true, false)) {
        client.setAutoCommit(autoCommit);
        CompletableFuture<String> state =
            CompletableFuture.supplyAsync(() -> Sql.state(() -> Sql.one(client, ENDLESS)));
        awaitSessions(
            1, "state = 'active' AND query LIKE '%numbers%' AND now() - query_start > '0.3s'");
        client.unwrap(PGConnection.class).cancelQuery();
        assertThat(state.get(30, TimeUnit.SECONDS)).isEqualTo("57014");
        if (!autoCommit) {
          assertThat(Sql.state(() -> Sql.one(client, "SELECT 1"))).isEqualTo("25P02");
          client.rollback();
        }
        assertThat(Sql.one(client, "SHOW statement_timeout")).isEqualTo("0");
      }
    }
  }

  @Test
  void theClientsOwnTimeoutHolds() throws Exception {
    try (Relayed relayed = new Relayed(scratch.url(), "&unknot.mode=always");
        WireClient client = WireClient.loggedIn(relayed.address)) {
      client.ask(query("SET statement_timeout = 300"));
      assertThat(client.ask(query(ENDLESS)))
          .anyMatch(reply -> reply.contains("57014"))
          .endsWith("Z I");
    }
  }

  @Test
  void aSlowQueryGetsItsRewriteAndAQuickOneIsOnlyRelayed() throws Exception {
    String slow =
        "SELECT sum((SELECT sum(o.total) FROM orders o WHERE o.customer = n.n + 0)) FROM numbers n";
    try (Relayed relayed = new Relayed(scratch.url(), "");
        Connection client = relayed.address.connect("")) {
      String process = "pid = " + Sql.one(client, "SELECT pg_backend_pid()");
      Sql.one(client, "SELECT name FROM customers WHERE id = 1");
      assertThat(Sql.one(client, "SELECT count(*) FROM pg_prepared_statements")).isEqualTo("0");
      String expected = Sql.one(admin, slow);
      long before = Relayed.rewritten();
      for (int run = 0; run < 8; run++) {
        assertThat(Sql.one(client, slow)).isEqualTo(expected);
      }
      assertThat(Relayed.rewritten()).isGreaterThan(before);
      assertThat(Sql.one(client, "EXPLAIN REWRITE " + slow)).isEqualTo("t");
      assertThat(Sql.one(client, "EXPLAIN REWRITE SELECT 'it''s \\'")).isEqualTo("f");
      awaitSessions(1, process + " AND state = 'idle'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"256MB", "200KB"})
  void aLargeRewriteWaitsInAFileOrGivesWayToTheOriginal(String limit) throws Exception {
    String large =
        "SELECT n.n, repeat('x', 900), (SELECT sum(o.total) FROM orders o WHERE o.id = n.n) FROM numbers n ORDER BY n.n";
    try (Relayed relayed =
            new Relayed(scratch.url(), "&unknot.mode=always", "limit.spool-size=" + limit);
        WireClient direct = WireClient.loggedIn(relayed.direct);
        WireClient client = WireClient.loggedIn(relayed.address)) {
      client.ask(query("BEGIN"));
      direct.ask(query("BEGIN"));
      long before = Relayed.rewritten();
      assertThat(client.ask(query(large))).isEqualTo(direct.ask(query(large)));
      assertThat(Relayed.rewritten() - before).isEqualTo(limit.equals("256MB") ? 1 : 0);
    }
  }

  @Test
  void badClientsLeakNothingAndDisturbNobody() throws Exception {
    try (Relayed relayed =
            new Relayed(scratch.url(), Relayed.FORCED, "limit.pg-message-size=64KB");
        WireClient bystander = WireClient.loggedIn(relayed.address)) {
      List<String> answer = bystander.ask(query(TOTALS));
      Map<String, String> refusals =
          Map.of(
              "5100000001",
              "08P01",
              "5100100000",
              "54000",
              "5180000000",
              "08P01",
              "2100000004",
              "08P01");
      for (Map.Entry<String, String> bad : refusals.entrySet()) {
        try (WireClient client = WireClient.loggedIn(relayed.address)) {
          client.socket.getOutputStream().write(HexFormat.of().parseHex(bad.getKey()));
          assertThat(client.until("E"))
              .singleElement()
              .asString()
              .contains("FATAL", bad.getValue());
        }
      }
      for (String first : List.of("474554202f204854", "0000000800020000", "0000000a000300006162")) {
        try (WireClient client = new WireClient(relayed.address.port())) {
          client.socket.getOutputStream().write(HexFormat.of().parseHex(first));
          assertThat(client.until("E")).singleElement().asString().contains("FATAL");
        }
      }
      for (Message last :
          List.of(
              query("SELECT generate_series(1, 1e9)"),
              query(TOTALS),
              query("COPY orders FROM STDIN"))) {
        try (WireClient killed = WireClient.loggedIn(relayed.address)) {
          killed.ask(query("BEGIN; DELETE FROM orders"));
          killed.send(last);
          killed.socket.setSoLinger(true, 0);
        }
      }
      Sql.await(() -> relayed.connections() == 1);
      awaitSessions(1, "backend_type = 'client backend'");
      assertThat(bystander.ask(query(TOTALS))).isEqualTo(answer);
    }
    Sql.await(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(it -> it.getName().startsWith("unknot-pg-re")));
  }

  @Test
  void aClientThatIsKilledDuringARewriteFreesItsSession() throws Exception {
    try (Relayed relayed = new Relayed(scratch.url(), Relayed.FORCED)) {
      try (WireClient killed = WireClient.loggedIn(relayed.address)) {
        killed.send(query(ENDLESS));
        awaitSessions(1, "state = 'active' AND query LIKE '%unknot:id%'");
      }
      Sql.await(() -> relayed.connections() == 0);
      awaitSessions(0, "backend_type = 'client backend'");
    }
  }

  @Test
  void connectionsAndLoginsAreLimited() throws Exception {
    try (Relayed relayed = new Relayed(scratch.url(), "", "limit.pg-connections=1")) {
      try (WireClient first = WireClient.loggedIn(relayed.address)) {
        assertThat(Sql.state(() -> relayed.address.connect(""))).isEqualTo("53300");
        assertThat(first.ask(query("SELECT 1"))).endsWith("Z I");
      }
      Sql.await(() -> relayed.connections() == 0);
      relayed.address.connect("").close();
    }
    try (Relayed relayed = new Relayed(scratch.url(), "", "limit.pg-login-time=250ms");
        WireClient silent = new WireClient(relayed.address.port())) {
      assertThat(silent.until("Z")).isEmpty();
    }
  }

  @Test
  void aShutdownWaitsForTransactions() throws Exception {
    try (Relayed relayed = new Relayed(scratch.url(), "", "limit.drain-time=60s");
        WireClient idle = WireClient.loggedIn(relayed.address);
        WireClient busy = WireClient.loggedIn(relayed.address)) {
      busy.ask(query("BEGIN"));
      CompletableFuture<Void> closed = CompletableFuture.runAsync(relayed::close);
      assertThat(idle.until("Z")).singleElement().asString().contains("57P01");
      assertThat(busy.ask(query("COMMIT"))).containsExactly("C COMMIT<0>", "Z I");
      closed.get(30, TimeUnit.SECONDS);
    }
  }

  @Test
  void avaticaServesTheSameDatabaseIfItHasALogin() throws Exception {
    try (Served served = Served.of(scratch.url(), "pg-port=0");
        Connection avatica = served.connect();
        Connection relayed =
            Relayed.Address.of(scratch.url()).at(served.postgresPort()).connect("")) {
      assertThat(Sql.one(avatica, TOTALS)).isEqualTo(Sql.one(relayed, TOTALS));
    }
    assertThatThrownBy(() -> Served.of("jdbc:h2:mem:any", "pg-port=0"))
        .hasMessageContaining("jdbc:postgresql:");
  }

  private static void awaitSessions(int count, String condition) throws Exception {
    Sql.await(
        () ->
            Integer.parseInt(
                    Sql.one(admin, WAITING + "backend_type = 'client backend' AND " + condition))
                == count);
  }
}
