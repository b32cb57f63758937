package dev.unknot.guard;

import dev.unknot.check.readonly.Inspection;
import dev.unknot.dialect.Lexicon;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Keeps a user's SQL from writing, in two ways that belong together. {@link #enforce} has the
 * database refuse writes. {@link #refusal} turns away what the database would let through: commands
 * that lift the restriction, locks, files, and on H2 and Spark, which have no read-only session,
 * every write.
 *
 * <p>The judgement itself is the driver's, which needs it for shadow mode. A guard is immutable,
 * and serves every connection with the same URL and settings, plain or swapped.
 */
public final class ReadOnlyGuard {
  private final Lexicon syntax;

  private ReadOnlyGuard(Lexicon syntax) {
    this.syntax = syntax;
  }

  /** Asks the database how it reads strings and names. */
  public static ReadOnlyGuard of(Connection connection) throws SQLException {
    return new ReadOnlyGuard(Lexicon.of(connection));
  }

  public Lexicon syntax() {
    return syntax;
  }

  /** Makes a new connection read-only for the rest of its session, in autocommit or not. */
  public void enforce(Connection connection) throws SQLException {
    syntax.product().reading().forbidWrites(connection);
  }

  /**
   * Why the text must not be run or even prepared, such as "it advances a sequence". Empty for one
   * query, EXPLAIN of a query, or SHOW that only reads. Views and functions are looked up over the
   * connection, which must not be streaming a result.
   */
  public Optional<String> refusal(Connection connection, String sql) throws SQLException {
    return Optional.ofNullable(Inspection.of(connection, syntax, sql).refusal());
  }
}
