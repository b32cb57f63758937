package dev.unknot.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.jdbc.SourceConnections;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The wrappers around Hive's driver, which leaves much of JDBC unsupported. */
class SparkDriverTest extends OnSpark {
  private static final String BOUND =
      "SELECT (SELECT COUNT(*) FROM sale WHERE qty > ?) AS `s.big`,"
          + " (SELECT SUM(qty) FROM sale WHERE qty < ?)";

  @Test
  void answersEveryGetterAsTheDriverDoes() throws Exception {
    Connection forced = scratch.forced();
    assertThat(rows(forced, "EXPLAIN REWRITE " + BOUND).get(0)).startsWith("true|");
    Map<String, String> expected = getters(scratch.raw());
    expected.put("PreparedStatement.getMetaData[]", "an object");
    assertThat(getters(forced)).containsExactlyEntriesOf(expected);
  }

  @Test
  void rewritesWithEachSetOfValues() throws SQLException {
    Connection forced = scratch.forced();
    try (PreparedStatement explain = forced.prepareStatement("EXPLAIN REWRITE " + BOUND);
        PreparedStatement query = forced.prepareStatement(BOUND)) {
      assertThat(rows(run(explain, 1, 3)).get(0)).startsWith("true|");
      assertThat(rows(run(query, 1, 3))).containsExactly("2|3");
      assertThat(rows(run(query, -1, 0))).containsExactly("3|null");
    }
  }

  @Test
  void labelsAColumnWithEachValue() throws SQLException {
    Connection forced = scratch.forced();
    String sql = TWO_COUNTS + ", 1 + ? LIMIT ?";
    try (PreparedStatement explain = forced.prepareStatement("EXPLAIN REWRITE " + sql);
        PreparedStatement query = forced.prepareStatement(sql)) {
      assertThat(rows(run(explain, 1, 3)).get(0)).startsWith("true|");
      for (int value : List.of(5, 6)) {
        assertThat(run(query, value, 3).getMetaData().getColumnLabel(3))
            .isEqualTo("(1 + " + value + ")");
      }
    }
  }

  /** The driver reports no timeout, so it cannot be copied from the caller's statement. */
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void keepsTheCallersTimeout() throws SQLException {
    Connection forced = scratch.forced();
    execute(forced, "CREATE FUNCTION endless() RETURNS INT RETURN (" + ENDLESS + ")");
    String sql = TWO_COUNTS + ", endless()";
    assertThat(rows(forced, "EXPLAIN REWRITE " + sql).get(0)).startsWith("true|");
    try (PreparedStatement query = forced.prepareStatement(sql)) {
      query.setQueryTimeout(2);
      assertThatThrownBy(query::executeQuery).isInstanceOf(SQLTimeoutException.class);
    }
  }

  @Test
  void takesSettingsFromHivesUrlAndLeavesSparksOwn() throws SQLException {
    String url =
        scratch.unknotUrl("unknot.fallback=false")
            + "?unknot.mode=always;spark.sql.session.timeZone=Asia/Tokyo";
    try (Connection connection = DriverManager.getConnection(url)) {
      assertThat(rows(connection, "SELECT current_timezone()")).containsExactly("Asia/Tokyo");
      assertThat(rows(connection, "EXPLAIN REWRITE " + TWO_COUNTS + "; -- end").get(0))
          .startsWith("true|")
          .contains("unknot.mode is always");
    }
  }

  @Test
  void wrapsTheConnectionOfADataSource() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("unknot.mode", "always");
    settings.setProperty("unknot.fallback", "false");
    Connection wrapped = new SourceConnections(settings).wrap(scratch.raw());
    assertThat(rows(wrapped, "EXPLAIN REWRITE " + TWO_COUNTS).get(0)).startsWith("true|");
    assertThat(rows(wrapped, TWO_COUNTS)).containsExactly("2|3");
  }

  private static ResultSet run(PreparedStatement statement, int first, int second)
      throws SQLException {
    statement.setInt(1, first);
    statement.setInt(2, second);
    return statement.executeQuery();
  }

  /** The outcome of each getter that takes nothing, a column or a label. */
  private static Map<String, String> getters(Connection connection) throws Exception {
    Map<String, String> seen = new TreeMap<>();
    try (PreparedStatement statement = connection.prepareStatement(BOUND)) {
      ResultSet result = run(statement, 1, 3);
      result.next();
      ask(seen, ResultSetMetaData.class, result.getMetaData(), 2);
      ask(seen, ResultSet.class, result);
      for (Object column : List.of(1, "BIG", "s.big", "scalarsubquery()", "missing")) {
        ask(seen, ResultSet.class, result, column);
      }
      ask(seen, Connection.class, connection);
      ask(seen, PreparedStatement.class, statement);
    }
    return seen;
  }

  private static void ask(Map<String, String> seen, Class<?> type, Object target, Object... given)
      throws IllegalAccessException {
    for (Method method : type.getMethods()) {
      Class<?>[] takes = method.getParameterTypes();
      boolean fits =
          takes.length == given.length
              && (takes.length == 0
                  || takes[0] == (given[0] instanceof String ? String.class : int.class));
      if (fits && method.getName().matches("(get|is|find)(?!MoreResults).*")) {
        String key = type.getSimpleName() + "." + method.getName() + List.of(given);
        try {
          seen.put(key, show(method.invoke(target, given)));
        } catch (InvocationTargetException e) {
          // An unsupported getter with an unknown label may fail for either reason.
          boolean either = List.of(given).contains("missing");
          seen.put(key, "throws " + (either ? "" : e.getCause().getClass().getSimpleName()));
        }
      }
    }
  }

  private static String show(Object value) {
    boolean wrapped =
        value instanceof Statement
            || value instanceof Connection
            || value instanceof ResultSet
            || value instanceof ResultSetMetaData
            || value instanceof DatabaseMetaData;
    return wrapped ? "an object" : String.valueOf(value);
  }
}
