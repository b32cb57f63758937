package dev.unknot.compare.input;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import dev.unknot.guard.SessionSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows what the statements of one script or one logged session do to those after them. */
public final class SessionTrack {
  /** They change no answer, and the comparison needs them as it has set them. */
  private static final Pattern OURS =
      Pattern.compile(
          ".*(timeout|read_only|isolation)|autocommit|max_(execution|statement)_time|application_name");

  /** In another character set, the database could read a text differently from the guard. */
  private static final Pattern CHARACTER_SET =
      Pattern.compile("names|character.*|charset|client_encoding");

  private static final Pattern SETS_PATH =
      Pattern.compile(
          "(?is)SELECT\\s+(?:pg_catalog\\.)?set_config\\s*\\(\\s*'search_path'\\s*,\\s*'([^']*)'\\s*,\\s*(true|false)\\s*\\)");

  /** Elsewhere than on the servers, a SET may be for the whole database and for good. */
  private static final Set<String> OF_ANY_SESSION =
      Set.of("timezone", "schema", "use", "schema_search_path");

  private final Lexicon lexicon;
  private final List<SessionSetting> lasting = new ArrayList<>();
  private final List<SessionSetting> untilCommit = new ArrayList<>();
  private @Nullable String obstacle;

  public SessionTrack(Lexicon lexicon) {
    this.lexicon = lexicon;
  }

  /** For the next statement. */
  public Entry.Setup setup() {
    return new Entry.Setup(
        Stream.concat(lasting.stream(), untilCommit.stream()).toList(), obstacle);
  }

  /** Takes note of a statement, and tells whether it is a setting that needs no further word. */
  public boolean follow(String sql, List<Word> words, String place) {
    Word first = Word.at(words, 0);
    Word second = Word.at(words, 1);
    if (first.is("COMMIT", "END") || (first.is("ROLLBACK") && !second.is("TO"))) {
      untilCommit.clear();
      return false;
    } else if (first.is("RESET", "DISCARD") && second.is("ALL")) {
      lasting.clear();
      untilCommit.clear();
      return true;
    }
    Matcher path = SETS_PATH.matcher(sql);
    boolean taken;
    if (path.matches()) {
      String value =
          path.group(1).isBlank()
              ? "''"
              : path.group(1).replace("$user", "\"$user\"").replace("\"\"$user\"\"", "\"$user\"");
      taken = take("SET search_path = " + value, path.group(2).equalsIgnoreCase("true"));
    } else if (first.is("SET") && second.is("LOCAL")) {
      taken = take("SET" + sql.substring(second.end()), lexicon.product() == Product.POSTGRES);
    } else {
      taken = first.is("SET", "RESET", "USE") && take(sql, false);
    }
    if (!taken && obstacle == null && (path.matches() || changesMeaning(words))) {
      obstacle = "it follows a change of its session that cannot be repeated here, at " + place;
    }
    return taken;
  }

  private boolean take(String sql, boolean local) {
    SessionSetting setting = SessionSetting.of(lexicon, sql).orElse(null);
    if (setting == null) {
      return false;
    }
    String name = setting.name();
    if (OURS.matcher(name).matches()) {
      return true;
    } else if (CHARACTER_SET.matcher(name).matches()) {
      return sql.matches("(?is).*(utf-?8|NULL).*");
    }
    Product product = lexicon.product();
    if (product != Product.POSTGRES
        && !product.isMySqlFamily()
        && !OF_ANY_SESSION.contains(name)
        && !name.startsWith("@")) {
      return false;
    }
    List<SessionSetting> settings = local ? untilCommit : lasting;
    settings.removeIf(earlier -> earlier.name().equals(name));
    settings.add(setting);
    return true;
  }

  /** Whether the statement may change what later names or expressions stand for. */
  private static boolean changesMeaning(List<Word> words) {
    Word first = Word.at(words, 0);
    Word second = Word.at(words, 1);
    Word third = Word.at(words, 2);
    if (first.is("SET")) {
      return Stream.of(second, third)
          .noneMatch(
              word ->
                  word.is("TRANSACTION", "CHARACTERISTICS", "CONSTRAINTS", "GLOBAL", "STATEMENT"));
    }
    return first.is("USE", "ATTACH", "CONNECT")
        || (first.is("\\") && second.is("C", "CONNECT", "U", "R"))
        || (first.is(".") && second.is("OPEN"))
        || (first.is("PRAGMA") && second.is("CASE_SENSITIVE_LIKE"))
        || (first.is("CREATE")
            && (second.is("TEMP", "TEMPORARY") || third.is("TEMP", "TEMPORARY")));
  }
}
