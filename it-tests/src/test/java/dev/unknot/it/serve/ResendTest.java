package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stock client sends a request again when its reply is lost. */
class ResendTest {
  private static final String INSERT = "INSERT INTO log VALUES (1)";
  private static final String DEFERRED =
      "CREATE TABLE log (n INT UNIQUE DEFERRABLE INITIALLY DEFERRED)";

  @OnEachDatabase
  void aWriteRunsAsOftenAsTheApplicationAsks(Database database) throws Exception {
    try (Scratch scratch = database.scratch()) {
      scratch.execute("CREATE TABLE log (n INT)");
      try (Served served = Served.of(scratch, Served.WRITABLE);
          LossyLink link = LossyLink.to(served)) {
        int asked = 0;
        for (String encoding : Endpoint.ENCODINGS) {
          try (Connection client = link.connect(encoding)) {
            Statement plain = client.createStatement();
            PreparedStatement prepared = client.prepareStatement("INSERT INTO log VALUES (?)");
            for (boolean lose : new boolean[] {true, false, false, true, true}) {
              String reply = lose ? "execute(Response|Results|Batch)" : null;
              link.lose(reply);
              assertThat(plain.executeUpdate(INSERT)).isOne();
              link.lose(reply);
              prepared.setInt(1, 1);
              assertThat(prepared.executeUpdate()).isOne();
              link.lose(reply);
              prepared.addBatch();
              assertThat(prepared.executeBatch()).hasSize(1);
              link.lose(reply);
              plain.addBatch(INSERT);
              assertThat(plain.executeBatch()).containsExactly(1);
              asked += 4;
            }
            for (int i = 0; i < 3; i++, asked++) {
              plain.executeUpdate(INSERT);
            }
          }
        }
        assertThat(link.lost).hasValue(24);
        assertThat(Sql.one(scratch.raw(), "SELECT COUNT(*) FROM log")).isEqualTo("" + asked);
      }
    }
  }

  @Test
  void theRowsOfAWriteComeAgain() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, Served.WRITABLE, "limit.frame-rows=100");
        LossyLink link = LossyLink.to(served);
        Connection client = link.connect()) {
      link.lose("executeResponse");
      ResultSet rows = client.createStatement().executeQuery("DELETE FROM numbers RETURNING n");
      assertThat(Sql.readInOrder(rows, 1)).isEqualTo(1000);
      assertThat(link.lost).hasValue(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCommitThatFailedFailsAgain(boolean byAutocommit) throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, Served.WRITABLE);
        LossyLink link = LossyLink.to(served);
        Connection client = link.connect()) {
      scratch.execute(DEFERRED);
      client.setAutoCommit(false);
      Sql.run(client, INSERT, INSERT);
      link.lose("23505");
      Sql.Action switching =
          () -> {
            client.setAutoCommit(true);
            client.getAutoCommit();
          };
      assertThat(Sql.state(byAutocommit ? switching : client::commit)).isEqualTo("23505");
      assertThat(link.lost).hasValue(1);
      client.setAutoCommit(false);
      Sql.run(client, INSERT);
      client.commit();
      assertThat(Sql.one(scratch.raw(), "SELECT COUNT(*) FROM log")).isEqualTo("1");
    }
  }

  @Test
  void withoutCookiesRepeatsRunButAFailedCommitStaysFailed() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, Served.WRITABLE)) {
      scratch.execute(DEFERRED);
      served.post("{request:'openConnection', connectionId:'c'}");
      served.post(
          "{request:'connectionSync', connectionId:'c', connProps:{connProps:'connPropsImpl', autoCommit:false}}");
      served.post("{request:'createStatement', connectionId:'c'}");
      String insert =
          "{request:'prepareAndExecute', connectionId:'c', statementId:1, sql:'" + INSERT + "'}";
      String commit = "{request:'commit', connectionId:'c'}";
      served.post(insert);
      served.post(insert);
      assertThat(served.post(commit).path("sqlState").asText()).isEqualTo("23505");
      assertThat(served.post(commit).path("sqlState").asText()).isEqualTo("23505");
      served.post(insert);
      assertThat(served.post(commit).path("response").asText()).isEqualTo("commit");
    }
  }
}
