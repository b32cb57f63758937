package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.PrivateServer;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.bench.Shop;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.io.TempDir;

/** The whole way from a server's log of the shop to two applications in production. */
class ShopLogTest {
  @TempDir Path folder;

  @OnEachDatabase
  void applicationsStartFromWhatCompareFound(Database database) throws Exception {
    assumeTrue(database == Database.POSTGRES || database == Database.MYSQL);
    try (PrivateServer server = new PrivateServer(database, true)) {
      String url = server.url().replaceFirst("/\\w+\\?", "/shop?");
      String name = database == Database.POSTGRES ? "all.log" : "slow.log";
      try (Connection first = server.connect()) {
        Logs.run(first, "CREATE DATABASE shop");
      }
      Path log;
      try (Connection shop = DriverManager.getConnection(url)) {
        Logs.run(shop, Shop.small(database));
        int loading =
            Files.readString(
                    Logs.copy(server, shop, name, Files.createDirectory(folder.resolve("loading"))))
                .length();
        for (Case each : CaseFile.load("workload/shop/slow.sql").cases()) {
          if (each.on().contains(database)) {
            assertThat(Answer.of(shop, each.query()).failed()).as(each.name()).isFalse();
          }
        }
        log = Logs.copy(server, shop, name, folder);
        Files.writeString(log, Files.readString(log).substring(loading));
      }

      Path control = folder.resolve("control");
      Path verdicts = folder.resolve("verdicts");
      Compare run =
          Compare.of(
              "compare",
              folder,
              url,
              "--runs=5",
              "--top=5",
              "--verdicts=" + verdicts,
              "--propose=" + control,
              log.toString());
      assertThat(run.exitCode()).as(run.out() + run.err()).isZero();
      assertThat(run.json().at("/saving/share").asDouble()).isPositive();

      String proposed = Files.readString(control);
      JsonNode pinned =
          StreamSupport.stream(run.json().path("statements").spliterator(), false)
              .filter(each -> proposed.contains("pin " + each.path("id").asText()))
              .findFirst()
              .orElseThrow(() -> new AssertionError("Nothing is proposed: " + run.out()));
      String id = pinned.path("id").asText();
      String sql = pinned.at("/a/sql").asText();
      Path bans = folder.resolve("bans");
      try (Application auto =
              new Application(url, sql, "unknot.verdicts=" + verdicts, "unknot.control=" + bans);
          Application approved =
              new Application(url, sql, "unknot.mode=approved", "unknot.control=" + control)) {
        assertThat(auto.rewrites()).isTrue();
        assertThat(approved.rewrites()).isTrue();
        Files.writeString(control, "ban " + id, StandardOpenOption.APPEND);
        Files.writeString(bans, "ban " + id);
        Thread.sleep(1100);
        assertThat(auto.rewrites()).isFalse();
        assertThat(approved.rewrites()).isFalse();
      }
    }
  }
}
