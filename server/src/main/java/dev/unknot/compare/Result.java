package dev.unknot.compare;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.Finding;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.input.Entry;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that was found out about one statement.
 *
 * @param rewritten whether B is Unknot's rewrite
 * @param why Unknot's reason to rewrite or not; empty if it was not asked
 * @param b null if there is no second form
 * @param form the recipe of B; empty unless it is rewritten
 */
public record Result(
    Entry entry,
    Finding finding,
    boolean rewritten,
    List<String> rules,
    String why,
    Form a,
    @Nullable Form b,
    String form,
    List<Checked> forms) {
  /** One of the forms on offer, and how its answer compared. */
  public record Checked(String form, Verdict verdict) {}

  /**
   * One side.
   *
   * @param answer null if it was not run
   * @param plan Unknot's logical plan, or empty
   * @param databasePlan the database's EXPLAIN, or empty
   */
  public record Form(
      String sql,
      @Nullable Answer answer,
      @Nullable Times times,
      String plan,
      String databasePlan) {

    /** The database's message, if it failed before the timeout. */
    public @Nullable String error() {
      SQLException failure = answer == null || answer.timedOut() ? null : answer.failure();
      return failure == null ? null : String.valueOf(failure.getMessage());
    }

    /** The number of rows, if all were read. */
    public @Nullable Long rows() {
      return answer == null || answer.failure() != null ? null : Long.valueOf(answer.rowCount());
    }
  }

  /** A statement that was not run, or not to its end. */
  public static Result without(Entry entry, Verdict verdict, String reason) {
    Form text = new Form(entry.sql(), null, null, "", "");
    return new Result(
        entry, Finding.of(verdict, reason), false, List.of(), "", text, null, "", List.of());
  }

  public Verdict verdict() {
    return finding.verdict();
  }

  /** Null unless both sides were timed, and one of them finished. */
  public @Nullable Gain gain() {
    Times left = a.times();
    Times right = b == null ? null : b.times();
    return left == null || right == null || (left.timedOut() && right.timedOut())
        ? null
        : new Gain(left, right);
  }

  public boolean is(Gain.Speed speed) {
    Gain gain = gain();
    return gain != null && gain.speed() == speed;
  }
}
