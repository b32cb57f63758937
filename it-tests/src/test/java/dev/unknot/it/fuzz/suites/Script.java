package dev.unknot.it.fuzz.suites;

import dev.unknot.it.Database;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Takes the plain SQL out of a test file of MariaDB, MySQL, PostgreSQL or SQLite. */
final class Script {
  /** Stands where a file starts again on an empty database. */
  static final String RESET = "RESET";

  private static final Pattern TCL_BLOCK =
      Pattern.compile(
          "(?m)(?:execsql(?:_test\\s+\\S+)?|db eval|^\\s*\\d+)\\s*\\{([^{}]*)}|reset_db|forcedelete test\\.db");
  private static final Pattern STATEMENT =
      Pattern.compile("(?:[^;'\"`]++|'[^']{0,4000}+'|\"[^\"]{0,4000}+\"|`[^`]{0,4000}+`|['\"`])++");
  private static final Pattern NOT_SQL =
      Pattern.compile("(?ms)\\$(\\w*)\\$.*?\\$\\1\\$|^\\s*[#\\\\{}].*?$|--.*?$");
  private static final Pattern BEFORE_QUERY =
      Pattern.compile(
          "(?is)^(let\\s+\\$\\w+\\s*=|explain\\s*(\\([^)]*\\)|extended|query plan)?)\\s*(?=select|with)");
  private static final Pattern ON_TABLES =
      Pattern.compile(
          "(?is)((create|drop|alter)\\s+(or\\s+replace\\s+|algorithm\\s*=\\s*\\w+\\s+|unique\\s+)*"
              + "(table|view|index|domain|type)|insert|replace|update|delete|analyze|truncate|[(\\s]*select|with)\\b.*");

  /** Whatever reaches beyond the scratch database, waits, or gives a new answer each time. */
  private static final Pattern UNWANTED =
      Pattern.compile(
          "(?i)file|directory|tablespace|connect|federated|spider|dblink|attach|extension|_schema|pg_[a-z]|\\blo_"
              + "|set_config|mysql\\.|mysqltest|\\btest\\.|db\\d\\.|_lock|sleep|benchmark|[$@]|\\d{6}\\)|_to_\\d{6}"
              + "|rand(om)?\\(|uuid\\w*\\(|now\\(|sysdate|current_|curdate|curtime");

  private static final Pattern DROP =
      Pattern.compile(
          "(?is)drop\\s+(table|view)\\s+(?:if\\s+exists\\s+)?([\\w\\s,]+?)(\\s+cascade)?");

  private Script() {}

  static List<String> statements(String text, Database database) {
    List<MatchResult> blocks = TCL_BLOCK.matcher(text).results().toList();
    if (!text.contains("execsql")) {
      return split(text, database);
    }
    List<String> statements = new ArrayList<>();
    for (MatchResult block : blocks) {
      statements.addAll(block.group(1) == null ? List.of(RESET) : split(block.group(1), database));
    }
    return statements;
  }

  static boolean isQuery(String sql) {
    return sql.matches("(?is)(select|with|\\().*")
        && !sql.matches("(?is).*\\b(insert|update|delete|into)\\s.*");
  }

  private static List<String> split(String text, Database database) {
    return STATEMENT
        .matcher(NOT_SQL.matcher(text).replaceAll(""))
        .results()
        .map(found -> BEFORE_QUERY.matcher(found.group().strip()).replaceFirst(""))
        .map(sql -> sql.replaceFirst("(?i)^create\\s+temp(orary)?\\s", "CREATE "))
        .filter(sql -> ON_TABLES.matcher(sql).matches() && !UNWANTED.matcher(sql).find())
        .flatMap(sql -> respelled(sql, database).stream())
        .toList();
  }

  /** Lets one database's file set up and clear its tables on another. */
  private static List<String> respelled(String sql, Database database) {
    var drop = DROP.matcher(sql);
    if (!drop.matches()) {
      return List.of(
          database.isMySqlFamily() ? sql : sql.replaceAll("(?i)engine\\s*=\\s*\\w+", ""));
    }
    String cascade = database == Database.POSTGRES || database == Database.H2 ? " CASCADE" : "";
    return Arrays.stream(drop.group(2).split(","))
        .map(name -> "DROP " + drop.group(1) + " IF EXISTS " + name.strip() + cascade)
        .toList();
  }
}
