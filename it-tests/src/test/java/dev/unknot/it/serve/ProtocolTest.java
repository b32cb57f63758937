package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Frames, resends and limits, mostly seen as plain JSON. */
class ProtocolTest {
  private static final String SLOW =
      "SELECT SUM(a.n + b.n + c.n + d.n) FROM numbers a, numbers b, numbers c, numbers d";

  private static JsonNode execute(Served served, String sql) throws Exception {
    served.post("{request:'openConnection', connectionId:'c'}");
    served.post("{request:'createStatement', connectionId:'c'}");
    return served.post(
        "{request:'prepareAndExecute', connectionId:'c', statementId:1, maxRowCount:-1, sql:\""
            + sql
            + "\"}");
  }

  private static JsonNode fetch(Served served, String connection, int offset, int rows)
      throws Exception {
    return served.post(
        "{request:'fetch', connectionId:'%s', statementId:1, offset:%d, fetchMaxRowCount:%d}"
            .formatted(connection, offset, rows));
  }

  @Test
  void aRepeatedFetchGetsTheSameFrame() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served = Served.of(scratch, "limit.frame-rows=600")) {
      assertThat(
              execute(served, "SELECT n FROM numbers ORDER BY n").at("/results/0/firstFrame/rows"))
          .hasSize(600);
      JsonNode second = fetch(served, "c", 600, 2);
      assertThat(second.at("/frame/rows")).hasToString("[[601],[602]]");
      assertThat(fetch(served, "c", 600, 2)).isEqualTo(second);
      assertThat(fetch(served, "c", 700, 2).get("sqlState").asText()).isEqualTo("24000");
      JsonNode last = fetch(served, "c", 602, 500_000);
      assertThat(last.at("/frame/rows")).hasSize(398);
      assertThat(last.at("/frame/done").asBoolean()).isTrue();
      assertThat(fetch(served, "c", 602, 500_000)).isEqualTo(last);
    }
  }

  @Test
  void framesAreBoundedByBytes() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served = Served.of(scratch, "limit.frame-size=64KB")) {
      JsonNode frame =
          execute(served, "SELECT REPEAT('x', 10000) FROM numbers").at("/results/0/firstFrame");
      assertThat(frame.toString().length()).isBetween(10_000, 65_536);
      assertThat(frame.get("done").asBoolean()).isFalse();
    }
  }

  @Test
  void aStatementIsFoundOnlyThroughItsConnectionAndNeverRunAgain() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served = Served.of(scratch, "limit.frame-rows=10")) {
      execute(served, "SELECT n FROM numbers");
      assertThat(fetch(served, "other", 10, 10).get("sqlState").asText()).isEqualTo("08003");
      served.post("{request:'openConnection', connectionId:'other'}");
      assertThat(fetch(served, "other", 10, 10).get("sqlState").asText()).isEqualTo("26000");
      JsonNode resumed =
          served.post(
              "{request:'syncResults', connectionId:'c', statementId:1, offset:10,"
                  + " state:{type:'SQL', sql:'SELECT 1'}}");
      assertThat(resumed.get("sqlState").asText()).isEqualTo("0A000");

      served.post("{request:'closeConnection', connectionId:'c'}");
      served.post("{request:'openConnection', connectionId:'c'}");
      assertThat(fetch(served, "c", 10, 10).get("sqlState").asText()).isEqualTo("26000");
      assertThat(served.connectionsInUse()).isZero();
    }
  }

  @Test
  void badRequestsGetAvaticaErrors() throws Exception {
    try (Scratch scratch = Database.H2.scratch();
        Served served = Served.of(scratch)) {
      served.post("{request:'openConnection', connectionId:'c'}");
      for (String body :
          List.of(
              "",
              "hello",
              "\n\u0003abc",
              "null",
              "{request:'execute'}",
              "{request:'prepare', connectionId:'c'}",
              "[".repeat(100_000),
              "{request:'execute', statementHandle:{connectionId:'c', id:1,"
                  + " signature:{cursorFactory:{style:'LIST', clazz:'java.lang.String'}}}}")) {
        HttpResponse<String> answer = served.send(body);
        assertThat(answer.statusCode()).isEqualTo(500);
        assertThat(answer.body()).contains("08P01").doesNotContain("Exception");
      }
      assertThat(Sql.state(() -> DriverManager.getConnection(served.jdbcUrl("/nowhere"))))
          .isEqualTo("3D000");
    }
  }

  @Test
  void limitsNameThemselves() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served =
            Served.of(
                scratch,
                "limit.request-size=4KB",
                "limit.statements=2",
                "limit.connections=2",
                "limit.pool-wait=500ms",
                "limit.frame-rows=10",
                "database.db.pool-size=1");
        Connection first = served.connect("protobuf");
        Connection second = served.connect("json")) {
      for (Connection client : List.of(first, second)) {
        assertThatThrownBy(() -> Sql.run(client, "SELECT 1 -- " + "x".repeat(1 << 20)))
            .hasMessageContaining("limit.request-size");
      }
      assertThatThrownBy(served::connect).hasMessageContaining("limit.connections");
      first.setAutoCommit(false);
      first.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      first.createStatement().executeQuery("SELECT n FROM numbers");
      first.createStatement();
      assertThatThrownBy(first::createStatement).hasMessageContaining("limit.statements");
      assertThatThrownBy(() -> Sql.run(second, "SELECT 1")).hasMessageContaining("limit.pool-wait");
    }
  }

  @OnEachDatabase
  void aSlowStatementTimesOut(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, "limit.query-time=1s");
        Connection client = served.connect()) {
      assertThatThrownBy(() -> Sql.run(client, SLOW))
          .hasMessageContaining("limit.query-time")
          .hasMessageContaining("57014");
      assertThat(Sql.one(client, "SELECT 1")).isEqualTo("1");
    }
  }

  @Test
  void aSlowFetchTimesOutInTheDatabaseToo() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, "limit.query-time=1s", "limit.frame-rows=100");
        Connection client = served.connect()) {
      ResultSet rows =
          client
              .createStatement()
              .executeQuery("SELECT n, pg_sleep(CASE n WHEN 900 THEN 60 ELSE 0 END) FROM numbers");
      assertThat(Sql.state(() -> Sql.readInOrder(rows, 1))).isEqualTo("57014");
      assertThat(
              Sql.one(
                  scratch.raw(),
                  "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND"
                      + " wait_event = 'PgSleep'"))
          .isEqualTo("0");
    }
  }

  @Test
  void withoutStreamingTheWholeResultIsReadAtOnce() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, "database.db.streaming=false", "limit.frame-rows=10")) {
      assertThat(execute(served, "SELECT 1 / (1000 - n) FROM numbers").get("sqlState").asText())
          .isEqualTo("22012");
    }
  }

  @OnEachDatabase
  void closingAStatementStopsIt(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch)) {
      FutureTask<JsonNode> running = new FutureTask<>(() -> execute(served, SLOW));
      new Thread(running).start();
      Sql.await(() -> served.connectionsInUse() == 1);
      served.post("{request:'closeStatement', connectionId:'c', statementId:1}");
      assertThat(running.get(30, TimeUnit.SECONDS).get("sqlState").asText()).isEqualTo("57014");
      assertThat(served.connectionsInUse()).isZero();
    }
  }

  @OnEachDatabase
  void theFirstFrameOfAnEndlessResultArrives(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served =
            Served.of(scratch, Served.WRITABLE, "limit.query-time=10s", "limit.frame-rows=100")) {
      for (boolean readOnly : new boolean[] {true, false}) {
        try (Connection client = served.connect()) {
          client.setReadOnly(readOnly);
          ResultSet rows =
              client
                  .createStatement()
                  .executeQuery("SELECT a.n FROM numbers a, numbers b, numbers c");
          for (int i = 0; i < 500; i++) {
            assertThat(rows.next()).isTrue();
          }
        }
        assertThat(served.connectionsInUse()).isZero();
      }
    }
  }
}
