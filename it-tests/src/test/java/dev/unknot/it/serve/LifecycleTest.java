package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Restarts of the database, the end of the server, and a real tool. */
class LifecycleTest {
  private static final String ALL = "SELECT n FROM numbers ORDER BY n";

  @TempDir Path folder;

  @Test
  void recoversWhenTheDatabaseRestarts() throws Exception {
    String file = folder.resolve("db").toString();
    try (Connection raw = DriverManager.getConnection("jdbc:h2:" + file)) {
      Sql.run(raw, "CREATE TABLE numbers AS SELECT x n FROM SYSTEM_RANGE(1, 1000)");
    }
    var database = org.h2.tools.Server.createTcpServer("-tcpPort", "0").start();
    String port = String.valueOf(database.getPort());
    try (Served served =
            Served.of("jdbc:h2:tcp://127.0.0.1:" + port + "/" + file, "limit.pool-wait=500ms");
        Connection client = served.connect()) {
      assertThat(served.get("/ready").statusCode()).isEqualTo(200);
      database.stop();
      assertThat(Sql.state(() -> Sql.run(client, ALL))).isIn("08001", "53300");
      assertThat(served.get("/ready").statusCode()).isEqualTo(503);
      assertThat(served.get("/health").statusCode()).isEqualTo(200);
      database = org.h2.tools.Server.createTcpServer("-tcpPort", port).start();
      Sql.await(() -> served.get("/ready").statusCode() == 200);
      assertThat(Sql.readInOrder(client.createStatement().executeQuery(ALL), 1)).isEqualTo(1000);
    } finally {
      database.stop();
    }
  }

  @Test
  void lostConnectionsFailWhatTheyHeldAndNothingElse() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served =
            Served.of(scratch, Served.WRITABLE, "database.db.pool-size=4", "limit.frame-rows=100");
        Connection idle = served.connect();
        Connection reader = served.connect();
        Connection writer = served.connect()) {
      idle.setReadOnly(true);
      reader.setReadOnly(true);
      writer.setAutoCommit(false);
      Sql.run(writer, "INSERT INTO numbers VALUES (0)");
      ResultSet rows = reader.createStatement().executeQuery(ALL);
      Sql.run(idle, "SELECT 1");
      scratch.execute(
          "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname ="
              + " current_database() AND pid <> pg_backend_pid()");

      assertThat(Sql.one(idle, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
      assertThat(Sql.state(() -> Sql.readInOrder(rows, 1))).isIn("57P01", "08006");
      assertThat(Sql.state(() -> Sql.run(writer, "INSERT INTO numbers VALUES (-1)")))
          .isIn("57P01", "08006");
      assertThat(Sql.state(writer::commit)).isEqualTo("08003");
      assertThat(served.connectionsInUse()).isZero();
    }
  }

  @Test
  void theDemoDrainsOnSigterm() throws Exception {
    try (Child child =
        Child.start(
            List.of("-XX:TieredStopAtLevel=1"),
            dev.unknot.cli.Main.class,
            "serve",
            "--port",
            "0")) {
      assumeTrue(child.process.supportsNormalTermination());
      Connection client = child.connect();
      Connection other = child.connect();
      ResultSet rows = client.createStatement().executeQuery("SELECT ROWNUM() FROM orders");
      child.process.toHandle().destroy();
      Sql.await(() -> child.get("/ready").statusCode() == 503);
      assertThat(Sql.state(child::connect)).isEqualTo("08004");
      assertThat(Sql.state(() -> Sql.run(other, "SELECT 1"))).isEqualTo("08004");
      assertThat(Sql.readInOrder(rows, 1)).isEqualTo(15_000);
      assertThat(child.process.waitFor(15, TimeUnit.SECONDS)).isTrue();
    }
  }

  @OnEachDatabase
  void sqllineWorks(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, Served.user("ann", "secret"))) {
      String table = database == Database.H2 ? "NUMBERS" : "\"numbers\"";
      Path script =
          Files.write(
              folder.resolve("script.sql"),
              List.of("!tables " + table, "!columns " + table, "SELECT SUM(n) FROM numbers;"));
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      sqlline.SqlLine shell = new sqlline.SqlLine();
      shell.setOutputStream(output);
      shell.setErrorStream(output);
      String[] args = {
        "-u",
        served.jdbcUrl(";serialization=protobuf"),
        "-n",
        "ann",
        "-p",
        "secret",
        "--outputformat=csv",
        "--historyfile=" + folder.resolve("history"),
        "--run=" + script
      };
      var status = shell.begin(args, new ByteArrayInputStream(new byte[0]), false);
      String text = output.toString(StandardCharsets.UTF_8).toLowerCase(Locale.ROOT);
      assertThat(status).as(text).isEqualTo(sqlline.SqlLine.Status.OK);
      assertThat(text)
          .containsPattern("'numbers','(base )?table'")
          .contains("'numbers','n','4'", "'500500'")
          .doesNotContain("error");
    }
  }
}
