package dev.unknot.it.fuzz;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The generator knows few functions. This tries all that the driver knows, on awkward values. */
@Command(name = "run.sh fuzz.EveryFunction", description = "Moves every known function around.")
public final class EveryFunction extends Sweep {
  private static final CaseFile USES = CaseFile.load("every-function.sql");
  private static final Pattern ARGUMENT = Pattern.compile("\\{([^}]*)}");
  private static final int KEY_COLUMNS = 2;

  @Option(
      names = {"-f", "--function"},
      description = "A regular expression to find in the calls, such as ROUND(word, 2).")
  private Pattern wanted = Pattern.compile("");

  @Option(
      names = {"-c", "--case"},
      description = "The same for the names of the cases.")
  private Pattern cases = Pattern.compile("");

  public static void main(String[] arguments) {
    System.exit(new EveryFunction().execute(arguments));
  }

  @Override
  void sweep(Database database) throws Exception {
    try (Scratch scratch = database.scratch()) {
      scratch.execute(USES.setupOn(database));
      Referee referee = new Referee(scratch, true);
      List<String> columns =
          referee.original(Query.of("SELECT * FROM p WHERE id = 0")).columns().stream()
              .skip(KEY_COLUMNS)
              .map(column -> column.label().toLowerCase(Locale.ROOT))
              .toList();
      columns.forEach(column -> index(scratch, column));
      for (boolean aggregates : List.of(false, true)) {
        List<Case> uses =
            USES.cases().stream()
                .filter(
                    use ->
                        use.name().startsWith("aggregate-") == aggregates
                            && cases.matcher(use.name()).find())
                .toList();
        for (List<String> spellings :
            aggregates ? Calls.aggregatesOf(database) : Calls.scalarsOf(database)) {
          for (String column : columns) {
            runFirstAccepted(spellings, column, uses, database, referee);
          }
        }
      }
    }
  }

  private static void index(Scratch scratch, String column) {
    try {
      scratch.execute("CREATE INDEX by_%s ON indexed_copy (%s)".formatted(column, column));
    } catch (SQLException refused) {
      // Not every type can have one.
    }
  }

  private void runFirstAccepted(
      List<String> spellings, String column, List<Case> uses, Database database, Referee referee)
      throws SQLException {
    if (spellings.stream().noneMatch(call -> isWanted(call, column))) {
      return;
    }
    for (String call : spellings) {
      String applied = call.replace(Calls.OPERAND, column);
      String result = resultOf(applied, referee);
      if (result == null) {
        continue;
      }
      for (Case use : isWanted(call, column) ? uses : List.<Case>of()) {
        Query query = use.query().withSql(filled(use.query().sql(), call, column, result));
        Answer original = referee.original(query);
        if (!original.failed()) {
          check(String.join(" ", database.id(), applied, use.name()), query, original, referee);
        }
      }
      return;
    }
  }

  private boolean isWanted(String call, String column) {
    return wanted.matcher(call.replace(Calls.OPERAND, column)).find();
  }

  /** One of its values, as a literal; null if the database refuses it or it has none. */
  private static String resultOf(String applied, Referee referee) {
    Answer answer = referee.original(Query.of("SELECT " + applied + " FROM p"));
    return answer.rows().stream()
        .map(row -> row.get(0))
        .filter(Objects::nonNull)
        .findFirst()
        .map(
            value ->
                value instanceof Number
                    ? value.toString()
                    : "'" + value.toString().replace("'", "''") + "'")
        .orElse(null);
  }

  private static String filled(String sql, String call, String column, String result) {
    return ARGUMENT
        .matcher(sql.replace("$k", column))
        .replaceAll(found -> Matcher.quoteReplacement(call.replace(Calls.OPERAND, found.group(1))))
        .replace("$v", result);
  }
}
