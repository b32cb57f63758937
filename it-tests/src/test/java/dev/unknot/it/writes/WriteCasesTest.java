package dev.unknot.it.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Holds each write of the case files against the raw driver, at the two usual isolation levels. The
 * marks hold at the database's default level, with the default settings.
 */
class WriteCasesTest {
  private static final Pattern TABLE = Pattern.compile("CREATE TABLE (\\w+)");
  private static final List<Integer> LEVELS =
      List.of(Connection.TRANSACTION_READ_COMMITTED, Connection.TRANSACTION_REPEATABLE_READ);

  @OnEachDatabase
  void trapsHaveTheSameEffect(Database database) throws SQLException {
    assertThat(faults(CaseFile.load("writes/traps.sql"), database)).isEmpty();
  }

  @OnEachDatabase
  void formsAreSentWhereTheyAreSafe(Database database) throws SQLException {
    assertThat(faults(CaseFile.load("writes/forms.sql"), database)).isEmpty();
  }

  private static String faults(CaseFile file, Database database) throws SQLException {
    StringBuilder faults = new StringBuilder();
    try (Scratch scratch = database.scratchOnDefaults()) {
      scratch.execute(file.setupOn(database));
      Connection raw = scratch.raw();
      int usual = raw.getTransactionIsolation();
      List<Connection> swapped = new ArrayList<>(List.of(scratch.forced()));
      if (database.isMySqlFamily()) {
        swapped.add(
            scratch.unknot(
                "unknot.mode=always", "unknot.fallback=false", "unknot.writes=any-locks"));
      }
      for (int level : database == Database.SQLITE ? List.of(usual) : LEVELS) {
        for (Connection connection : Stream.concat(Stream.of(raw), swapped.stream()).toList()) {
          connection.setTransactionIsolation(level);
          connection.setAutoCommit(false);
        }
        for (Case each : file.cases().stream().filter(it -> it.on().contains(database)).toList()) {
          List<String> tables = tables(file, each, database);
          Effect original = Effect.of(raw, each.query(), tables);
          for (Connection connection : swapped) {
            boolean marked = level == usual && connection.equals(swapped.get(0));
            String fault = fault(each, original, connection, tables, database, marked);
            faults.append(
                fault.isEmpty() ? "" : "%n%s, level %d: %s".formatted(each.name(), level, fault));
          }
        }
      }
    }
    return faults.toString();
  }

  private static String fault(
      Case each,
      Effect original,
      Connection swapped,
      List<String> tables,
      Database database,
      boolean marked)
      throws SQLException {
    Explanation explained = Explanation.of(swapped, each.query());
    swapped.rollback();
    Effect ours = Effect.of(swapped, each.query(), tables);
    Case.Mark mark = marked ? each.markOn(database) : Case.Mark.NONE;
    if (original.result().failed() != each.fails()) {
      return "the original gives " + original.result();
    } else if (mark == (ours.rewritten() ? Case.Mark.PASS : Case.Mark.REWRITE)) {
      return "it must " + mark + "\n" + explained;
    }
    return original
        .differenceOf(ours, Comparison.of(database, false))
        .map(difference -> difference + "\n" + explained)
        .orElse("");
  }

  private static List<String> tables(CaseFile file, Case each, Database database) {
    String made = each.query().sql() + String.join(" ", file.setupOn(database));
    return TABLE.matcher(made).results().map(table -> table.group(1)).toList();
  }
}
