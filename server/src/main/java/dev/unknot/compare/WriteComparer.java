package dev.unknot.compare;

import dev.unknot.check.answer.Finding;
import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.input.Entry;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engines;
import dev.unknot.dialect.Writes;
import dev.unknot.jdbc.forward.Forwarding;
import dev.unknot.run.Explanation;
import dev.unknot.sql.WriteParser;
import dev.unknot.sql.WriteText;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Compares a write with its rewrite, each in a transaction that is rolled back. Only a write that
 * Unknot would rewrite is run, which rules out triggers, functions with effects, tables without
 * transactions, and DDL that commits.
 */
public final class WriteComparer {
  private final Connection swapped;
  private final Connection raw;
  private final Method method;
  private final BooleanSupplier stopped;

  /** The connection goes through Unknot, may write, and is left in a transaction. */
  public WriteComparer(Connection swapped, Method method, BooleanSupplier stopped)
      throws SQLException {
    this.swapped = swapped;
    this.raw = (Connection) Forwarding.behind(swapped);
    this.method = method;
    this.stopped = stopped;
  }

  /** The session only tells the types of its values. No statement makes this throw. */
  public Result compare(Entry given, ReadSession session) {
    String lack = Comparer.lackOfValues(given, session);
    if (lack != null) {
      return Result.without(given, Verdict.SKIPPED, lack);
    }
    try {
      Entry entry = TypedValues.of(given, session);
      session.endSnapshot();
      swapped.setAutoCommit(false);
      try {
        return compare(entry);
      } finally {
        swapped.rollback();
      }
    } catch (SQLException e) {
      return Result.without(given, Verdict.FAILED, String.valueOf(e.getMessage()));
    }
  }

  private Result compare(Entry entry) throws SQLException {
    Explanation explanation;
    try (Statement statement = WriteRuns.send(swapped, "EXPLAIN REWRITE " + entry.sql(), entry)) {
      explanation = Explanation.read(statement.getResultSet());
    }
    swapped.rollback();
    Result.Form unrun = new Result.Form(entry.sql(), null, null, explanation.planBefore(), "");
    if (!explanation.rewritten()) {
      Finding finding = Finding.of(Verdict.UNCHANGED, "it was not run");
      return new Result(
          entry, finding, false, List.of(), explanation.reason(), unrun, null, "", List.of());
    }
    Dialect dialect = Engines.open(raw, "", null).orElseThrow().session().dialect();
    WriteText text = WriteParser.parse(entry.sql(), dialect, entry.values() != null, false);
    WriteRuns a = new WriteRuns(swapped, "/* unknot:off */ ", entry, text, method, stopped);
    WriteRuns b = new WriteRuns(swapped, "", entry, text, method, stopped);
    Finding finding = check(a, b);
    for (int round = 0; finding.verdict() == Verdict.SAME && round < method.runs(); round++) {
      for (WriteRuns side : round % 2 == 0 ? List.of(b, a) : List.of(a, b)) {
        side.timeAgain();
      }
    }
    boolean counts = text.verb() == Writes.Verb.INSERT && (a.numbersRows() || b.numbersRows());
    String note = counts ? "; the ids that it drew could not be rolled back" : "";
    return new Result(
        entry,
        Finding.of(finding.verdict(), finding.reason() + note),
        true,
        List.of(explanation.rules().split(",\\s*")),
        explanation.reason(),
        new Result.Form(entry.sql(), null, a.times(), explanation.planBefore(), ""),
        new Result.Form(explanation.sql(), null, b.times(), explanation.planAfter(), ""),
        explanation.form(),
        List.of());
  }

  private static Finding check(WriteRuns a, WriteRuns b) throws SQLException {
    WriteRuns.Effect original = a.effect();
    WriteRuns.Effect rewritten = b.effect();
    if (a.timedOut() || b.timedOut()) {
      return Finding.of(Verdict.NOT_COMPARABLE, "a side did not finish");
    } else if (original.equals(rewritten)) {
      return Finding.of(original.failed() ? Verdict.FAILED : Verdict.SAME, original.outcome());
    } else if (!original.equals(a.effect())) {
      return Finding.of(Verdict.NOT_COMPARABLE, "two runs of the original left different rows");
    }
    return Finding.of(
        Verdict.DIFFERENT,
        original.outcome().equals(rewritten.outcome())
            ? "the table differs afterwards"
            : "A: " + original.outcome() + "; B: " + rewritten.outcome());
  }
}
