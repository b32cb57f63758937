package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.net.URI;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** No client, dead or greedy, takes the server from the others. */
class CrowdingTest {
  private static final String ALL = "SELECT n FROM numbers ORDER BY n";
  private static final String ENDLESS = "SELECT a.n FROM numbers a, numbers b, numbers c";

  /** Leaves results unread on a whole pool of ten, as readers and as writers, and waits. */
  static final class Hoarders {
    private Hoarders() {}

    public static void main(String[] args) throws Exception {
      Endpoint server = new Endpoint(URI.create(args[0]));
      for (int i = 0; i < 10; i++) {
        Connection client = server.connect();
        client.setReadOnly(i < 7);
        client.createStatement().executeQuery(i < 3 ? ALL : ENDLESS);
      }
      System.out.println(Child.READY + server.uri);
      new CountDownLatch(1).await();
    }
  }

  @Test
  void killedClientsGiveWayToTheLiving() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served =
            Served.of(
                scratch,
                Served.WRITABLE,
                "database.db.pool-size=10",
                "limit.frame-rows=100",
                "limit.spool-size=64KB",
                "limit.pool-wait=8s")) {
      Child.start(List.of("-XX:TieredStopAtLevel=1"), Hoarders.class, served.uri.toString())
          .close();
      assertThat(served.connectionsInUse()).isEqualTo(10);
      // Each is a writer and keeps its connection, so all ten must be freed.
      for (int i = 0; i < 10; i++) {
        assertThat(Sql.one(served.connect(), "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
      }
      assertThat(served.metric("unknot_server_swept")).isEqualTo(7);
    }
  }

  @OnEachDatabase
  void aSlowReaderGivesWayAndKeepsItsRows(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, "database.db.pool-size=1", "limit.frame-rows=100");
        Connection slow = served.connect();
        Connection other = served.connect()) {
      ResultSet rows = slow.createStatement().executeQuery(ALL);
      assertThat(Sql.one(other, "SELECT 1")).isEqualTo("1");
      assertThat(Sql.readInOrder(rows, 1)).isEqualTo(1000);
    }
  }

  @Test
  void aResultThatCannotGiveWayFailsInsteadOfEndingEarly() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served =
            Served.of(
                scratch,
                "database.db.pool-size=1",
                "limit.frame-rows=100",
                "limit.spool-size=1KB",
                "limit.pool-wait=3s");
        Connection slow = served.connect();
        Connection other = served.connect()) {
      ResultSet rows = slow.createStatement().executeQuery(ALL);
      assertThat(Sql.one(other, "SELECT 1")).isEqualTo("1");
      assertThat(Sql.state(() -> Sql.readInOrder(rows, 1))).isEqualTo("24000");
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anErrorWhileGivingWayReachesItsReader() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.SQLITE);
        Served served = Served.of(scratch, "database.db.pool-size=1", "limit.frame-rows=100");
        Connection slow = served.connect();
        Connection other = served.connect()) {
      ResultSet rows =
          slow.createStatement()
              .executeQuery("SELECT n, json(IIF(n = 150, '[', 1)) FROM numbers ORDER BY n");
      assertThat(Sql.one(other, "SELECT 1")).isEqualTo("1");
      assertThatThrownBy(() -> Sql.readInOrder(rows, 1)).hasMessageContaining("malformed JSON");
    }
  }

  @Test
  void aHundredClientsShareTheSocketsOfOneJvm() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(100);
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, "database.db.pool-size=10", "limit.frame-rows=250")) {
      Callable<Long> reading =
          () -> {
            try (Connection client = served.connect()) {
              Sql.readInOrder(client.createStatement().executeQuery(ALL), 1);
              return Sql.readInOrder(client.createStatement().executeQuery(ALL), 1);
            }
          };
      for (Future<Long> last : threads.invokeAll(Collections.nCopies(100, reading))) {
        assertThat(last.get()).isEqualTo(1000);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void wideRowsAfterNarrowOnesFitASmallHeap() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Child served =
            Child.serve(
                List.of("-Xmx96m", "-XX:TieredStopAtLevel=1"), "database.db.url=" + scratch.url());
        Connection client = served.connect()) {
      String growing =
          "SELECT n, repeat('x', CASE WHEN n <= 6000 THEN 1 ELSE %d END) FROM generate_series(1, 6600) n";
      ResultSet rows = client.createStatement().executeQuery(growing.formatted(200_000));
      assertThat(Sql.readInOrder(rows, 1)).isEqualTo(6600);

      // Rows beyond all expectation fail alone.
      ResultSet huge = client.createStatement().executeQuery(growing.formatted(12_000_000));
      assertThat(Sql.state(() -> Sql.readInOrder(huge, 1))).isIn("08S01", "53200");
      assertThat(Sql.one(client, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
    }
  }
}
