package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.PrivateServer;
import dev.unknot.it.serve.Relayed.Address;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets in through the port, on a PostgreSQL of its own that has TLS, and is crashed. */
class PostgresAccessTest {
  private static final String SECRET = "changeit";
  private static final String ENCRYPTED =
      "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

  @TempDir static Path folder;
  private static PrivateServer server;

  @BeforeAll
  static void start() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    server = new PrivateServer(Database.POSTGRES, false);
    createKeys("other");
    KeyStore keys = createKeys("database");
    Path data = server.dataFolder();
    Path key =
        Files.writeString(
            data.resolve("server.key"),
            pem("PRIVATE KEY", keys.getKey("key", SECRET.toCharArray()).getEncoded()));
    Files.setOwner(key, Files.getOwner(data));
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    Files.copy(folder.resolve("database.crt"), data.resolve("server.crt"));
    Files.write(
        data.resolve("pg_hba.conf"),
        List.of("host all trusted 127.0.0.1/32 trust", "host all all 127.0.0.1/32 md5"));
    try (Connection admin = server.connect()) {
      Sql.run(
          admin,
          "SET password_encryption = 'scram-sha-256'",
          "CREATE USER ann PASSWORD 'änn'; CREATE USER bob PASSWORD 'bob'; CREATE USER trusted",
          "CREATE TABLE customers AS SELECT n AS id, 'a' AS name FROM generate_series(1, 3) n",
          "CREATE TABLE orders AS SELECT id AS customer, 5 AS total FROM customers",
          "GRANT SELECT ON customers, orders TO ann; GRANT SELECT ON customers TO bob",
          "ALTER SYSTEM SET ssl = on",
          "SELECT pg_reload_conf()");
    }
    Sql.await(() -> "t".equals(one(Address.of(server.url()), "", ENCRYPTED)));
  }

  @AfterAll
  static void stop() throws Exception {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void eachClientIsItsOwnUser() throws Exception {
    try (Relayed relayed = new Relayed(server.url(), Relayed.FORCED)) {
      Address ann = relayed.address.as("ann", "änn");
      Address bob = relayed.address.as("bob", "bob");
      assertThat(one(ann, "", "SELECT session_user")).isEqualTo("ann");
      assertThat(Sql.state(() -> one(ann.as("ann", "bob"), "", "SELECT 1"))).isEqualTo("28P01");
      long before = Relayed.rewritten();
      assertThat(one(ann, "", Relayed.TOTALS.formatted("true"))).isEqualTo("1");
      assertThat(Sql.state(() -> one(bob, "", Relayed.TOTALS.formatted("true"))))
          .isEqualTo("42501");
      assertThat(Relayed.rewritten() - before).isEqualTo(1);

      Address elsewhere = new Address(ann.port(), "template1", "ann", "änn");
      assertThat(Sql.state(() -> one(elsewhere, "", "SELECT 1"))).isEqualTo("3D000");
    }
  }

  /** The page lists the best of a whole JVM, so this server has one to itself. */
  @Test
  void theStatusPageShowsWhatThePortRewrote() throws Exception {
    Address direct = Address.of(server.url());
    int port = Child.freePort();
    try (Child child =
        Child.serve(
            List.of("-XX:TieredStopAtLevel=1"),
            "database.shop.url=" + direct.url() + Relayed.FORCED,
            "pg-port=" + port)) {
      assertThat(one(direct.at(port).as("ann", "änn"), "", Relayed.TOTALS.formatted("true")))
          .isEqualTo("1");
      assertThat(child.get("/status").body()).contains("spent");
    }
  }

  @Test
  void anotherHostNeedsAPassword() throws Exception {
    try (Relayed relayed = new Relayed(server.url(), "");
        WireClient local = new WireClient(relayed.address.port());
        WireClient remote = new WireClient(relayed.address.port(), "127.0.0.2");
        WireClient known = new WireClient(relayed.address.port(), "127.0.0.2")) {
      Address trusted = relayed.address.as("trusted", "unused");
      assertThat(local.logIn(trusted)).isEqualTo("Z I");
      assertThat(remote.logIn(trusted)).contains("28000", "pg_hba.conf");
      assertThat(remote.until("Z")).isEmpty();
      assertThat(known.logIn(trusted.as("bob", "bob"))).isEqualTo("Z I");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"database", "other"})
  void scramWorksWithTlsOnBothSides(String keys) throws Exception {
    try (Relayed relayed =
        new Relayed(
            server.url(),
            verifying("database"),
            "tls.keystore=" + folder.resolve(keys + ".p12"),
            "tls.password=" + SECRET)) {
      Address ann = relayed.address.as("ann", "änn");
      assertThat(one(ann, verifying(keys), ENCRYPTED)).isEqualTo("t");
      assertThat(one(ann, verifying(keys) + "&sslNegotiation=direct", ENCRYPTED)).isEqualTo("t");
      assertThat(ann.as("bob", "bob").run("psql", "-XAtc", ENCRYPTED)).isEqualTo("t\n");
      assertThat(Sql.state(() -> one(ann.as("ann", "wrong"), "", "SELECT 1"))).isEqualTo("28P01");
      assertThat(Sql.state(() -> one(ann, "&sslmode=disable", "SELECT 1"))).isEqualTo("28000");
      String bound = "&sslmode=require&channelBinding=require";
      if (keys.equals("database")) {
        assertThat(one(ann, bound, "SELECT 1")).isEqualTo("1");
      } else {
        assertThatThrownBy(() -> one(ann, bound, "SELECT 1")).hasMessageContaining("inding");
      }
    }
  }

  @Test
  void theUrlDecidesOnTlsTowardsTheDatabase() throws Exception {
    try (Relayed plain = new Relayed(server.url(), "&sslmode=disable");
        Relayed preferring = new Relayed(server.url(), "");
        Relayed distrusting = new Relayed(server.url(), verifying("other"))) {
      assertThat(one(plain.address, "", ENCRYPTED)).isEqualTo("f");
      assertThat(preferring.address.as("bob", "bob").run("psql", "-XAtc", ENCRYPTED))
          .isEqualTo("t\n");
      assertThatThrownBy(() -> one(distrusting.address, "", ENCRYPTED))
          .hasMessageContaining("cannot connect to the database");
    }
  }

  @Test
  void aRestartEndsItsSessionsAndNothingElse() throws Exception {
    try (Relayed relayed = new Relayed(server.url(), Relayed.FORCED);
        WireClient idle = WireClient.loggedIn(relayed.address);
        WireClient waiting = WireClient.loggedIn(relayed.address);
        Connection locking = relayed.address.connect("")) {
      String totals = Relayed.TOTALS.formatted("true");
      Sql.run(locking, "BEGIN", "LOCK orders");
      waiting.send(WireClient.query(totals));
      Sql.await(
          () -> Sql.one(locking, "SELECT count(*) FROM pg_locks WHERE NOT granted").equals("1"));
      // The loss of one of its processes makes PostgreSQL start all of them again.
      ProcessHandle.of(Long.parseLong(Sql.one(locking, "SELECT pg_backend_pid()")))
          .orElseThrow()
          .destroyForcibly();
      assertThat(waiting.until("Z")).noneMatch(reply -> reply.startsWith("Z"));
      assertThat(idle.until("Z")).noneMatch(reply -> reply.startsWith("Z"));
      Sql.await(() -> relayed.connections() == 0);
      Sql.await(
          () ->
              org.assertj.core.api.Assertions.catchThrowable(
                      () -> one(relayed.address, "", "SELECT 1"))
                  == null);
      long before = Relayed.rewritten();
      assertThat(one(relayed.address, "", totals)).isEqualTo("1");
      assertThat(Relayed.rewritten() - before).isEqualTo(1);
    }
  }

  private static String one(Address address, String parameters, String sql) throws SQLException {
    try (Connection connection = address.connect(parameters)) {
      return Sql.one(connection, sql);
    }
  }

  private static String verifying(String keys) {
    return "&sslmode=verify-full&sslrootcert=" + folder.resolve(keys + ".crt");
  }

  private static KeyStore createKeys(String name) throws Exception {
    Path file = folder.resolve(name + ".p12");
    String options =
        "-genkeypair -alias key -keyalg EC -dname CN="
            + name
            + " -ext san=ip:127.0.0.1 -storepass "
            + SECRET;
    List<String> command =
        new ArrayList<>(List.of(Child.tool("keytool"), "-keystore", file.toString()));
    command.addAll(List.of(options.split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(file.toFile(), SECRET.toCharArray());
    Files.writeString(
        folder.resolve(name + ".crt"), pem("CERTIFICATE", keys.getCertificate("key").getEncoded()));
    return keys;
  }

  private static String pem(String kind, byte[] content) {
    return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(content));
  }
}
