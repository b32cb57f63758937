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
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The generator knows few functions. This tries all that the driver knows, on awkward values. */
@Command(name = "run.sh fuzz.EveryFunction", description = "Moves every known function around.")
public final class EveryFunction implements Callable<Integer> {
  private static final CaseFile USES = CaseFile.load("every-function.sql");
  private static final Pattern ARGUMENT = Pattern.compile("\\{([^}]*)}");
  private static final List<String> COLUMNS =
      List.of("whole big exact wide narrow word fixed born moment clock flag".split(" "));

  @Option(
      names = {"-d", "--database"},
      split = ",",
      description = "Default: all that are available.")
  private List<Database> databases = Database.allAvailable();

  @Option(
      names = {"-f", "--function"},
      description = "A regular expression to find in the calls, such as ROUND(word, 2).")
  private Pattern wanted = Pattern.compile("");

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  private boolean help;

  private final Sweep sweep = new Sweep();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new EveryFunction())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    for (Database database : databases) {
      try (Scratch scratch = database.scratch()) {
        scratch.execute(USES.setupOn(database));
        Referee referee = new Referee(scratch, true);
        for (List<String> spellings : Calls.of(database)) {
          for (String column : COLUMNS) {
            runFirstAccepted(spellings, column, database, referee);
          }
        }
      }
    }
    return sweep.finish();
  }

  private void runFirstAccepted(
      List<String> spellings, String column, Database database, Referee referee)
      throws SQLException {
    Query any = USES.cases().get(0).query();
    for (String call : spellings) {
      String applied = call.replace(Calls.OPERAND, column);
      if (givesValue(referee.original(any.withSql("SELECT " + applied + " FROM p")))) {
        if (wanted.matcher(applied).find()) {
          run(database.id() + " " + applied, call, column, referee);
        }
        return;
      }
    }
  }

  private static boolean givesValue(Answer answer) {
    return !answer.failed() && answer.rows().stream().anyMatch(row -> row.get(0) != null);
  }

  private void run(String title, String call, String column, Referee referee) throws SQLException {
    for (Case use : USES.cases()) {
      String sql =
          ARGUMENT
              .matcher(use.query().sql().replace("$k", column))
              .replaceAll(
                  found -> Matcher.quoteReplacement(call.replace(Calls.OPERAND, found.group(1))));
      Query query = use.query().withSql(sql);
      Answer original = referee.original(query);
      if (!original.failed()) {
        sweep.check(title + " " + use.name(), query, original, referee);
      }
    }
  }
}
