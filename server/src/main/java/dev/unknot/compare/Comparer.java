package dev.unknot.compare;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.AnswerCheck;
import dev.unknot.check.answer.Finding;
import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Side;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Markers;
import dev.unknot.run.Explanation;
import dev.unknot.run.StatementText;
import dev.unknot.run.control.Control;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Takes one statement at a time through the guard, the check of its answers and the stopwatch. */
public final class Comparer {
  private final ReadSession first;
  private final ReadSession second;
  private final Route route;
  private final Method method;
  private final BooleanSupplier stopped;

  /** How B is sent. */
  public enum Route {
    AS_WRITTEN,
    /** Through Unknot; a statement that it leaves alone is not compared with itself. */
    REWRITTEN,
    /** Through Unknot, whatever it does. */
    SWAPPED,
    /** Not at all, nor is A: Unknot only says what it would send. */
    EXPLAINED
  }

  /**
   * A comparer over open sessions.
   *
   * @param second where B runs; the same as {@code first} for one snapshot
   */
  public Comparer(
      ReadSession first, ReadSession second, Route route, Method method, BooleanSupplier stopped) {
    this.first = first;
    this.second = second;
    this.route = route;
    this.method = method;
    this.stopped = stopped;
  }

  /** Compares a statement with another, which may be itself. No statement makes this throw. */
  public Result compare(Entry original, Entry other) {
    try {
      try {
        return run(original, other);
      } finally {
        first.endSnapshot();
        second.endSnapshot();
      }
    } catch (SQLException e) {
      return Result.without(original, Verdict.FAILED, String.valueOf(e.getMessage()));
    } catch (RuntimeException | StackOverflowError e) {
      return Result.without(original, Verdict.FAILED, e.toString());
    }
  }

  private Result run(Entry original, Entry other) throws SQLException {
    boolean throughUnknot = route != Route.AS_WRITTEN;
    boolean alone = first.equals(second) && original.equals(other);
    String refusal = AnswerCheck.refusal(new Side(first, false, original.sql(), null));
    String lack = lackOfValues(original, first);
    if (route == Route.EXPLAINED
        && (refusal == null || StatementText.isWriteWithQuery(original.sql()))) {
      return explained(original, lack == null, "");
    } else if (refusal == null && lack != null && throughUnknot && original.load() != null) {
      return explained(original, false, "there are no values for it, so it was not run");
    }
    refusal = refusal == null ? lack : refusal;
    if (refusal == null && !alone) {
      refusal = AnswerCheck.refusal(new Side(second, false, other.sql(), null));
      refusal = refusal == null ? lackOfValues(other, second) : refusal;
      refusal = refusal == null ? null : "in B, " + refusal;
    }
    if (refusal != null) {
      return Result.without(original, Verdict.SKIPPED, refusal);
    }
    Entry left = TypedValues.of(original, first);
    Entry right = alone ? left : TypedValues.of(other, second);
    Side a = new Side(first, false, left.sql(), left.values());
    Side b = new Side(second, throughUnknot, right.sql(), right.values());
    long start = System.nanoTime();
    Explanation explanation = throughUnknot ? explain(b) : Explanation.unchanged(b.sql(), "", "");
    double planningMillis = (System.nanoTime() - start) / 1e6;
    Side swapped = b;
    List<String> forms = route == Route.REWRITTEN ? explanation.forms().get() : List.of();
    if (!explanation.rewritten() && route == Route.REWRITTEN) {
      Side unchanged = b.raw(b.sql(), b.values());
      b = unchanged.equals(a) ? a : unchanged;
    }
    // The snapshot is to begin with A, and to hold none of the locks that planning took.
    first.endSnapshot();
    second.endSnapshot();
    AnswerCheck.Outcome outcome = new AnswerCheck(a, b, method.tolerance(), true).run();
    Rivals rivals = new Rivals(a, new Rivals.Candidate(b, explanation, outcome), method);
    return measure(
        left, a, rivals.check(swapped, forms, stopped), planningMillis, rivals.checked());
  }

  private Result explained(Entry given, boolean hasValues, String reason) throws SQLException {
    Entry entry = hasValues ? TypedValues.of(given, second) : given;
    // Prepared in any case, so that a marker is read as one.
    Explanation explanation =
        explain(new Side(second, true, entry.sql(), hasValues ? entry.values() : List.of()));
    boolean rewritten = explanation.rewritten();
    return new Result(
        entry,
        Finding.of(Verdict.EXPLAINED, reason),
        rewritten,
        rules(explanation),
        explanation.reason(),
        new Result.Form(entry.sql(), null, null, explanation.planBefore(), ""),
        rewritten
            ? new Result.Form(explanation.sql(), null, null, explanation.planAfter(), "")
            : null,
        explanation.form(),
        List.of());
  }

  private static List<String> rules(Explanation explanation) {
    return explanation.rewritten() ? List.of(explanation.rules().split(",\\s*")) : List.of();
  }

  private Result measure(
      Entry entry,
      Side a,
      Rivals.Candidate chosen,
      double planningMillis,
      List<Result.Checked> forms) {
    Side b = chosen.side();
    Explanation explanation = chosen.explanation();
    AnswerCheck.Outcome outcome = chosen.outcome();
    Answer answerA = outcome.a();
    Answer answerB = outcome.b();
    Times timesA = null;
    Times timesB = null;
    Verdict verdict = outcome.finding().verdict();
    if (answerA != null && answerB == null && answerA.failure() == null) {
      timesA = new Times(answerA.millis(), List.of(answerA.millis()), false);
    } else if (answerA != null && verdict != Verdict.DIFFERENT) {
      // The speed of a wrong answer is of no interest.
      Stopwatch stopwatch = new Stopwatch(method);
      Stopwatch.Lane laneA = stopwatch.add(a, answerA, 0);
      Stopwatch.Lane laneB = answerB == null ? null : stopwatch.add(b, answerB, planningMillis);
      stopwatch.run(stopped);
      timesA = laneA.times();
      timesB = laneB == null ? null : laneB.times();
    }
    boolean rewritten = explanation.rewritten();
    boolean plans = verdict != Verdict.FAILED && verdict != Verdict.SKIPPED;
    Result.Form formA =
        new Result.Form(
            a.sql(), answerA, timesA, explanation.planBefore(), plans ? DatabasePlans.of(a) : "");
    Result.Form formB =
        a == b
            ? null
            : new Result.Form(
                explanation.sql().replace(Control.hint(explanation.form()), ""),
                answerB,
                timesB,
                rewritten ? explanation.planAfter() : "",
                plans ? DatabasePlans.ofRewrite(b, explanation) : "");
    String why =
        Control.hinted(b.sql()) == null
            ? explanation.reason()
            : "the estimates do not favour this form, but it may win a trial";
    return new Result(
        entry,
        outcome.finding(),
        rewritten,
        rules(explanation),
        why,
        formA,
        formB,
        explanation.form(),
        forms);
  }

  static Explanation explain(Side side) {
    try {
      return side.explain();
    } catch (SQLException e) {
      // An application would get the original here.
      return Explanation.unchanged(side.sql(), "planning failed: " + e.getMessage(), "");
    }
  }

  static @Nullable String lackOfValues(Entry entry, ReadSession session) {
    int markers = Markers.in(session.lexicon(), entry.sql()).size();
    int given = entry.values() == null ? 0 : entry.values().size();
    return markers == given
        ? null
        : "it has %d markers and values for %d; give them in a '-- params:' line or with --param, or capture with unknot.capture.values=true"
            .formatted(markers, given);
  }
}
