package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.COUNTS_ABOVE;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.api.Listener;
import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.Logs;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A function that fails once makes the rewrite fail, and lets the original through. */
public class FallbackTest {
  private static final String SQL = COUNTS_ABOVE.replace("SELECT c.id,", "SELECT flaky(c.id),");
  private static final AtomicBoolean ARMED = new AtomicBoolean();

  public static int flaky(int value) throws SQLException {
    if (ARMED.getAndSet(false)) {
      throw new SQLException("armed", "22000");
    }
    return value;
  }

  /** With lazy execution, the failure comes only as the caller asks for the first row. */
  @ParameterizedTest
  @ValueSource(strings = {"LAZY_QUERY_EXECUTION=0", "LAZY_QUERY_EXECUTION=1"})
  void theOriginalRunsWithTheSameValuesAndTheRewriteIsDropped(String option) throws SQLException {
    try (Shop shop = new Shop(Database.H2, 10, Database.H2.scratch(option))) {
      Connection connection = shop.scratch.unknot("unknot.mode=always");
      assertThat(firstColumn(armed(shop, connection, SQL).executeQuery()))
          .containsExactly("1", "2");
      assertThat(ARMED).isFalse();
      assertThat(explain(connection, SQL).reason()).contains("its rewrite failed");
    }
  }

  @Test
  void eachFallbackIsCountedAndReportedButAShapeIsLoggedOnce() throws Exception {
    try (Shop shop = new Shop(Database.H2);
        Logs logs = new Logs();
        Events events = new Events(Listener.Kind.FALLBACK, "dev.unknot.Fallback")) {
      Connection connection = shop.scratch.unknot("unknot.mode=always");
      long before = Statistics.current().fallbacks();
      for (String literal : List.of("4711", "4712")) {
        String sql = SQL.replace("ORDER", "AND c.id <> " + literal + " ORDER");
        assertThat(firstColumn(armed(shop, connection, sql).executeQuery())).hasSize(2);
      }
      assertThat(Statistics.current().fallbacks()).isEqualTo(before + 2);
      assertThat(events.heard).hasSize(2);
      assertThat(events.recorded("reason")).hasSize(2).allMatch(why -> why.contains("22000"));
      assertThat(logs.messages())
          .filteredOn(line -> line.startsWith("Fell back"))
          .singleElement()
          .asString()
          .contains("22000", "flaky(c.id)");
      assertThat(logs.messages() + " " + events.heard).doesNotContain("armed", "471");
    }
  }

  @Test
  void withoutFallbackTheFailureIsThrown() throws SQLException {
    try (Shop shop = new Shop(Database.H2)) {
      assertThatThrownBy(armed(shop, shop.forced, SQL)::executeQuery).hasMessageContaining("armed");
    }
  }

  private static PreparedStatement armed(Shop shop, Connection connection, String sql)
      throws SQLException {
    shop.scratch.execute(
        "CREATE ALIAS IF NOT EXISTS flaky DETERMINISTIC FOR '"
            + FallbackTest.class.getName()
            + ".flaky'");
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setInt(1, 0);
    statement.setInt(2, 2);
    assertThat(Shop.isRewritten(statement.executeQuery())).isTrue();
    // With the same values, H2 would repeat its last result.
    statement.setInt(1, 1);
    ARMED.set(true);
    return statement;
  }
}
