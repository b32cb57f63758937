package dev.unknot.dialect.spark;

import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Reading;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.Word;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to read from Spark without writing. */
public final class SparkReading extends Reading {
  /** Under any settings. */
  static final Set<Lexing> LEXING =
      EnumSet.of(
          Lexing.NESTED_COMMENTS,
          Lexing.UNICODE_BLANKS,
          Lexing.BACKSLASH_ESCAPES,
          Lexing.BACKTICK_NAMES,
          Lexing.RAW_STRINGS,
          Lexing.PREPROCESSES);

  /** IDENTIFIER computes a name, which could be that of any function. */
  private static final Set<String> ACTING =
      Set.of("REFLECT TRY_REFLECT JAVA_METHOD IDENTIFIER".split(" "));

  private static final Pattern VIEW_TEXT =
      Pattern.compile(
          "(?s)\nView Text: (.*?)\nView (Original Text|Schema Mode|Catalog and \\w+): ");

  @Override
  public Set<Lexing> usualLexing() {
    return plus(LEXING, Lexing.DOUBLE_QUOTED_STRINGS, true);
  }

  @Override
  public Set<Lexing> lexing(Connection connection) throws SQLException {
    boolean names = isOn(connection, "enabled") && isOn(connection, "doubleQuotedIdentifiers");
    return plus(LEXING, Lexing.DOUBLE_QUOTED_STRINGS, !names);
  }

  private static boolean isOn(Connection spark, String ansiSetting) throws SQLException {
    return new Queries(spark).plain("SET spark.sql.ansi." + ansiSetting).get(0).isTrue(1);
  }

  @Override
  public Set<String> actingFunctions() {
    return ACTING;
  }

  @Override
  public @Nullable String effect(Word word, Word next) {
    return word.is("USING") && next.kind() == Word.Kind.STRING ? "it runs a script" : null;
  }

  @Override
  public List<Definition> views(Connection connection, Set<String> names) throws SQLException {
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
  @Override
  public List<Definition> functions(Connection connection, Set<String> names) throws SQLException {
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

  /** Spark has no way to, and its driver throws on the flag. */
  @Override
  public void forbidWrites(Connection connection) {}

  /** The driver holds a cancel back for up to five seconds. */
  @Override
  public void prepare(Connection connection, Duration timeout) throws SQLException {
    execute(connection, "SET spark.sql.thriftServer.queryTimeout = " + (timeout.toSeconds() + 1));
  }

  @Override
  public String limit(long rows) {
    return "LIMIT " + rows;
  }

  /** Hive's driver lacks getBytes. It gives a map as text. */
  @Override
  public @Nullable Getter getter(int type) {
    return type == Types.BINARY || type == Types.JAVA_OBJECT ? ResultSet::getObject : null;
  }
}
