package dev.unknot.serve.postgres.lent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unknot.serve.postgres.wire.Bind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** A statement of the engine, plain or prepared. Its results are read whole. */
public final class LentStatement {
  private final LentConnection connection;
  private final @Nullable String prepared;
  private final @Nullable Delivery delivery;
  private final Map<Integer, Argument> bound = new HashMap<>();
  private List<Result> results = List.of();
  private int present;
  private boolean keeps;

  LentStatement(LentConnection connection, @Nullable String prepared, @Nullable Delivery delivery) {
    this.connection = connection;
    this.prepared = prepared;
    this.delivery = delivery;
  }

  public void setObject(int marker, Object argument) {
    bound.put(marker, (Argument) argument);
  }

  public void setString(int marker, String value) {
    setObject(marker, new Argument(Oid.VARCHAR, Bind.TEXT, value.getBytes(UTF_8)));
  }

  public void setNull(int marker, int jdbcType) {
    setObject(marker, new Argument(Oid.UNSPECIFIED, Bind.TEXT, null));
  }

  public boolean execute() throws SQLException {
    return run(Texts.numbered(Objects.requireNonNull(prepared), bound));
  }

  public boolean execute(String sql) throws SQLException {
    return run(Texts.numbered(sql, null));
  }

  public ResultSet executeQuery() throws SQLException {
    execute();
    return getResultSet();
  }

  public ResultSet executeQuery(String sql) throws SQLException {
    execute(sql);
    return getResultSet();
  }

  public ResultSet getResultSet() {
    return Facade.of(results.get(present), ResultSet.class);
  }

  public boolean getMoreResults() {
    present++;
    return hasRows();
  }

  public void setPrepareThreshold(int uses) {
    keeps = uses > 0;
  }

  public int getFetchSize() {
    return 0;
  }

  public void setFetchSize(int rows) {
    // A hint, in JDBC.
  }

  public void setEscapeProcessing(boolean enable) {
    // The engine's texts have no escapes.
  }

  public void close() {
    // The connection frees all results at once.
  }

  private boolean run(List<Texts.Numbered> statements) throws SQLException {
    results = connection.execute(statements, keeps, delivery);
    present = 0;
    return hasRows();
  }

  private boolean hasRows() {
    return present < results.size() && !results.get(present).columns().isEmpty();
  }
}
