package dev.unknot.it.fuzz;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import dev.unknot.it.fuzz.generate.Rarity;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A random query seldom has both a given type and a given use of it. This tries every pair. */
@Command(name = "run.sh fuzz.EveryType", description = "Runs the usual queries on every type.")
public final class EveryType extends Sweep {
  private static final CaseFile USES = CaseFile.load("every-type.sql");
  private static final String[] INDEXES = {
    "CREATE INDEX p_k ON p (k)", "CREATE INDEX c_k ON c (k, n)", "CREATE INDEX c_p ON c (p_id, k)"
  };

  @Option(
      names = {"-t", "--type"},
      description = "A regular expression to find in the types' declarations.")
  private Pattern types = Pattern.compile("");

  public static void main(String[] arguments) {
    System.exit(new EveryType().execute(arguments));
  }

  @Override
  void sweep(Database database) throws SQLException {
    for (Rarity rarity : Rarity.all(database)) {
      for (String type : new LinkedHashSet<>(rarity.declarations())) {
        if (types.matcher(type).find()) {
          run(database, type, sql -> filled(sql, database, type, rarity.literals()));
        }
      }
    }
  }

  private static String filled(String sql, Database database, String type, List<String> values) {
    String text = database.isMySqlFamily() ? sql.replace("IS NOT DISTINCT FROM", "<=>") : sql;
    for (int i = 1; i <= 3; i++) {
      text = text.replace("$" + i, values.get(Math.floorMod(-i, values.size())));
    }
    return text.replace("$type", type);
  }

  private void run(Database database, String type, UnaryOperator<String> fill) throws SQLException {
    for (boolean indexed : List.of(false, true)) {
      try (Scratch scratch = database.scratch()) {
        scratch.execute(Arrays.stream(USES.setupOn(database)).map(fill).toArray(String[]::new));
        if (!indexed || index(scratch)) {
          Referee referee = new Referee(scratch, false);
          for (Case use : USES.cases()) {
            String title =
                "%s %s%s %s".formatted(database.id(), type, indexed ? " indexed" : "", use.name());
            Query query = use.query().withSql(fill.apply(use.query().sql()));
            // Where the type does not allow the use, the error must stay.
            check(title, query, referee.original(query), referee);
          }
        }
      }
    }
  }

  /** False if the type can have no index. */
  private static boolean index(Scratch scratch) {
    try {
      scratch.execute(INDEXES);
      return true;
    } catch (SQLException refused) {
      return false;
    }
  }
}
