package dev.unknot.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.it.apps.Visitor;
import dev.unknot.it.senders.Coverage;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Sits between a framework and its data source, and notes which results came from a rewrite. */
final class Tap extends DelegatingDataSource {
  private final List<String> rewritten = new ArrayList<>();
  private final List<String> passed = new ArrayList<>();

  Tap(DataSource source) {
    super(source);
  }

  /** The rows as text. Fails unless Unknot rewrote a statement, and each one with a subquery. */
  List<String> rewriting(Supplier<? extends Iterable<?>> work) {
    List<String> rows = rowsOf(work);
    assertThat(
            passed.stream()
                .filter(sql -> sql.toLowerCase(Locale.ROOT).contains("(select "))
                .map(this::withReason))
        .as("sent as written")
        .isEmpty();
    assertThat(rewritten).as("rewritten").isNotEmpty();
    return rows;
  }

  /** The rows as text. Fails if a statement that went out as written did not reach the rules. */
  List<String> planning(Coverage coverage, Supplier<? extends Iterable<?>> work)
      throws SQLException {
    List<String> rows = rowsOf(work);
    for (String sql : passed) {
      assertThat(coverage.obstacle(sql, true)).as(sql).isEmpty();
    }
    return rows;
  }

  /** The rows as text, however they came about. */
  List<String> rowsOf(Supplier<? extends Iterable<?>> work) {
    rewritten.clear();
    passed.clear();
    return text(work.get());
  }

  /** The rows as text, read from another source. */
  List<String> rowsFrom(DataSource other, Supplier<? extends Iterable<?>> work) {
    DataSource own = obtainTargetDataSource();
    setTargetDataSource(other);
    try {
      List<String> rows = rowsOf(work);
      assertThat(rewritten).as("rewritten by the oracle").isEmpty();
      assertThat(rows).as("the oracle's rows").isNotEmpty();
      return rows;
    } finally {
      setTargetDataSource(own);
    }
  }

  static List<String> text(Iterable<?> rows) {
    List<String> lines = new ArrayList<>();
    for (Object row : rows) {
      List<String> values = new ArrayList<>();
      for (Object value : row instanceof Object[] several ? several : new Object[] {row}) {
        values.add(value == null ? "null" : value.getClass().getSimpleName() + " " + value);
      }
      lines.add(values.toString());
    }
    return lines;
  }

  private String withReason(String sql) {
    try (Connection connection = super.getConnection()) {
      return sql + " -- " + Explanation.of(connection, Query.of(sql).asPrepared()).reason();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Connection getConnection() throws SQLException {
    Connection connection = super.getConnection();
    return watch(
        Connection.class,
        connection,
        (method, arguments, result) ->
            method.getName().equals("prepareStatement")
                ? watch((PreparedStatement) result, (String) arguments[0])
                : result);
  }

  private PreparedStatement watch(PreparedStatement statement, String sql) {
    return watch(
        PreparedStatement.class,
        statement,
        (method, arguments, result) -> {
          if (result instanceof ResultSet rows) {
            (Visitor.isRewritten(rows) ? rewritten : passed).add(sql);
          }
          return result;
        });
  }

  private static <T> T watch(Class<T> type, T target, After after) {
    return type.cast(
        Proxy.newProxyInstance(
            Tap.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return after.call(method, arguments, method.invoke(target, arguments));
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }

  private interface After {
    Object call(Method method, Object[] arguments, Object result) throws SQLException;
  }
}
