package dev.unknot.check.answer;

import dev.unknot.check.answer.Answer.Column;
import dev.unknot.check.readonly.Effects;
import dev.unknot.check.readonly.Inspection;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Reading;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs two sides and compares their answers. Equal digests settle most cases in one pass and in
 * constant memory; only a large answer that differs is read again, onto disk.
 */
public final class AnswerCheck {
  /** More rows than a driver should be left to hold at once. */
  private static final int MANY_ROWS = 100_000;

  /** Lost connections, rollbacks, exhausted resources and an operator's doing. */
  private static final Pattern TRANSIENT_STATE = Pattern.compile("(08|40|53|55P|57|70|HYT).*");

  private final Side a;
  private final Side b;
  private final Tolerance tolerance;
  private final boolean spills;
  private final OpenChoices choices = new OpenChoices();
  private @Nullable String variation;

  /** A finding, and the first run of each side; null for one that did not run. */
  public record Outcome(Finding finding, @Nullable Answer a, @Nullable Answer b) {}

  /**
   * Prepares the check of B against A. If B is the very object A, it is run only once.
   *
   * @param spills whether a large answer may go to disk; if not, it is not compared
   */
  public AnswerCheck(Side a, Side b, Tolerance tolerance, boolean spills) {
    this.a = a;
    this.b = b;
    this.tolerance = tolerance;
    this.spills = spills;
  }

  /** Why a side must not be sent in any way; null if it may. */
  public static @Nullable String refusal(Side side) throws SQLException {
    Lexicon lexicon = side.session().lexicon();
    String refusal = Inspection.of(side.session().raw(), lexicon, side.sql()).refusal();
    return refusal != null || Effects.isQuery(lexicon.words(side.sql()))
        ? refusal
        : "it is not a query";
  }

  /** Runs the sides, of which neither may have a {@link #refusal}. */
  public Outcome run() throws SQLException {
    inspect(a);
    if (!b.sql().equals(a.sql())) {
      inspect(b);
    }
    try (Answer first = readFirst()) {
      if (a == b) {
        return new Outcome(alone(first), first, null);
      } else if (!spills && (first.timedOut() || first.rowCount() > MANY_ROWS)) {
        return new Outcome(Finding.notComparable("it is too slow or too large"), first, null);
      }
      try (Answer second = Answer.read(b, false, 0)) {
        return new Outcome(judge(first, second), first, second);
      }
    } catch (UncheckedIOException e) {
      String reason = "the rows could not be kept in a temporary file: " + e.getMessage();
      return new Outcome(Finding.notComparable(reason), null, null);
    }
  }

  private void inspect(Side side) throws SQLException {
    Lexicon lexicon = side.session().lexicon();
    Inspection inspection = Inspection.of(side.session().raw(), lexicon, side.sql());
    choices.scan(lexicon.words(side.sql()));
    inspection.views().forEach(choices::scan);
    if (inspection.variation() != null) {
      variation = inspection.variation();
    } else if (variation == null && choices.unorderedLimit) {
      variation = "a row limit without ORDER BY leaves open which rows come back";
    }
  }

  private Answer readFirst() throws SQLException {
    List<ReadSession> buffering =
        Stream.of(a.session(), b.session())
            .filter(s -> s.reading().streamingSwitch() != null)
            .toList();
    Answer answer = Answer.read(a, false, spills && buffering.isEmpty() ? 0 : MANY_ROWS + 1);
    if (!spills || buffering.isEmpty() || answer.rowCount() <= MANY_ROWS) {
      return answer;
    }
    for (ReadSession session : buffering) {
      session.switchToStreaming();
    }
    return Answer.read(a, false, 0);
  }

  private Finding alone(Answer answer) {
    SQLException failure = answer.failure();
    if (failure != null && a.session().reading().refusedToWrite(failure)) {
      return Finding.of(Verdict.SKIPPED, "it tries to write, which the database refused");
    } else if (failure != null && !answer.timedOut()) {
      return Finding.of(Verdict.FAILED, "it fails as written, with " + codes(failure));
    }
    return variation != null ? Finding.notComparable(variation) : Finding.of(Verdict.UNCHANGED, "");
  }

  private Finding judge(Answer first, Answer second) {
    if (first.failure() != null || second.failure() != null) {
      return judgeFailures(first, second);
    }
    Finding columns = columnDifference(first, second, false);
    if (columns != null) {
      return columns;
    } else if (variation != null) {
      return Finding.notComparable(variation);
    }
    Ordering ordering = new Ordering(a);
    if (ordering.isOrdered() ? first.hasSequenceOf(second) : first.hasBagOf(second)) {
      return Finding.of(Verdict.SAME, "");
    }
    Finding finding = judgeRows(first, second, ordering);
    if (finding.verdict() == Verdict.SAME) {
      return Objects.requireNonNullElse(columnDifference(first, second, true), finding);
    } else if (finding.verdict() != Verdict.DIFFERENT || first.rowCount() != second.rowCount()) {
      return finding;
    } else if (choices.unorderedAggregate) {
      return Finding.notComparable(
          "values differ, but an aggregate without ORDER BY leaves open in which order it reads");
    }
    return choices.breaksTies
        ? finding.withNote("ties in the order of a window or an inner limit could be the cause")
        : finding;
  }

  /** A runs once more after B. If it has changed, the clock or the data is to blame, not B. */
  private Finding judgeRows(Answer first, Answer second, Ordering ordering) {
    Finding unsteady = Finding.notComparable("A gave two different answers by itself");
    if (first.rows.isComplete() && second.rows.isComplete()) {
      Finding finding = new RowCheck(first, second, ordering, tolerance, spills).finding();
      if (finding.verdict() != Verdict.DIFFERENT) {
        return finding;
      }
      try (Answer again = Answer.read(a, false, 0)) {
        boolean steady =
            again.failure() != null
                || again.hasBagOf(first)
                || new BagDifference(first.rows, again.rows, tolerance).isEmpty()
                // H2 picks at random among the ties at a row limit.
                || (ordering.isCut()
                    && again.rows.isComplete()
                    && new RowCheck(first, again, ordering, tolerance, spills).finding().verdict()
                        == Verdict.SAME);
        return steady ? finding : unsteady;
      }
    }
    first.close();
    second.close();
    try (Answer wholeB = spills ? Answer.read(b, true, 0) : second;
        Answer wholeA = Answer.read(a, spills, 0)) {
      if (wholeA.failure() != null || wholeB.failure() != null) {
        return Finding.notComparable("the digests differ, and a second reading did not finish");
      }
      boolean floating = !first.rows.floatingColumns().isEmpty();
      boolean steady = floating ? wholeA.rowCount() == first.rowCount() : wholeA.hasBagOf(first);
      Finding finding =
          spills
              ? new RowCheck(wholeA, wholeB, ordering, tolerance, true).finding()
              : byDigests(first, second, floating || ordering.isCut());
      return steady || finding.verdict() != Verdict.DIFFERENT ? finding : unsteady;
    }
  }

  private static Finding byDigests(Answer first, Answer second, boolean mayDiffer) {
    if (first.hasBagOf(second) || (mayDiffer && first.rowCount() == second.rowCount())) {
      return Finding.notComparable("it is too large to allow for ties and floating values");
    }
    String counts = first.rowCount() + " in A, " + second.rowCount() + " in B";
    return Finding.of(Verdict.DIFFERENT, "the rows differ: " + counts);
  }

  private Finding judgeFailures(Answer first, Answer second) {
    SQLException x = first.failure();
    SQLException y = second.failure();
    if (first.timedOut() || second.timedOut()) {
      String who = !second.timedOut() ? "A" : first.timedOut() ? "both sides" : "B";
      return Finding.notComparable(who + " ran past the timeout");
    } else if (refusedToWrite(a, x) || refusedToWrite(b, y)) {
      return Finding.of(Verdict.SKIPPED, "it tries to write, which the database refused");
    } else if (x != null && y != null) {
      boolean alike =
          !sameProduct()
              || (Objects.equals(x.getSQLState(), y.getSQLState())
                  && (x.getSQLState() != null || x.getErrorCode() == y.getErrorCode()));
      if (alike) {
        return Finding.of(Verdict.FAILED, "both sides fail, with " + codes(x));
      }
    }
    String reason = "A " + fate(first) + ", B " + fate(second);
    if (isTransient(a, x) || isTransient(b, y)) {
      return Finding.notComparable(reason);
    } else if (b.swapped() && x != null && y == null && isDataError(x)) {
      return Finding.notComparable(reason + "; a rewrite may skip a row that raises an error");
    }
    return Finding.of(Verdict.DIFFERENT, reason);
  }

  /**
   * Labels, and the types that are promised.
   *
   * @param byValues whether to compare SQLite's types, which follow from values that now agree
   */
  private @Nullable Finding columnDifference(Answer first, Answer second, boolean byValues) {
    List<Column> left = first.columns();
    List<Column> right = second.columns();
    if (left.size() != right.size()) {
      return Finding.of(
          Verdict.DIFFERENT, left.size() + " columns in A, " + right.size() + " in B");
    }
    for (int at = 0; at < left.size(); at++) {
      Column x = left.get(at);
      Column y = right.get(at);
      if (!(sameProduct() ? x.label().equals(y.label()) : x.label().equalsIgnoreCase(y.label()))) {
        return Finding.of(Verdict.DIFFERENT, "column " + (at + 1) + " has another label in B");
      } else if (sameProduct() && !sameType(x, y, byValues)) {
        String types = x.typeName() + " in A and " + y.typeName() + " in B";
        return Finding.of(Verdict.DIFFERENT, "column " + (at + 1) + " is " + types);
      }
    }
    return null;
  }

  private boolean sameType(Column x, Column y, boolean byValues) {
    Reading reading = a.session().reading();
    if (reading.typesFollowValues()) {
      return !byValues
          || x.typeName().isEmpty()
          || y.typeName().isEmpty()
          || x.typeName().equals(y.typeName());
    }

    return x.type() == y.type();
  }

  private boolean sameProduct() {
    return a.session().product() == b.session().product();
  }

  private static boolean refusedToWrite(Side side, @Nullable SQLException failure) {
    return failure != null && side.session().reading().refusedToWrite(failure);
  }

  private static boolean isTransient(Side side, @Nullable SQLException failure) {
    if (failure == null) {
      return false;
    }
    return side.session().reading().isBusy(failure)
        || TRANSIENT_STATE.matcher(String.valueOf(failure.getSQLState())).matches();
  }

  private static boolean isDataError(SQLException failure) {
    return String.valueOf(failure.getSQLState()).startsWith("22");
  }

  private static String fate(Answer answer) {
    SQLException failure = answer.failure();
    return failure == null
        ? "gives " + BagDifference.rows(answer.rowCount())
        : "fails with " + codes(failure);
  }

  private static String codes(SQLException failure) {
    String state = failure.getSQLState();
    return state == null ? "code " + failure.getErrorCode() : "SQLState " + state;
  }
}
