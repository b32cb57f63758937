package dev.unknot.serve.pool;

import dev.unknot.guard.SessionSetting;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a client has set on its connection. It is applied to each one that the client borrows. */
public record Options(
    boolean autoCommit,
    boolean readOnly,
    int isolation,
    @Nullable String catalog,
    @Nullable String schema,
    List<SessionSetting> settings) {
  /** With a further SET, in place of an earlier one of the same name. */
  public Options with(SessionSetting setting) {
    List<SessionSetting> all = new ArrayList<>(settings);
    all.removeIf(earlier -> earlier.name().equals(setting.name()));
    all.add(setting);
    return new Options(autoCommit, readOnly, isolation, catalog, schema, List.copyOf(all));
  }

  /** A schema or catalog that differs from the earlier one overrides the SETs of the same thing. */
  public Options after(Options earlier) {
    if (Objects.equals(catalog, earlier.catalog) && Objects.equals(schema, earlier.schema)) {
      return this;
    }
    List<SessionSetting> kept = settings.stream().filter(setting -> !setting.isScope()).toList();
    return new Options(autoCommit, readOnly, isolation, catalog, schema, kept);
  }

  /** Whether the statements of a transaction read the same data, and so need one connection. */
  public boolean needsSnapshot() {
    return !autoCommit && isolation > Connection.TRANSACTION_READ_COMMITTED;
  }

  /** Sets those of the isolation, catalog and schema that differ from the present ones. */
  void apply(Connection connection, Options present) throws SQLException {
    if (isolation != present.isolation) {
      connection.setTransactionIsolation(isolation);
    }
    if (catalog != null && !catalog.equals(present.catalog)) {
      connection.setCatalog(catalog);
    }
    if (schema != null && !schema.equals(present.schema)) {
      connection.setSchema(schema);
    }
  }

  public boolean hasScopeOf(Options other) {
    return isolation == other.isolation
        && Objects.equals(catalog, other.catalog)
        && Objects.equals(schema, other.schema);
  }

  static Options of(Connection connection) throws SQLException {
    return new Options(
        true,
        false,
        connection.getTransactionIsolation(),
        connection.getCatalog(),
        connection.getSchema(),
        List.of());
  }
}
