package dev.unknot.compare;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.AnswerCheck;
import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Side;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.input.Entry;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import dev.unknot.run.Explanation;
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
    SWAPPED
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
    Side a = new Side(first, false, original.sql(), original.values());
    Side b = new Side(second, throughUnknot, other.sql(), other.values());
    String refusal = refusal(a);
    if (refusal == null && !(first.equals(second) && original.equals(other))) {
      refusal = refusal(b);
      refusal = refusal == null ? null : "in B, " + refusal;
    }
    if (refusal != null) {
      return Result.without(original, Verdict.SKIPPED, refusal);
    }
    long start = System.nanoTime();
    Explanation explanation = throughUnknot ? explain(b) : Explanation.unchanged(b.sql(), "", "");
    double planningMillis = (System.nanoTime() - start) / 1e6;
    if (!explanation.rewritten() && route == Route.REWRITTEN) {
      Side unchanged = b.raw(b.sql(), b.values());
      b = unchanged.equals(a) ? a : unchanged;
    }
    // The snapshot is to begin with A, and to hold none of the locks that planning took.
    first.endSnapshot();
    second.endSnapshot();
    AnswerCheck.Outcome outcome = new AnswerCheck(a, b, method.tolerance(), true).run();
    return measure(original, a, b, explanation, planningMillis, outcome);
  }

  private Result measure(
      Entry entry,
      Side a,
      Side b,
      Explanation explanation,
      double planningMillis,
      AnswerCheck.Outcome outcome) {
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
                explanation.sql(),
                answerB,
                timesB,
                rewritten ? explanation.planAfter() : "",
                plans ? DatabasePlans.ofRewrite(b, explanation) : "");
    List<String> rules = rewritten ? List.of(explanation.rules().split(",\\s*")) : List.of();
    String why = explanation.reason();
    return new Result(entry, outcome.finding(), rewritten, rules, why, formA, formB);
  }

  private static Explanation explain(Side side) {
    try {
      return side.explain();
    } catch (SQLException e) {
      // An application would get the original here.
      return Explanation.unchanged(side.sql(), "planning failed: " + e.getMessage(), "");
    }
  }

  private static @Nullable String refusal(Side side) throws SQLException {
    String refusal = AnswerCheck.refusal(side);
    int markers = markers(side.session().lexicon(), side.sql());
    int given = side.values() == null ? 0 : side.values().size();
    if (refusal != null || markers == given) {
      return refusal;
    }
    return "it has %d ? and %d values; give them in a '-- params:' line or with --param, or capture with unknot.capture.values=true"
        .formatted(markers, given);
  }

  /** The number of {@code ?} that stand for a value, and not for an operator of PostgreSQL. */
  public static int markers(Lexicon syntax, String sql) {
    List<Word> words = syntax.words(sql);
    int markers = 0;
    for (int at = 0; at < words.size(); at++) {
      Word before = Word.at(words, at - 1);
      Word next = Word.at(words, at + 1);
      boolean operator =
          before.is("?")
              || next.is("?", "&")
              || next.kind() == Word.Kind.STRING
              || (next.is("|") && !Word.at(words, at + 2).is("|"));
      markers +=
          words.get(at).is("?") && !(operator && syntax.product() == Product.POSTGRES) ? 1 : 0;
    }
    return markers;
  }
}
