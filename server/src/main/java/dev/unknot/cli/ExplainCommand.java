package dev.unknot.cli;

import dev.unknot.run.Explanation;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code unknot explain}. */
@Command(
    name = "explain",
    description = "Show what Unknot would send for a statement, and why, without running it.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class ExplainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private ConnectionOptions database = new ConnectionOptions();

  @Parameters(
      paramLabel = "SQL",
      description = "One statement, or - to read it from standard input. It may hold ? markers.")
  private String statement = "";

  @Override
  public Integer call() throws CannotStartException, SQLException {
    String sql = statement.equals("-") ? TextInput.read(System.in, "standard input") : statement;
    if (sql.isBlank()) {
      throw new CannotStartException("The statement is empty.");
    }
    try (Connection connection = database.connect()) {
      print(explain(connection, sql.strip()));
    }
    return ExitCode.OK;
  }

  private static Explanation explain(Connection unknot, String sql) throws SQLException {
    // Prepared, so that ? is read as a marker.
    try (PreparedStatement explain = unknot.prepareStatement("EXPLAIN REWRITE " + sql);
        ResultSet row = explain.executeQuery()) {
      return Explanation.read(row);
    }
  }

  private void print(Explanation explanation) {
    PrintWriter out = spec.commandLine().getOut();
    out.println("Rewritten: " + (explanation.rewritten() ? "yes" : "no"));
    out.println("Reason:    " + explanation.reason());
    if (!explanation.rules().isBlank()) {
      out.println("Rules:     " + explanation.rules());
    }
    // The SQL is not indented: that would change a literal that spans lines.
    out.printf("%nSQL sent:%n%s%n", SqlLayout.of(explanation.sql()));
    printPlan(out, explanation.rewritten() ? "Plan before" : "Plan", explanation.planBefore());
    if (explanation.rewritten()) {
      printPlan(out, "Plan after", explanation.planAfter());
    }
    out.flush();
  }

  private static void printPlan(PrintWriter out, String heading, String plan) {
    if (!plan.isBlank()) {
      out.printf("%n%s:%n%s", heading, plan.indent(2));
    }
  }
}
