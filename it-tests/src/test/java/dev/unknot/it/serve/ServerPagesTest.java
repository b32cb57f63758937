package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.manual.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the manual shows of the server and its clients holds on a real one. */
class ServerPagesTest {
  private static final Page SERVER = Page.of("server");
  private static final Page CLIENTS = Page.of("bi-tools").section("The server");

  @Test
  void theClientsUrlAndTheJsonRequestsGetAnAnswer() throws Exception {
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute("CREATE TABLE orders (id INT)", "INSERT INTO orders VALUES (1), (2), (3)");
      try (Served server = Served.of(scratch)) {
        JsonNode last = null;
        for (String request : CLIENTS.find("post '([^']+)'")) {
          last = server.post(request);
        }
        assertThat(last.findPath("rows").toString()).isEqualTo("[[3]]");

        String rest = CLIENTS.find("`jdbc:avatica:remote:url=http://[^;]+([^`]+)`").get(0);
        try (Connection client = DriverManager.getConnection(server.jdbcUrl(rest))) {
          assertThat(Sql.one(client, "SELECT COUNT(*) FROM orders")).isEqualTo("3");
        }
      }
    }
  }

  @Test
  void theControlFileSwitchesTheServerOff(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("control");
    String explain =
        "EXPLAIN REWRITE SELECT (SELECT COUNT(*) FROM numbers b WHERE b.n < a.n) FROM numbers a";
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served server =
            Served.of(scratch.unknotUrl("unknot.mode=always", "unknot.control=" + file));
        Connection client = server.connect()) {
      assertThat(Sql.one(client, explain)).isEqualTo("true");
      Files.writeString(file, "off");
      Sql.await(() -> Sql.one(client, explain).equals("false"));
    }
  }

  @Test
  void theRoutesAndMetricsAreThere() throws Exception {
    Page routes = SERVER.section("Routes");
    try (Scratch scratch = Database.H2.scratch();
        Served server = Served.of(scratch)) {
      for (String path : routes.find("`GET (/\\w+)`")) {
        assertThat(server.get(path).statusCode()).as(path).isEqualTo(200);
      }
      assertThat(server.get("/metrics").body())
          .contains(routes.find("`((?:unknot|hikaricp|jvm)?_\\w+)"));
    }
  }
}
