package dev.unknot.dialect;

import dev.unknot.dialect.Grammar.Lexing;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to read from a database without writing to it, on any version: what comparisons and the
 * read-only guard must know of a product. This class itself knows only plain JDBC.
 */
public class Reading {
  /** A view and its text, or a function and whether it {@code acts} or only {@code varies}. */
  public record Definition(String name, String text) {}

  /** Reads one column of the current row. */
  @FunctionalInterface
  public interface Getter {
    @Nullable Object get(ResultSet row, int column) throws SQLException;
  }

  public Set<Lexing> usualLexing() {
    return Set.of(Lexing.BACKTICK_NAMES);
  }

  /** Under the session's present settings. */
  public Set<Lexing> lexing(Connection connection) throws SQLException {
    return usualLexing();
  }

  /** Built-in functions with effects that a read-only session lets through. */
  public Set<String> actingFunctions() {
    return Set.of("NEXTVAL", "SETVAL", "SET_CONFIG");
  }

  /** What these two words in a row do beside reading, in this product alone; null if nothing. */
  public @Nullable String effect(Word word, Word next) {
    return null;
  }

  /** Whether {@code @} reads a variable, and {@code :=} sets one. */
  public boolean hasVariables() {
    return true;
  }

  /**
   * The views that any of these upper-case names could mean. The schema may be ignored, since
   * finding too many only errs on the safe side.
   */
  public List<Definition> views(Connection connection, Set<String> names) throws SQLException {
    return List.of();
  }

  /** The same for functions that are not declared stable. */
  public List<Definition> functions(Connection connection, Set<String> names) throws SQLException {
    return List.of();
  }

  /** Whether {@code x.f} can call a function, which {@link #functions} then knows as {@code .F}. */
  public boolean callsByDot() {
    return false;
  }

  /** Whether {@link #functions} lists built-in ones too, and cannot tell those that only vary. */
  public boolean listsBuiltins() {
    return false;
  }

  /** Has the database refuse writes for the rest of the session, if it has a way to. */
  public void forbidWrites(Connection connection) throws SQLException {
    connection.setReadOnly(true);
  }

  /** Whether this is the database's refusal to write in a read-only session. */
  public boolean refusedToWrite(SQLException failure) {
    return "25006".equals(failure.getSQLState());
  }

  /** Whether a failure without a telling SQLState came from another connection's lock. */
  public boolean isBusy(SQLException failure) {
    return false;
  }

  /** Whether each connection to this lower-case URL gets a database of its own. */
  public boolean isPrivate(String url) {
    return false;
  }

  /** Whether a second connection to this lower-case URL can read without disturbing the first. */
  public boolean isShareable(String url) {
    return !isPrivate(url);
  }

  /**
   * The URL for a second connection, without what only the first should do. Edits the properties.
   */
  public String secondUrl(String url, Properties properties) {
    return url;
  }

  /** The driver's properties under which it spells a value the same way in every run. */
  public Map<String, String> steadyProperties() {
    return Map.of();
  }

  /** Sets up a session for timed runs, with whatever limit the driver's cancel cannot keep. */
  public void prepare(Connection connection, Duration timeout) throws SQLException {}

  /** The isolation level at which a transaction reads one snapshot; 0 if it always does. */
  public int snapshotLevel() {
    return Connection.TRANSACTION_REPEATABLE_READ;
  }

  /** Whether a write must wait for readers. Without a connection to ask, whether it might. */
  public boolean readersBlockWriters(@Nullable Connection connection) throws SQLException {
    return false;
  }

  /** Whether a transaction must be rolled back after any failure. */
  public boolean failureEndsTransaction() {
    return false;
  }

  /** Keeps the next statement from being answered with an earlier result. */
  public void forgetResults(Connection connection) throws SQLException {}

  /** The command to which TRUE or FALSE is added to stream results; null if a fetch size does. */
  public @Nullable String streamingSwitch() {
    return null;
  }

  /** The fetch size at which the driver streams, given the one that is wanted. */
  public int streamingFetchSize(Connection connection, int rows) throws SQLException {
    return rows;
  }

  /** The clause that keeps the first rows of a query. */
  public String limit(long rows) {
    return "FETCH FIRST " + rows + " ROWS ONLY";
  }

  /** How a column of this JDBC type must be read; null if as on any database. */
  public @Nullable Getter getter(int type) {
    return null;
  }

  /** Whether the driver gives a column the type of whichever value came first. */
  public boolean typesFollowValues() {
    return false;
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Runs a command whose setting must outlast the transaction, which a rollback could undo. */
  protected static void set(Connection connection, String command) throws SQLException {
    execute(connection, command);
    if (!connection.getAutoCommit()) {
      connection.commit();
    }
  }

  protected static String value(Connection connection, String sql) throws SQLException {
    List<Row> rows = new Queries(connection).plain(sql);
    return rows.isEmpty() ? "" : rows.get(0).text(0);
  }

  /** The rules, and one more if it applies. */
  public static Set<Lexing> plus(Set<Lexing> rules, Lexing rule, boolean applies) {
    Set<Lexing> all = EnumSet.copyOf(rules);
    if (applies) {
      all.add(rule);
    }
    return all;
  }

  /** Those rows of a query for names and texts that have one of the names, which a marker takes. */
  protected static List<Definition> find(Connection connection, String sql, Set<String> names)
      throws SQLException {
    List<Definition> found = new ArrayList<>();
    if (names.isEmpty()) {
      return found;
    }
    try (PreparedStatement statement = connection.prepareStatement("/* unknot:off */ " + sql)) {
      if (sql.contains("?")) {
        statement.setString(1, String.join(",", names));
      }
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          String name = rows.getString(1).toUpperCase(Locale.ROOT);
          if (names.contains(name)) {
            found.add(new Definition(name, Objects.requireNonNullElse(rows.getString(2), "")));
          }
        }
      }
    }
    return found;
  }
}
