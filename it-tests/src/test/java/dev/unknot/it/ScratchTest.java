package dev.unknot.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScratchTest {
  /** A database that is not there shows as a skipped test here. */
  @ParameterizedTest
  @EnumSource
  void connectionsShareOneScratchAndNoOther(Database database) throws SQLException {
    assumeTrue(database.available(), "not started");
    Connection raw;
    try (Scratch scratch = database.scratch();
        Scratch other = database.scratch()) {
      scratch.execute("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (7)");
      raw = scratch.raw();
      ResultSet rows = raw.createStatement().executeQuery("SELECT a FROM t");
      assertThat(rows.next()).isTrue();
      assertThat(rows.getInt(1)).isEqualTo(7);
      assertThatThrownBy(() -> other.execute("SELECT a FROM t")).isInstanceOf(SQLException.class);
    }
    assertThat(raw.isClosed()).isTrue();
  }
}
