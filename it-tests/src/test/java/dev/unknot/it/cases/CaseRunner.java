package dev.unknot.it.cases;

import dev.unknot.choose.Planner;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Difference;
import dev.unknot.it.answer.ErrorKind;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Finding;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import dev.unknot.it.cases.Case.Mark;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs the cases of one file on one database. */
final class CaseRunner implements AutoCloseable {
  private final CaseFile file;
  private final Database database;
  private final boolean anyVersion;
  private Scratch scratch;
  private Referee referee;

  /** What a case showed. It passed if there are no findings. */
  record Result(String title, Case checked, Explanation explanation, List<Finding> findings) {
    @Override
    public String toString() {
      StringBuilder text = new StringBuilder(title + " (" + checked.about() + ")\n");
      text.append(("original: " + checked.query().sql()).indent(2));
      if (!checked.query().parameters().isEmpty()) {
        text.append("  params: ").append(checked.query().valueSets()).append('\n');
      }
      if (findings.isEmpty()) {
        text.append(explanation.toString().indent(2));
      }
      findings.forEach(finding -> text.append(finding.toString().indent(2)));
      return text.toString();
    }
  }

  CaseRunner(CaseFile file, Database database) {
    this(file, database, false);
  }

  /** On another version than a file was written on, parts of its setup may be refused. */
  CaseRunner(CaseFile file, Database database, boolean anyVersion) {
    this.anyVersion = anyVersion;
    this.file = file;
    this.database = database;
  }

  /** The cases for this database in whose names the regular expression is found. */
  List<Case> cases(String names) {
    Pattern pattern = Pattern.compile(names);
    return file.cases().stream()
        .filter(each -> each.on().contains(database) || each.isBorrowedBy(database))
        .filter(each -> pattern.matcher(each.name()).find())
        .toList();
  }

  String title(Case checked) {
    return database.id() + " " + file.name() + " " + checked.name();
  }

  Result run(Case checked) throws SQLException {
    return run(checked, referee().original(checked.query()));
  }

  /** Empty if the case is a borrowed one whose text the database refuses. */
  Optional<Result> runIfAccepted(Case checked) throws SQLException {
    Answer original = referee().original(checked.query());
    boolean refused =
        checked.isBorrowedBy(database)
            && original.failed()
            && !checked.fails()
            && EnumSet.of(ErrorKind.OTHER, ErrorKind.UNSUPPORTED)
                .contains(ErrorKind.of(original.failure()));
    return refused ? Optional.empty() : Optional.of(run(checked, original));
  }

  /**
   * For another version than the case was written on, where only the answers must agree. Empty if
   * that version cannot run the original.
   */
  Optional<Result> runForAnswers(Case checked) throws SQLException {
    Answer original = referee().original(checked.query());
    if (original.failed() && !ErrorKind.of(original.failure()).comesFromRows()) {
      return Optional.empty();
    }
    List<Finding> findings = new ArrayList<>();
    Result result = run(checked, original);
    result.findings().stream()
        .filter(it -> !it.path().matches("(mark|original).*"))
        .forEach(findings::add);
    return Optional.of(new Result(result.title(), checked, result.explanation(), findings));
  }

  private Result run(Case checked, Answer original) throws SQLException {
    Query query = checked.query();
    List<Finding> findings = new ArrayList<>();
    if (original.failed() != checked.fails() && !checked.isBorrowedBy(database)) {
      String detail = original.failed() ? original.failure().getMessage() : "it succeeds";
      findings.add(new Finding("original", new Difference("not as the case says", detail), ""));
    }
    Explanation explanation = check(checked, query, original, findings);
    if (!query.prepared() && findings.isEmpty()) {
      Query prepared = query.asPrepared();
      List<Finding> whenPrepared = new ArrayList<>();
      check(checked, prepared, referee.original(prepared), whenPrepared);
      whenPrepared.forEach(
          f -> findings.add(new Finding(f.path() + ", prepared", f.difference(), f.context())));
    }
    return new Result(title(checked), checked, explanation, findings);
  }

  private Explanation check(Case checked, Query query, Answer original, List<Finding> findings)
      throws SQLException {
    Referee.Verdict verdict =
        checked.cutsTies() ? referee.judgeSent(query, original) : referee.judge(query, original);
    findings.addAll(verdict.findings());
    if (findings.isEmpty()) {
      findings.addAll(referee.judgeAuto(query, original));
    }
    Explanation explanation = verdict.explanation();
    Mark mark = checked.markOn(database);
    if (mark != Mark.NONE && explanation.rewritten() != (mark == Mark.REWRITE)) {
      String kind = mark == Mark.REWRITE ? "must rewrite" : "must pass";
      findings.add(new Finding("mark", new Difference(kind, explanation.toString()), ""));
    }
    if (!checked.exempts(database)) {
      List<String> offered =
          verdict.forms().stream().flatMap(form -> form.rules().stream()).toList();
      checkRules(
          "rule ",
          checked.rules(),
          List.of(explanation.rules().split(", ")),
          explanation,
          findings);
      checkRules("offer ", checked.offers(), offered, explanation, findings);
    }
    return explanation;
  }

  private static void checkRules(
      String mark,
      List<String> expected,
      List<String> applied,
      Explanation explanation,
      List<Finding> findings) {
    for (String rule : expected) {
      String name = rule.replace("!", "");
      if (!Planner.ruleNames().contains(name) || applied.contains(name) == rule.startsWith("!")) {
        findings.add(new Finding("mark", new Difference(mark + rule, explanation.toString()), ""));
      }
    }
  }

  private Referee referee() throws SQLException {
    if (referee == null) {
      close();
      scratch = database.scratchOnDefaults();
      setUp(scratch.raw());
      referee = new Referee(scratch, false);
    }
    return referee;
  }

  private void setUp(Connection connection) throws SQLException {
    try (connection;
        Statement statement = connection.createStatement()) {
      for (String sql : file.setupOn(database)) {
        try {
          statement.execute(sql);
        } catch (SQLException refused) {
          if (!anyVersion) {
            throw refused;
          }
          System.out.println("The setup of " + file.name() + " goes on without: " + sql);
        }
      }
    }
  }

  @Override
  public void close() throws SQLException {
    if (scratch != null) {
      scratch.close();
      scratch = null;
      referee = null;
    }
  }
}
