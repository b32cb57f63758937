package dev.unknot.jdbc.readonly;

import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.jdbc.readonly.Definitions.Definition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spark's views and functions in the current database. It has commands for them, not tables. */
final class SparkDefinitions {
  private static final Pattern VIEW_TEXT =
      Pattern.compile(
          "(?s)\nView Text: (.*?)\nView (Original Text|Schema Mode|Catalog and \\w+): ");

  private SparkDefinitions() {}

  static List<Definition> views(Connection connection, Set<String> names) throws SQLException {
    List<Definition> found = new ArrayList<>();
    String pattern =
        names.stream().filter(name -> name.matches("\\w+")).collect(Collectors.joining("|"));
    if (pattern.isEmpty()) {
      return found;
    }
    for (Row table : show(connection, "SHOW TABLE EXTENDED LIKE '" + pattern + "'")) {
      Matcher text = VIEW_TEXT.matcher(table.text(3));
      if (text.find()) {
        found.add(new Definition(table.text(1).toUpperCase(Locale.ROOT), text.group(1)));
      }
    }
    return found;
  }

  /** Spark does not say of most users' functions whether they are stable. */
  static List<Definition> functions(Connection connection, Set<String> names) throws SQLException {
    List<Definition> found = new ArrayList<>();
    for (Row function :
        names.isEmpty() ? List.<Row>of() : show(connection, "SHOW USER FUNCTIONS")) {
      String name = function.text(0).replaceFirst(".*\\.", "").toUpperCase(Locale.ROOT);
      if (names.contains(name)) {
        found.add(new Definition(name, "varies"));
      }
    }
    return found;
  }

  private static List<Row> show(Connection connection, String command) throws SQLException {
    try {
      return new Queries(connection).plain(command);
    } catch (SQLException e) {
      // A catalogue plug-in that has no views or functions.
      if (Failures.hasState(e, "0A000")) {
        return List.of();
      }
      throw e;
    }
  }
}
