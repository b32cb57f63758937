package dev.unknot.dialect.mysql;

import dev.unknot.dialect.Dialect;
import java.util.Set;

/**
 * MySQL 8.0.31 and later, and MariaDB 10.6 and later.
 *
 * @param sqlMode the session's sql_mode, in upper case
 * @param caseSensitiveTables whether lower_case_table_names is 0
 */
public record MySqlDialect(boolean mariaDb, Set<String> sqlMode, boolean caseSensitiveTables)
    implements Dialect {
  @Override
  public String name() {
    return mariaDb ? "MariaDB" : "MySQL";
  }
}
