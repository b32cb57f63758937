package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Reading;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to read from SQLite without writing. */
public final class SqliteReading extends Reading {
  /** Under any settings. */
  static final Set<Lexing> LEXING =
      EnumSet.of(Lexing.BACKTICK_NAMES, Lexing.BRACKET_NAMES, Lexing.TCL_VARIABLES);

  private static final int BUSY = 5;
  private static final int LOCKED = 6;
  private static final int READ_ONLY = 8;

  private static final Set<String> ACTING =
      Set.of("LOAD_EXTENSION READFILE WRITEFILE EDIT FTS3_TOKENIZER".split(" "));

  private static final String VIEWS = "SELECT name, sql FROM sqlite_master WHERE type = 'view'";

  @Override
  public Set<Lexing> usualLexing() {
    return LEXING;
  }

  @Override
  public Set<String> actingFunctions() {
    return ACTING;
  }

  @Override
  public List<Definition> views(Connection connection, Set<String> names) throws SQLException {
    return find(connection, VIEWS, names);
  }

  /** The driver throws on its own flag. */
  @Override
  public void forbidWrites(Connection connection) throws SQLException {
    set(connection, "PRAGMA query_only = ON");
  }

  @Override
  public boolean refusedToWrite(SQLException failure) {
    return failure.getErrorCode() == READ_ONLY;
  }

  @Override
  public boolean isBusy(SQLException failure) {
    return failure.getErrorCode() == BUSY || failure.getErrorCode() == LOCKED;
  }

  @Override
  public boolean isPrivate(String url) {
    return url.contains(":memory:")
        || url.contains("mode=memory")
        || url.matches("(?s)jdbc:sqlite:(file:)?(\\?.*)?");
  }

  /** With a shared cache, a reader makes a writer fail at once. */
  @Override
  public boolean isShareable(String url) {
    return !isPrivate(url) && !url.contains("cache=shared");
  }

  /** The application may begin its transactions by taking the write lock. */
  @Override
  public String secondUrl(String url, Properties properties) {
    properties.remove("transaction_mode");
    return url.replaceAll("(?i)transaction_mode=\\w+", "transaction_mode=DEFERRED");
  }

  @Override
  public int snapshotLevel() {
    return 0;
  }

  @Override
  public boolean readersBlockWriters(@Nullable Connection connection) throws SQLException {
    return connection == null || !value(connection, "PRAGMA journal_mode").equalsIgnoreCase("wal");
  }

  @Override
  public String limit(long rows) {
    return "LIMIT " + rows;
  }

  @Override
  public @Nullable Getter getter(int type) {
    return ResultSet::getObject;
  }

  @Override
  public boolean typesFollowValues() {
    return true;
  }
}
