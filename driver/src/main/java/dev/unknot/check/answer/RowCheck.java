package dev.unknot.check.answer;

import dev.unknot.check.answer.Ordering.Reference;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Compares the rows of two answers whose digests differ, allowing for tolerance and ties. */
final class RowCheck {
  /** How far a tie is followed past a row limit. */
  private static final int SPARE_ROWS = 10_000;

  private final Answer a;
  private final Answer b;
  private final Ordering ordering;
  private final Tolerance tolerance;
  private final boolean spills;

  /** Whether B's rows may stand where they do. */
  private enum Fit {
    YES,
    NO,
    /** A tie at the row limit goes on past the rows that were read. */
    UNKNOWN
  }

  RowCheck(Answer a, Answer b, Ordering ordering, Tolerance tolerance, boolean spills) {
    this.a = a;
    this.b = b;
    this.ordering = ordering;
    this.tolerance = tolerance;
    this.spills = spills;
  }

  Finding finding() {
    Finding misplaced = ordering.isOrdered() ? firstMisplacedRow() : null;
    BagDifference bags = new BagDifference(a.rows, b.rows, tolerance);
    if (misplaced == null && bags.isEmpty()) {
      return Finding.of(Verdict.SAME, "floating values agree within the tolerance");
    }
    if (misplaced == null
        || a.rowCount() != b.rowCount()
        || (!bags.isEmpty() && !ordering.isCut())) {
      return bags.finding();
    }
    Finding different = bags.isEmpty() ? misplaced : bags.finding();
    Reference reference = ordering.reference(a, SPARE_ROWS);
    Side probe = reference == null ? null : reference.side();
    try (Answer probed = probe == null ? null : Answer.read(probe, spills, 0)) {
      Answer ranked = probed == null ? a : probed;
      if (reference != null && ranked.failure() == null && ranked.rows.isComplete()) {
        return allowingTies(ranked, reference, different);
      }
    }
    return bags.isEmpty()
        ? Finding.notComparable(
            "the same rows came in another order, and the sort keys could not be read to find ties")
        : different.withNote("ties at the row limit could not be ruled out");
  }

  private Finding allowingTies(Answer ranked, Reference reference, Finding different) {
    Fit fit = fit(ranked, reference, tolerance::accepts);
    if (fit == Fit.YES) {
      return Finding.of(Verdict.SAME, "apart from ties in ORDER BY");
    } else if (fit == Fit.UNKNOWN) {
      return Finding.notComparable("the row limit cuts a long run of ties");
    }
    Collator collator = Collator.getInstance(Locale.ROOT);
    collator.setStrength(Collator.PRIMARY);
    collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
    BiPredicate<Object, Object> alike =
        (x, y) ->
            x instanceof String s && y instanceof String t
                ? collator.equals(s.stripTrailing(), t.stripTrailing())
                : tolerance.accepts(x, y);
    return fit(ranked, reference, alike) == Fit.NO
        ? different
        : Finding.notComparable(
            "the order differs only among keys that a collation may take as equal");
  }

  /** Numbers the runs of tied rows, and looks for each of B's rows in the run at its place. */
  private Fit fit(Answer ranked, Reference reference, BiPredicate<Object, Object> tied) {
    try (RowStore allowed = new RowStore(spills);
        RowStore given = new RowStore(spills);
        RowStore givenBeforeLastRun = new RowStore(spills)) {
      Iterator<List<Object>> others = b.rows.iterator();
      long run = 0;
      long runOfLastGiven = -1;
      long position = 0;
      List<Object> previous = null;
      for (Iterator<List<Object>> rows = ranked.rows.iterator(); rows.hasNext(); ) {
        List<Object> row = rows.next();
        run += previous == null || ties(previous, row, reference.keys(), tied) ? 0 : 1;
        previous = row;
        allowed.add(numbered(run, row));
        if (position++ >= reference.offset() && others.hasNext()) {
          given.add(numbered(run, others.next()));
          runOfLastGiven = run;
        }
      }
      if (!allowed.isComplete() || !given.isComplete()) {
        return Fit.UNKNOWN;
      } else if (!others.hasNext() && holds(allowed, given)) {
        return Fit.YES;
      } else if (position < reference.rowLimit() || runOfLastGiven < run) {
        return Fit.NO;
      }
      for (Iterator<List<Object>> rows = given.iterator(); rows.hasNext(); ) {
        List<Object> row = rows.next();
        if (!row.get(0).equals(run)) {
          givenBeforeLastRun.add(row);
        }
      }
      return holds(allowed, givenBeforeLastRun) ? Fit.UNKNOWN : Fit.NO;
    }
  }

  private boolean holds(RowStore all, RowStore some) {
    return new BagDifference(all, some, tolerance).leftHoldsRight();
  }

  private static boolean ties(
      List<Object> x, List<Object> y, List<Integer> keys, BiPredicate<Object, Object> tied) {
    return keys.stream().allMatch(key -> tied.test(x.get(key), y.get(key)));
  }

  private List<Object> numbered(long run, List<Object> row) {
    List<Object> cells = new ArrayList<>(List.of(run));
    cells.addAll(row.subList(0, a.columns().size()));
    return cells;
  }

  private @Nullable Finding firstMisplacedRow() {
    Iterator<List<Object>> left = a.rows.iterator();
    Iterator<List<Object>> right = b.rows.iterator();
    for (long place = 1; left.hasNext() && right.hasNext(); place++) {
      List<Object> x = left.next();
      List<Object> y = right.next();
      if (!tolerance.acceptsRows(x, y)) {
        String reason = "the same rows in another order, first at row " + place;
        return new Finding(Verdict.DIFFERENT, reason, List.of(x), List.of(y));
      }
    }
    return null;
  }
}
