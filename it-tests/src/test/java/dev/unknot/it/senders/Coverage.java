package dev.unknot.it.senders;

import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Finding;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import dev.unknot.plan.Budget;
import dev.unknot.plan.Context;
import dev.unknot.plan.bind.Binder;
import dev.unknot.plan.bind.Bound;
import dev.unknot.quirk.Quirks;
import dev.unknot.sql.Statement;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells whether statements reach the rules, and whether all that is made of them keeps the answer.
 */
public final class Coverage {
  private final Referee referee;
  private final List<String> declined = new ArrayList<>();
  private final List<String> wrong = new ArrayList<>();
  private int statements;
  private int rewritten;

  public Coverage(Scratch scratch) throws SQLException {
    this.referee = new Referee(scratch, false);
  }

  /**
   * Prints what is declined of a case file's statements, and why.
   *
   * @param arguments databases, separated by commas, and the file's path
   */
  public static void main(String[] arguments) throws SQLException {
    CaseFile file = CaseFile.read(Path.of(arguments[1]));
    for (Database database : Database.listOf(arguments[0])) {
      try (Scratch scratch = database.scratch()) {
        scratch.execute(file.setupOn(database));
        Coverage coverage = new Coverage(scratch);
        coverage.add(file, database);
        System.out.println(database.id() + ": " + coverage);
      }
    }
  }

  public void add(CaseFile file, Database database) throws SQLException {
    for (Case each : file.cases()) {
      if (each.on().contains(database)) {
        add(each.name(), each.query(), each.fails());
      }
    }
  }

  public void add(String name, Query query, boolean fails) throws SQLException {
    statements++;
    Answer original = referee.original(query);
    if (original.failed() && !fails) {
      wrong.add(name + ": the original fails: " + original.failure().getMessage());
      return;
    }
    String obstacle = obstacle(query.sql(), query.prepared());
    if (!obstacle.isEmpty()) {
      declined.add(name + ": " + obstacle);
    }
    Referee.Verdict verdict = referee.judge(query, original);
    rewritten += verdict.explanation().rewritten() ? 1 : 0;
    for (Finding finding : verdict.findings()) {
      wrong.add(name + ": " + query.sql() + "\n" + finding);
    }
  }

  public int statements() {
    return statements;
  }

  public List<String> declined() {
    return declined;
  }

  public List<String> wrong() {
    return wrong;
  }

  /** Why no rule would see the statement, or it could not be written back; else empty. */
  public String obstacle(String sql, boolean prepared) throws SQLException {
    Request request = referee.request(sql, prepared);
    Outcome written = Planner.roundTrip(request);
    if (written.forms().isEmpty()) {
      return written.reason();
    }
    Statement statement = new Statement(request.sql(), request.dialect(), request.prepared());
    Context context = new Context(request.dialect(), new Budget(statement.tokenCount()));
    Bound bound = Binder.bind(statement.parse(), context, request.catalog(), true);
    return Objects.requireNonNullElse(
        bound.hazard() == null ? Quirks.hazard(bound, context) : bound.hazard(), "");
  }

  @Override
  public String toString() {
    String counts =
        "%d of %d planned, %d rewritten"
            .formatted(statements - declined.size(), statements, rewritten);
    return Stream.of(List.of(counts), declined, wrong)
        .flatMap(List::stream)
        .collect(Collectors.joining("\n  "));
  }
}
