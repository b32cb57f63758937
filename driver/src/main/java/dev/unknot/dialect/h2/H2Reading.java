package dev.unknot.dialect.h2;

import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Reading;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to read from H2 without writing. */
public final class H2Reading extends Reading {
  /** Under any settings. */
  static final Set<Lexing> LEXING =
      EnumSet.of(
          Lexing.SLASH_COMMENTS,
          Lexing.NESTED_COMMENTS,
          Lexing.RETURN_ENDS_COMMENTS,
          Lexing.UNICODE_BLANKS,
          Lexing.BACKTICK_NAMES,
          Lexing.HASH_NAMES,
          Lexing.DOLLAR_QUOTES);

  private static final int SNAPSHOT = 6;

  private static final Set<String> ACTING =
      Set.of(
          "NEXTVAL SET FILE_READ FILE_WRITE CSVREAD CSVWRITE LINK_SCHEMA ABORT_SESSION CANCEL_SESSION"
              .split(" "));

  private static final String VIEWS =
      """
      SELECT TABLE_NAME, VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS
      UNION ALL SELECT SYNONYM_NAME, 'TABLE ' || QUOTE_IDENT(SYNONYM_FOR)
      FROM INFORMATION_SCHEMA.SYNONYMS\
      """;

  /** A Java function can commit through the connection that it is handed. */
  private static final String FUNCTIONS =
      """
      SELECT ROUTINE_NAME, 'acts' FROM INFORMATION_SCHEMA.ROUTINES
      WHERE IS_DETERMINISTIC IS DISTINCT FROM 'YES'\
      """;

  @Override
  public Set<Lexing> usualLexing() {
    return LEXING;
  }

  @Override
  public Set<Lexing> lexing(Connection connection) throws SQLException {
    String mode =
        value(
            connection,
            "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'MODE'");
    return plus(LEXING, Lexing.BRACKET_NAMES, mode.equalsIgnoreCase("MSSQLServer"));
  }

  @Override
  public Set<String> actingFunctions() {
    return ACTING;
  }

  @Override
  public List<Definition> views(Connection connection, Set<String> names) throws SQLException {
    return find(connection, VIEWS, names);
  }

  @Override
  public List<Definition> functions(Connection connection, Set<String> names) throws SQLException {
    return find(connection, FUNCTIONS, names);
  }

  @Override
  public boolean isPrivate(String url) {
    return url.equals("jdbc:h2:mem:") || url.startsWith("jdbc:h2:mem:;");
  }

  /** H2 would run the INIT script again, and make an empty database in place of a closed one. */
  @Override
  public String secondUrl(String url, Properties properties) {
    properties.keySet().removeIf(key -> key.toString().matches("(?i)INIT|IFEXISTS"));
    properties.setProperty("IFEXISTS", "TRUE");
    return url.replaceAll("(?is);\\s*+(INIT|IFEXISTS)=(\\\\.|[^;\\\\])*+", "");
  }

  @Override
  public int snapshotLevel() {
    return SNAPSHOT;
  }

  /** H2 answers a statement in its cache from the last result. Setting the schema empties that. */
  @Override
  public void forgetResults(Connection connection) throws SQLException {
    connection.setSchema(connection.getSchema());
  }

  @Override
  public @Nullable String streamingSwitch() {
    return "SET LAZY_QUERY_EXECUTION ";
  }
}
