package dev.unknot.it.apps;

import static dev.unknot.it.apps.Purchases.COUNTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mysql.cj.jdbc.MysqlXADataSource;
import com.mysql.cj.jdbc.MysqlXid;
import dev.unknot.UnknotXADataSource;
import dev.unknot.it.Database;
import dev.unknot.it.Jdbc;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.ConnectionEvent;
import javax.sql.ConnectionEventListener;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.mariadb.jdbc.MariaDbDataSource;
import org.postgresql.xa.PGXADataSource;

class XaTest {
  private static final String PURCHASE = "INSERT INTO purchase VALUES (7, 4, 1, 'new')";

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES", "MARIADB", "MYSQL"})
  void rewritesInsideABranch(Database database) throws Exception {
    assumeTrue(database.available());
    try (Scratch scratch = Purchases.in(database)) {
      XAConnection xa = open(scratch);
      try {
        XAResource resource = xa.getXAResource();
        Connection handle = xa.getConnection();
        Connection raw = scratch.raw();
        List<List<Object>> before = Answer.of(raw, COUNTS).rows();
        for (boolean commits : List.of(false, true)) {
          byte[] name = (scratch.name() + commits).getBytes(StandardCharsets.UTF_8);
          Xid branch = new MysqlXid(name, name, 1);
          resource.start(branch, XAResource.TMNOFLAGS);
          Jdbc.run(handle, PURCHASE);
          Purchases.assertRewrittenAlike(database, handle.unwrap(vendorType(raw)), handle, COUNTS);
          resource.end(branch, XAResource.TMSUCCESS);
          assertThat(Answer.of(raw, COUNTS).rows()).isEqualTo(before);
          if (!commits) {
            resource.rollback(branch);
          } else if (database == Database.POSTGRES) {
            // Its servers allow no prepared transactions by default.
            resource.commit(branch, true);
          } else {
            resource.prepare(branch);
            resource.commit(branch, false);
          }
        }
        assertThat(Answer.of(raw, COUNTS).rows()).isNotEqualTo(before);
      } finally {
        xa.close();
      }
    }
  }

  /** The oracle must be in the same branch, to see its writes. */
  private static Class<? extends Connection> vendorType(Connection raw) {
    return raw instanceof com.mysql.cj.jdbc.JdbcConnection
        ? com.mysql.cj.jdbc.JdbcConnection.class
        : raw.getClass();
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES"})
  void eventsNameTheConnectionThatThePoolHolds(Database database) throws SQLException {
    assumeTrue(database.available());
    try (Scratch scratch = database.scratch()) {
      XAConnection xa = new UnknotXADataSource(vendorSource(scratch)).getXAConnection();
      List<Object> sources = new ArrayList<>();
      ConnectionEventListener pool =
          new ConnectionEventListener() {
            @Override
            public void connectionClosed(ConnectionEvent event) {
              sources.add(event.getSource());
            }

            @Override
            public void connectionErrorOccurred(ConnectionEvent event) {
              sources.add(event.getSQLException());
            }
          };
      xa.addConnectionEventListener(pool);
      xa.getConnection().close();
      xa.removeConnectionEventListener(pool);
      xa.getConnection().close();
      xa.close();
      assertThat(sources).containsExactly(xa);
    }
  }

  private static XAConnection open(Scratch scratch) throws SQLException {
    return new UnknotXADataSource(vendorSource(scratch), Purchases.forced()).getXAConnection();
  }

  private static XADataSource vendorSource(Scratch scratch) throws SQLException {
    switch (scratch.database()) {
      case H2:
        JdbcDataSource h2 = new JdbcDataSource();
        h2.setURL(scratch.url());
        return h2;
      case POSTGRES:
        PGXADataSource postgres = new PGXADataSource();
        postgres.setURL(scratch.url());
        return postgres;
      case MYSQL:
        MysqlXADataSource mysql = new MysqlXADataSource();
        mysql.setURL(scratch.url());
        return mysql;
      default:
        return new MariaDbDataSource(scratch.url());
    }
  }
}
