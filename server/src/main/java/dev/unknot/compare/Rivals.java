package dev.unknot.compare;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.AnswerCheck;
import dev.unknot.check.answer.Side;
import dev.unknot.check.answer.Verdict;
import dev.unknot.run.Explanation;
import dev.unknot.run.control.Control;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Checks the other forms of a statement, any of which may win a trial in an application. */
final class Rivals {
  /** A rival takes B's place only if one run shows it this much faster. */
  private static final double MARGIN = 1.5;

  private static final double SMALLEST_GAP_MILLIS = 1;
  private static final long LEAST_PATIENCE_MILLIS = 2000;

  private final Side a;
  private final Method method;
  private final List<Result.Checked> checked = new ArrayList<>();
  private Candidate best;

  /** A text for B, and how its answer compared with A's. */
  record Candidate(Side side, Explanation explanation, AnswerCheck.Outcome outcome) {
    Verdict verdict() {
      return outcome.finding().verdict();
    }

    double millis() {
      return Objects.requireNonNull(outcome.b() == null ? outcome.a() : outcome.b()).millis();
    }
  }

  Rivals(Side a, Candidate favourite, Method method) {
    this.a = a;
    this.best = favourite;
    this.method = method;
    if (favourite.explanation().rewritten()) {
      checked.add(new Result.Checked(favourite.explanation().form(), favourite.verdict()));
    }
  }

  /**
   * The first form whose answer differs, or else the fastest.
   *
   * @param swapped the statement on its way through Unknot
   */
  Candidate check(Side swapped, List<String> forms, BooleanSupplier stopped) throws SQLException {
    Answer original = best.outcome().a();
    String favourite = best.explanation().form();
    if (original == null
        || original.failure() != null
        || (best.verdict() != Verdict.SAME && best.verdict() != Verdict.UNCHANGED)) {
      return best;
    }
    for (String form : forms) {
      if (form.equals(favourite) || stopped.getAsBoolean() || best.verdict() == Verdict.DIFFERENT) {
        continue;
      }
      Side side =
          new Side(swapped.session(), true, Control.hint(form) + swapped.sql(), swapped.values());
      Explanation explanation = Comparer.explain(side);
      // Else the driver would not send it either.
      if (explanation.rewritten()) {
        Candidate rival = compare(side, explanation, original);
        checked.add(
            new Result.Checked(form, rival == null ? Verdict.NOT_COMPARABLE : rival.verdict()));
        best = rival != null && displaces(rival) ? rival : best;
      }
    }
    return best;
  }

  List<Result.Checked> checked() {
    return checked;
  }

  /** Null if it takes far longer than the original, so that no trial would let it answer. */
  private @Nullable Candidate compare(Side side, Explanation explanation, Answer original)
      throws SQLException {
    long patience = Math.max(LEAST_PATIENCE_MILLIS, Math.round(2 * original.millis()));
    side.session().limitTo(Duration.ofMillis(Math.min(patience, method.timeout().toMillis())));
    try {
      side.time(original.rowCount() > Stopwatch.STREAMED_ROWS);
    } catch (SQLTimeoutException tooSlow) {
      return null;
    } catch (SQLException ignored) {
      // The comparison meets it again, and judges it.
    } finally {
      side.session().limitTo(method.timeout());
      side.session().endSnapshot();
    }
    // A form that has given the original's answer spares running that for each of the others.
    if (best.verdict() == Verdict.SAME && best.millis() < original.millis()) {
      AnswerCheck.Outcome outcome = outcome(best.side(), side);
      if (outcome.finding().verdict() == Verdict.SAME) {
        return new Candidate(
            side, explanation, new AnswerCheck.Outcome(outcome.finding(), original, outcome.b()));
      }
    }
    return new Candidate(side, explanation, outcome(a, side));
  }

  private AnswerCheck.Outcome outcome(Side left, Side right) throws SQLException {
    try {
      return new AnswerCheck(left, right, method.tolerance(), true).run();
    } finally {
      left.session().endSnapshot();
      right.session().endSnapshot();
    }
  }

  private boolean displaces(Candidate rival) {
    if (rival.verdict() != Verdict.SAME || method.runs() == 0) {
      return rival.verdict() == Verdict.DIFFERENT;
    }
    // The original's first run was cold, so its latest counts.
    double present =
        best.verdict() == Verdict.SAME
            ? best.millis()
            : Objects.requireNonNull(rival.outcome().a()).millis();
    return rival.millis() * MARGIN < present && present - rival.millis() > SMALLEST_GAP_MILLIS;
  }
}
