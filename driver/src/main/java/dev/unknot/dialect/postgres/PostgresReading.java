package dev.unknot.dialect.postgres;

import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Reading;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How to read from PostgreSQL without writing. */
public final class PostgresReading extends Reading {
  /** Under any settings. */
  static final Set<Lexing> LEXING =
      EnumSet.of(
          Lexing.NESTED_COMMENTS,
          Lexing.RETURN_ENDS_COMMENTS,
          Lexing.DOLLAR_QUOTES,
          Lexing.TAGGED_QUOTES,
          Lexing.FREE_OPERATORS,
          Lexing.ESCAPE_STRINGS);

  private static final String VIEWS =
      """
      SELECT relname, pg_catalog.pg_get_viewdef(oid) FROM pg_catalog.pg_class
      WHERE relkind = 'v' AND oid >= 16384
        AND pg_catalog.upper(relname) = ANY (pg_catalog.string_to_array(?, ','))\
      """;

  /**
   * A read-only transaction holds back a user's SQL, but not compiled code. With one argument,
   * {@code f(x)} can also be written {@code x.f}.
   */
  private static final String FUNCTIONS =
      """
      SELECT prefix || proname,
        CASE WHEN p.oid >= 16384 AND lanname IN ('sql', 'plpgsql') THEN 'varies' ELSE 'acts' END
      FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_language l ON l.oid = prolang,
        (VALUES (''), ('.')) spelling(prefix)
      WHERE provolatile = 'v' AND prorettype <> 'pg_catalog.trigger'::pg_catalog.regtype
        AND NOT 'pg_catalog.internal'::pg_catalog.regtype = ANY (proargtypes)
        AND (prefix = '' OR (pronargs >= 1 AND pronargs - pronargdefaults <= 1))
        AND pg_catalog.upper(prefix || proname) = ANY (pg_catalog.string_to_array(?, ','))\
      """;

  @Override
  public Set<Lexing> usualLexing() {
    return LEXING;
  }

  @Override
  public Set<Lexing> lexing(Connection connection) throws SQLException {
    return plus(
        LEXING,
        Lexing.BACKSLASH_ESCAPES,
        value(connection, "SHOW standard_conforming_strings").equals("off"));
  }

  @Override
  public boolean hasVariables() {
    return false;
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
  public boolean callsByDot() {
    return true;
  }

  @Override
  public boolean listsBuiltins() {
    return true;
  }

  /** The driver applies its own flag only outside autocommit. */
  @Override
  public void forbidWrites(Connection connection) throws SQLException {
    connection.setReadOnly(true);
    set(connection, "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY");
  }

  /** Else the driver spells some values differently from a statement's fifth run on. */
  @Override
  public Map<String, String> steadyProperties() {
    return Map.of("binaryTransfer", "false");
  }

  /** The driver cannot cancel once the first rows have come. */
  @Override
  public void prepare(Connection connection, Duration timeout) throws SQLException {
    execute(connection, "SET statement_timeout = " + timeout.plusSeconds(1).toMillis());
  }

  @Override
  public boolean failureEndsTransaction() {
    return true;
  }
}
