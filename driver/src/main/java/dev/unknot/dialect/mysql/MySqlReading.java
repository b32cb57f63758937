package dev.unknot.dialect.mysql;

import dev.unknot.dialect.DriverKind;
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Reading;
import dev.unknot.dialect.Reading.Definition;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to read from MySQL or MariaDB without writing. */
public final class MySqlReading extends Reading {
  /** Under any settings. */
  static final Set<Lexing> LEXING =
      EnumSet.of(
          Lexing.HASH_COMMENTS,
          Lexing.EXECUTABLE_COMMENTS,
          Lexing.BACKTICK_NAMES,
          Lexing.DOLLAR_NAMES);

  private static final Set<String> ACTING =
      Set.of(
          ("NEXTVAL SETVAL GET_LOCK RELEASE_LOCK RELEASE_ALL_LOCKS LOAD_FILE SYS_EXEC SYS_EVAL"
                  + " SERVICE_GET_READ_LOCKS SERVICE_GET_WRITE_LOCKS")
              .split(" "));

  private static final String VIEWS =
      """
      SELECT TABLE_NAME, VIEW_DEFINITION FROM information_schema.VIEWS
      WHERE TABLE_SCHEMA = DATABASE() AND FIND_IN_SET(UPPER(TABLE_NAME), ?)\
      """;

  private static final String FUNCTIONS =
      """
      SELECT ROUTINE_NAME, IF(SQL_DATA_ACCESS LIKE 'MODIFIES%', 'acts', 'varies')
      FROM information_schema.ROUTINES
      WHERE ROUTINE_TYPE = 'FUNCTION' AND FIND_IN_SET(UPPER(ROUTINE_NAME), ?)
        AND (IS_DETERMINISTIC = 'NO' OR SQL_DATA_ACCESS LIKE 'MODIFIES%')\
      """;

  private final Product product;

  public MySqlReading(Product product) {
    this.product = product;
  }

  static Set<Lexing> lexing(Set<String> sqlMode) {
    Set<Lexing> rules =
        plus(LEXING, Lexing.BACKSLASH_ESCAPES, !sqlMode.contains("NO_BACKSLASH_ESCAPES"));
    rules = plus(rules, Lexing.DOUBLE_QUOTED_STRINGS, !sqlMode.contains("ANSI_QUOTES"));
    return plus(rules, Lexing.BRACKET_NAMES, sqlMode.contains("MSSQL"));
  }

  @Override
  public Set<Lexing> lexing(Connection connection) throws SQLException {
    return lexing(Set.copyOf(List.of(value(connection, "SELECT @@sql_mode").split(","))));
  }

  @Override
  public Set<Lexing> usualLexing() {
    return lexing(Set.of());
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

  /** A driver may apply its own flag only outside autocommit. */
  @Override
  public void forbidWrites(Connection connection) throws SQLException {
    connection.setReadOnly(true);
    set(connection, "SET SESSION TRANSACTION READ ONLY");
  }

  @Override
  public void prepare(Connection connection, Duration timeout) throws SQLException {
    if (product == Product.MARIADB) {
      execute(connection, "SET SESSION query_cache_type = OFF");
    }
  }

  /** MySQL's driver streams only for the lowest fetch size, which MariaDB's refuses. */
  @Override
  public int streamingFetchSize(Connection connection, int rows) throws SQLException {
    return DriverKind.of(connection) == DriverKind.MYSQL ? Integer.MIN_VALUE : rows;
  }

  @Override
  public String limit(long rows) {
    return "LIMIT " + rows;
  }

  @Override
  public @Nullable Getter getter(int type) {
    return type == Types.BIT ? ResultSet::getBytes : null;
  }
}
