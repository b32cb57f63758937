package dev.unknot.it.fuzz;

import dev.unknot.choose.Planner;
import dev.unknot.it.Database;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Difference;
import dev.unknot.it.answer.ErrorKind;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Finding;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee.Verdict;
import dev.unknot.it.fuzz.generate.Schema;
import dev.unknot.it.fuzz.generate.Sql;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One generated query, from drawing it to reporting on it. */
final class Trial {
  private static final int MOST_DRAWS = 4;
  private static final int MOST_DRAWS_OF_VALID = 12;

  /** An empty result hides most faults, so only one query in this many is taken as it comes. */
  private static final int FIRST_DRAW_EVERY = 7;

  /** Texts that the driver never sends are run, or bound again, for one query in this many. */
  private static final int THOROUGH_EVERY = 11;

  /** To some databases, a statement's max rows are a LIMIT that changes the plan. */
  private static final int MAX_ROWS_EVERY = 3;

  private static final int MAX_ROWS = 2;

  private final Fuzzer.Settings settings;
  private final Report report;
  private final Arena arena;
  private final int number;
  private Sql sql;
  private volatile Query query;
  private Answer original;
  private boolean runningRewrites;

  Trial(Fuzzer.Settings settings, Report report, Arena arena, int number) {
    this.settings = settings;
    this.report = report;
    this.arena = arena;
    this.number = number;
  }

  void run() throws SQLException {
    draw();
    if (!countOriginal()) {
      return;
    }
    switch (settings.aim()) {
      case REWRITES -> judge();
      case ORACLE -> oracleWavers();
      case STOPS -> stop();
    }
  }

  private void stop() throws SQLException {
    for (Query text : new Stops(arena.referee(), number).of(query)) {
      query = text;
      runningRewrites = true;
      arena.referee().original(text).requireServer();
    }
  }

  /** A crash is Unknot's fault only if a rewrite caused it. */
  void reportCrash(SQLException cause) {
    String path = runningRewrites ? "a rewrite" : "the raw driver";
    Finding finding = new Finding(path, new Difference("lost the server", cause.getMessage()), "");
    if (runningRewrites) {
      report.failures.add(finding.sort());
    } else {
      report.crashes++;
    }
    Schema used = arena.schema().onlyTablesIn(query.sql());
    report.show(new Example(used, query, false, finding), toString());
  }

  String activity() {
    return arena.referee().activity();
  }

  void reportHang() {
    Finding finding = new Finding("the run", new Difference("hung", activity()), "");
    report.failures.add(finding.sort());
    Schema used = arena.schema().onlyTablesIn(query.sql());
    report.show(new Example(used, query, false, finding), toString());
  }

  @Override
  public String toString() {
    return settings.name(number);
  }

  private void draw() {
    int draws = number % FIRST_DRAW_EVERY == 0 ? 1 : MOST_DRAWS;
    for (int draw = 0; draw < draws || (draw < MOST_DRAWS_OF_VALID && lacksOperation()); draw++) {
      sql = settings.query(arena.schema(), number, draw);
      query = sql.toQuery().cutTo(number % MAX_ROWS_EVERY == 1 ? MAX_ROWS : 0);
      original = arena.referee().original(query);
      if (original.failed() ? !lacksOperation() : !original.rows().isEmpty()) {
        return;
      }
    }
  }

  /** Whether the query may have asked of a rare type what that does not have, such as an order. */
  private boolean lacksOperation() {
    return original.failed()
        && ErrorKind.of(original.failure()) != ErrorKind.CONNECTION
        && !ErrorKind.of(original.failure()).comesFromRows()
        && query.sql().contains("rare");
  }

  /** Whether there is an answer to compare with. */
  private boolean countOriginal() throws SQLException {
    report.queries++;
    original.requireServer();
    if (!original.failed()) {
      report.nonEmpty += original.rows().isEmpty() ? 0 : 1;
      return true;
    }
    ErrorKind kind = ErrorKind.of(original.failure());
    switch (kind) {
      case DATA, TOO_MANY_ROWS -> report.errorsFromRows++;
      case OTHER, UNSUPPORTED -> report.invalid.add(original.failure().getMessage());
      case TIMEOUT -> report.timedOut++;
      case CONNECTION -> throw original.failure();
    }
    // Spark refuses many sound correlations, and takes long to say so again.
    return !(kind == ErrorKind.OTHER && settings.database() == Database.SPARK)
        && kind != ErrorKind.TIMEOUT
        && kind != ErrorKind.UNSUPPORTED;
  }

  private boolean isThorough() {
    return number % THOROUGH_EVERY == 0;
  }

  private void judge() throws SQLException {
    runningRewrites = true;
    Verdict verdict =
        number % settings.formsEvery() == 0
            ? arena.referee().judge(query, original, isThorough())
            : arena.referee().judgeSent(query, original);
    runningRewrites = false;
    if (!original.failed()) {
      countRewrite(verdict);
    }
    // On large tables some forms are bound to be slow, and a trial's budget would stop them.
    List<Finding> findings =
        verdict.findings().stream()
            .filter(
                it ->
                    !arena.schema().isGrown()
                        || !it.difference().kind().equals(Comparison.TOO_SLOW))
            .toList();
    report.slowForms += findings.size() < verdict.findings().size() ? 1 : 0;
    if (findings.isEmpty() || oracleWavers()) {
      return;
    }
    Finding finding = findings.get(0);
    if (finding.difference().kind().matches("(added|lost) error.*")
        && arena.errorDependsOnPlan(query, original)) {
      report.withoutOracle++;
      return;
    }
    if (findings.stream().allMatch(it -> it.difference().kind().startsWith("lost error"))
        && needsNoFailingValue()) {
      report.errorsNotNeeded++;
      return;
    }
    String group = group(finding);
    boolean hidden =
        finding.path().equals("always") && !arena.referee().differsDespiteFallback(query, original);
    report.failures.add(finding.path() + (hidden ? ", but not with fallback: " : ": ") + group);
    if (!report.shrinks) {
      Schema used = arena.schema().onlyTablesIn(query.sql());
      report.show(new Example(used, query, original.failed(), finding), toString());
    } else if (report.wantsExample(finding.path() + group, verdict.explanation().rules())) {
      Shrinker shrinker =
          new Shrinker(
              sql,
              new Example(arena.schema(), query, original.failed(), finding),
              (place, smaller, answer) ->
                  place.referee().judge(smaller, answer, isThorough()).findings().stream()
                      .filter(found -> group(found).equals(group))
                      .findFirst());
      shrinker.shrinkQuery(arena);
      report.show(shrinker.shrinkTables(), toString());
    }
  }

  /**
   * Whether the rewrites give the rows that the original does with NULL in place of each subquery
   * that has too many rows, and also with another value there. SQL leaves open whether it fails.
   */
  private boolean needsNoFailingValue() throws SQLException {
    for (int which = 0; which < 2; which++) {
      Answer substitute =
          arena.referee().original(sql.substituted(which).toQuery().cutTo(query.maxRows()));
      if (substitute.executions().stream().anyMatch(Answer::failed)
          || arena.referee().judge(query, substitute, isThorough()).findings().stream()
              .anyMatch(found -> found.difference().kind().endsWith("rows"))) {
        return false;
      }
    }
    return true;
  }

  /** Whether the database gives this query two answers. If so, it is set aside. */
  private boolean oracleWavers() throws SQLException {
    Optional<Finding> finding = disagreement(arena, query, original);
    if (finding.isEmpty()) {
      return false;
    }
    report.withoutOracle++;
    if (settings.aim() == Fuzzer.Aim.ORACLE && report.wantsExample("oracle", toString())) {
      Example example = new Example(arena.schema(), query, false, finding.get());
      Example small = new Shrinker(sql, example, Trial::disagreement).shrinkQuery(arena);
      String text = small.query().sql();
      Schema used = arena.schema().onlyTablesIn(text).onlyColumnsIn(text);
      report.show(new Example(used, small.query(), false, small.finding()), toString());
    }
    return true;
  }

  private void countRewrite(Verdict verdict) throws SQLException {
    Explanation explanation = verdict.explanation();
    report.forms += verdict.forms().size();
    report.retypedForms += verdict.retyped();
    Stream.concat(
            Arrays.stream(explanation.rules().split(",\\s*"))
                .filter(rule -> explanation.rewritten()),
            verdict.forms().stream().flatMap(form -> form.rules().stream()))
        .distinct()
        .forEach(report.rules::add);
    if (explanation.rewritten()) {
      report.rewritten++;
    } else {
      report.declined.add(explanation.reason());
      report.refusedByDriver += verdict.forms().isEmpty() ? 0 : 1;
    }
    if (isThorough() && sql.has(Sql.Flag.CORRELATED)) {
      report.correlated++;
      if (explanation.rewritten() && isUncorrelated(explanation.sql())) {
        report.decorrelated++;
      } else {
        report.leftCorrelated.add(explanation.reason().replaceFirst(".*; left alone: ", ""));
      }
    }
  }

  private boolean isUncorrelated(String text) throws SQLException {
    try {
      return Planner.isUncorrelated(
          arena.referee().request(text.replace("SQL_BUFFER_RESULT ", ""), query.prepared()));
    } catch (RuntimeException e) {
      report.failures.add("binding the output again: " + e);
      return false;
    }
  }

  /** Findings that probably have one cause: of one kind and, for errors, with one message. */
  private static String group(Finding finding) {
    String kind = finding.difference().kind();
    if (!kind.startsWith("added error")) {
      return kind;
    }
    String actual = finding.difference().detail().lines().skip(1).findFirst().orElse("");
    return "added error: " + Tally.generalize(actual.replaceFirst("actual: +\\S+ ", ""));
  }

  private static Optional<Finding> disagreement(Arena arena, Query query, Answer original)
      throws SQLException {
    return arena
        .secondOpinion(query, original)
        .map(difference -> new Finding("the database against itself", difference, ""));
  }
}
