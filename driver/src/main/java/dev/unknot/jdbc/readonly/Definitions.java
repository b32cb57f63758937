package dev.unknot.jdbc.readonly;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/**
 * Looks up the views and functions that a statement's names could mean. Letter case is ignored, and
 * so is the schema but on MySQL, MariaDB and Spark: finding too many only errs on the safe side.
 */
final class Definitions {
  private static final String H2_VIEWS =
      """
      SELECT TABLE_NAME, VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS
      UNION ALL SELECT SYNONYM_NAME, 'TABLE ' || QUOTE_IDENT(SYNONYM_FOR)
      FROM INFORMATION_SCHEMA.SYNONYMS\
      """;
  private static final String POSTGRES_VIEWS =
      """
      SELECT relname, pg_catalog.pg_get_viewdef(oid) FROM pg_catalog.pg_class
      WHERE relkind = 'v' AND oid >= 16384
        AND pg_catalog.upper(relname) = ANY (pg_catalog.string_to_array(?, ','))\
      """;
  private static final String MYSQL_VIEWS =
      """
      SELECT TABLE_NAME, VIEW_DEFINITION FROM information_schema.VIEWS
      WHERE TABLE_SCHEMA = DATABASE() AND FIND_IN_SET(UPPER(TABLE_NAME), ?)\
      """;
  private static final String SQLITE_VIEWS =
      "SELECT name, sql FROM sqlite_master WHERE type = 'view'";

  /** A Java function can commit through the connection that it is handed. */
  private static final String H2_FUNCTIONS =
      """
      SELECT ROUTINE_NAME, 'acts' FROM INFORMATION_SCHEMA.ROUTINES
      WHERE IS_DETERMINISTIC IS DISTINCT FROM 'YES'\
      """;

  /**
   * A read-only transaction holds back a user's SQL, but not compiled code. With one argument,
   * {@code f(x)} can also be written {@code x.f}.
   */
  private static final String POSTGRES_FUNCTIONS =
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

  private static final String MYSQL_FUNCTIONS =
      """
      SELECT ROUTINE_NAME, IF(SQL_DATA_ACCESS LIKE 'MODIFIES%', 'acts', 'varies')
      FROM information_schema.ROUTINES
      WHERE ROUTINE_TYPE = 'FUNCTION' AND FIND_IN_SET(UPPER(ROUTINE_NAME), ?)
        AND (IS_DETERMINISTIC = 'NO' OR SQL_DATA_ACCESS LIKE 'MODIFIES%')\
      """;

  /** A view and its text, or a function and whether it {@code acts} or only {@code varies}. */
  record Definition(String name, String text) {}

  private Definitions() {}

  static List<Definition> views(Connection connection, Product product, Set<String> names)
      throws SQLException {
    return switch (product) {
      case H2 -> find(connection, H2_VIEWS, names);
      case POSTGRES -> find(connection, POSTGRES_VIEWS, names);
      case MYSQL, MARIADB -> find(connection, MYSQL_VIEWS, names);
      case SQLITE -> find(connection, SQLITE_VIEWS, names);
      case SPARK -> SparkDefinitions.views(connection, names);
      case OTHER -> List.of();
    };
  }

  /** Those of the functions that are not declared stable. */
  static List<Definition> functions(Connection connection, Product product, Set<String> names)
      throws SQLException {
    return switch (product) {
      case H2 -> find(connection, H2_FUNCTIONS, names);
      case POSTGRES -> find(connection, POSTGRES_FUNCTIONS, names);
      case MYSQL, MARIADB -> find(connection, MYSQL_FUNCTIONS, names);
      case SPARK -> SparkDefinitions.functions(connection, names);
      case SQLITE, OTHER -> List.of();
    };
  }

  private static List<Definition> find(Connection connection, String sql, Set<String> names)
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
