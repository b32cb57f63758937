package dev.unknot.jdbc.readonly;

import dev.unknot.dialect.Queries;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Where strings, names and comments end, in one session. */
public record Syntax(
    Product product, boolean backslashEscapes, boolean doubleQuotedStrings, boolean bracketNames) {

  /** The syntax under the product's default settings. */
  public static Syntax usual(Product product) {
    boolean likeC = product.isMySqlFamily() || product == Product.SPARK;
    return new Syntax(product, likeC, likeC, product == Product.SQLITE);
  }

  /** The syntax under the session's present settings. */
  public static Syntax of(Connection connection) throws SQLException {
    Product product = Product.of(connection);
    return switch (product) {
      case H2 -> {
        String mode =
            value(
                connection,
                "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME ="
                    + " 'MODE'");
        yield new Syntax(product, false, false, mode.equalsIgnoreCase("MSSQLServer"));
      }
      case POSTGRES -> {
        String standard = value(connection, "SHOW standard_conforming_strings");
        yield new Syntax(product, standard.equals("off"), false, false);
      }
      case MYSQL, MARIADB -> {
        String mode = value(connection, "SELECT @@sql_mode");
        yield new Syntax(
            product,
            !mode.contains("NO_BACKSLASH_ESCAPES"),
            !mode.contains("ANSI_QUOTES"),
            mode.contains("MSSQL"));
      }
      case SPARK -> {
        boolean names = isOn(connection, "enabled") && isOn(connection, "doubleQuotedIdentifiers");
        yield new Syntax(product, true, !names, false);
      }
      case SQLITE, OTHER -> usual(product);
    };
  }

  /** The tokens of any text, without its comments. */
  public List<Word> words(String sql) {
    return new WordScanner(sql, this).scan();
  }

  private static boolean isOn(Connection spark, String ansiSetting) throws SQLException {
    return new Queries(spark).plain("SET spark.sql.ansi." + ansiSetting).get(0).isTrue(1);
  }

  private static String value(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      return row.next() ? String.valueOf(row.getString(1)) : "";
    }
  }
}
