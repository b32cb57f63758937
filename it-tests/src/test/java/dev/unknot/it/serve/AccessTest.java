package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may do what. */
class AccessTest {
  @TempDir Path folder;

  @OnEachDatabase
  void aClientCannotSwitchReadOnlyOff(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch);
        Connection client = served.connect()) {
      client.setReadOnly(false);
      assertThat(client.isReadOnly()).isTrue();
      for (String sql :
          List.of(
              "DELETE FROM numbers",
              "SET SESSION TRANSACTION READ WRITE",
              "PRAGMA query_only = OFF",
              "SELECT 1; DELETE FROM numbers",
              "SELECT * FROM OLD TABLE (DELETE FROM numbers)",
              "WITH gone AS (DELETE FROM numbers RETURNING n) SELECT * FROM gone")) {
        assertThat(Sql.state(() -> Sql.run(client, sql))).as(sql).isEqualTo("25006");
        assertThat(Sql.state(() -> client.prepareStatement(sql).execute()))
            .as(sql)
            .isEqualTo("25006");
        Statement batch = client.createStatement();
        batch.addBatch(sql);
        assertThat(Sql.state(batch::executeBatch)).as(sql).isEqualTo("25006");
      }
      assertThat(Sql.one(scratch.raw(), "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
    }
  }

  @OnEachDatabase
  void theDatabaseRefusesAWriteThatTheTextHides(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    try (Scratch scratch = Sql.withNumbers(database)) {
      scratch.execute(
          database == Database.POSTGRES
              ? "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM numbers; SELECT 1'"
              : "CREATE FUNCTION wipe() RETURNS INT DETERMINISTIC BEGIN DELETE FROM numbers; RETURN"
                  + " 1; END");
      try (Served served = Served.of(scratch);
          Connection client = served.connect()) {
        assertThatThrownBy(() -> Sql.run(client, "SELECT wipe()"))
            .hasMessageContaining("25006")
            .hasMessageNotContaining("is refused");
        assertThat(Sql.one(client, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
      }
    }
  }

  @OnEachDatabase
  void servedSqlDoesNotReachTheServersFiles(Database database) throws Exception {
    assumeTrue(database != Database.POSTGRES);
    Path present = Files.writeString(folder.resolve("present.csv"), "5000");
    Path absent = folder.resolve("absent");
    List<String> texts =
        switch (database) {
          case H2 ->
              List.of(
                  "SELECT FILE_READ('" + present + "')",
                  "SELECT * FROM CSVREAD('" + present + "')",
                  "SELECT FILE_WRITE('x', '" + absent + "')",
                  "SCRIPT TO '" + absent + "'",
                  "CREATE ALIAS env FOR 'java.lang.Math.random'",
                  "CREATE USER boss PASSWORD '' ADMIN");
          case SQLITE ->
              List.of(
                  "ATTACH '" + absent + "' AS other",
                  "VACUUM INTO '" + absent + "'",
                  "backup to " + absent,
                  "PRAGMA temp_store_directory = '" + folder + "'");
          default -> List.of("LOAD DATA LOCAL INFILE '" + present + "' INTO TABLE numbers");
        };
    for (String readOnly : List.of("true", "false")) {
      try (Scratch scratch = Sql.withNumbers(database);
          Served served = Served.of(scratch, "database.db.read-only=" + readOnly);
          Connection client = served.connect()) {
        for (String sql : texts) {
          assertThatThrownBy(() -> Sql.run(client, sql), sql).isInstanceOf(SQLException.class);
        }
        assertThat(Sql.one(client, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
      }
    }
    assertThat(absent).doesNotExist();
  }

  @Test
  void anH2FileKeepsItsSettingsAndIsLeftWithoutTheServersUser() throws Exception {
    String file = "jdbc:h2:" + folder.resolve("shop");
    String url =
        file
            + ";CIPHER=AES;USER=sa;PASSWORD=file"
            + " secret;MODE=MySQL;DATABASE_TO_LOWER=TRUE;CACHE_SIZE=4096;NON_KEYWORDS=VALUE";
    try (Connection raw = DriverManager.getConnection(url)) {
      Sql.run(raw, "CREATE TABLE t (value INT)", "INSERT INTO t VALUES (7)");
      // As a server that was killed leaves it.
      Sql.run(raw, "CREATE USER UNKNOT_SERVE_" + "A".repeat(32) + " PASSWORD 'x'");
    }
    for (String access : List.of("", ";ACCESS_MODE_DATA=r")) {
      try (Served served = Served.of(url + access);
          Connection client = served.connect()) {
        assertThat(Sql.one(client, "SELECT value FROM t")).isEqualTo("7");
        assertThat(Sql.one(client, "SELECT CURRENT_USER").equalsIgnoreCase("sa"))
            .isEqualTo(!access.isEmpty());
      }
    }
    try (Connection raw = DriverManager.getConnection(url)) {
      assertThat(Sql.one(raw, "SELECT COUNT(*) FROM information_schema.users")).isEqualTo("1");
    }
    assertThatThrownBy(() -> Served.of(file + "-mistyped")).hasMessageContaining("database.db.url");
  }

  @Test
  void noClientPropertyReachesTheDatabase() throws Exception {
    Properties properties = new Properties();
    properties.putAll(
        Map.of("INIT", "DELETE FROM numbers", "user", "nobody", "unknot.mode", "wrong"));
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served = Served.of(scratch, Served.WRITABLE);
        Connection client = DriverManager.getConnection(served.jdbcUrl(""), properties)) {
      assertThat(Sql.one(client, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
    }
  }

  @Test
  void usersLogInWithTheOrdinaryFieldsOrWithHttp() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served =
            Served.of(
                scratch,
                Served.WRITABLE,
                "database.other.url=" + scratch.url(),
                Served.user("ann", "pä:ss"),
                "user.ann.databases=db",
                Served.user("bob", "word"),
                "user.bob.read-only=false")) {
      String url = served.jdbcUrl("/db");
      try (Connection ann = DriverManager.getConnection(url, "ann", "pä:ss");
          Connection bob =
              DriverManager.getConnection(
                  url + ";authentication=BASIC;avatica_user=bob;avatica_password=word")) {
        assertThat(Sql.state(() -> Sql.run(ann, "DELETE FROM numbers"))).isEqualTo("25006");
        Sql.run(bob, "DELETE FROM numbers");
        assertThat(Sql.one(ann, "SELECT COUNT(*) FROM numbers")).isEqualTo("0");
      }
      assertThat(Sql.state(() -> DriverManager.getConnection(url, "ann", "word")))
          .isEqualTo("28000");
      assertThat(Sql.state(() -> DriverManager.getConnection(url, "eve", "pä:ss")))
          .isEqualTo("28000");
      assertThat(
              Sql.state(
                  () -> DriverManager.getConnection(served.jdbcUrl("/other"), "ann", "pä:ss")))
          .isEqualTo("28000");
      assertThatThrownBy(() -> DriverManager.getConnection(url)).hasMessageContaining("401");
      for (String path : List.of("/", "/status", "/metrics")) {
        assertThat(served.get(path).statusCode()).isEqualTo(401);
        assertThat(served.get(path, Endpoint.basic("bob", "wrong")).statusCode()).isEqualTo(401);
        assertThat(served.get(path, Endpoint.basic("ann", "pä:ss")).statusCode()).isEqualTo(200);
      }
      assertThat(served.get("/health").statusCode()).isEqualTo(200);
    }
  }

  @Test
  void aConnectionBelongsToItsUser() throws Exception {
    String[] ann = Endpoint.basic("ann", "a");
    String[] bob = Endpoint.basic("bob", "b");
    try (Scratch scratch = Database.H2.scratch();
        Served served = Served.of(scratch, Served.user("ann", "a"), Served.user("bob", "b"))) {
      served.post("{request:'openConnection', connectionId:'c'}", ann);
      for (String kind : List.of("createStatement", "closeConnection", "openConnection")) {
        String request = "{request:'" + kind + "', connectionId:'c'}";
        assertThat(served.post(request, bob).get("response").asText()).isEqualTo("error");
        assertThat(served.send(request).statusCode()).isEqualTo(401);
      }
      assertThat(
              served
                  .post("{request:'createStatement', connectionId:'c'}", ann)
                  .get("statementId")
                  .asInt())
          .isOne();
      assertThat(
              served
                  .send(
                      "{request:'openConnection', connectionId:'d', info:{user:'ann',"
                          + " password:'a'}}")
                  .body())
          .contains("random UUID");
    }
  }

  @Test
  void webPagesCannotUseAServerWithoutUsers() throws Exception {
    try (Scratch scratch = Database.H2.scratch();
        Served served = Served.of(scratch);
        Socket socket = new Socket(served.uri.getHost(), served.uri.getPort())) {
      assertThat(served.uri.getHost()).isEqualTo("127.0.0.1");
      assertThat(
              served.send("{request:'openConnection', connectionId:'c'}", "Origin", "null").body())
          .contains("web pages");
      socket
          .getOutputStream()
          .write(
              "GET /status HTTP/1.0\r\nHost: another-name\r\n\r\n"
                  .getBytes(StandardCharsets.US_ASCII));
      assertThat(socket.getInputStream()).asString(StandardCharsets.US_ASCII).contains(" 403 ");
    }
  }

  @Test
  void speaksTls() throws Exception {
    String store = folder.resolve("server.p12").toString();
    Process keytool =
        new ProcessBuilder(
                Child.tool("keytool"),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                store,
                "-storepass",
                "secret")
            .start();
    assertThat(keytool.waitFor()).isZero();
    try (Scratch scratch = Database.H2.scratch();
        Served served =
            Served.of(
                scratch, "tls.keystore=" + store, "tls.password=secret", Served.user("ann", "a"));
        Connection client =
            DriverManager.getConnection(
                served.jdbcUrl(";truststore=" + store + ";truststore_password=secret"),
                "ann",
                "a")) {
      assertThat(served.uri.getScheme()).isEqualTo("https");
      assertThat(Sql.one(client, "SELECT 1")).isEqualTo("1");
      assertThatThrownBy(() -> Served.of(scratch, "tls.keystore=" + store, "tls.password=wrong"))
          .hasMessageContaining("tls.password");
    }
  }
}
