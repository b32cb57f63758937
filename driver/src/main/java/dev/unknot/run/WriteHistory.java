package dev.unknot.run;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The times of the writes of one shape. A write cannot be tried and stopped, so each execution runs
 * one text to its end, and this says which.
 */
final class WriteHistory {
  /** Below this, the checks before a form would take longer than it could save. */
  static final long QUICK = TimeUnit.MILLISECONDS.toNanos(3);

  private static final long FIRST_PATIENCE = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long MOST_PATIENCE = TimeUnit.MINUTES.toNanos(1);

  /** The slower text runs again when the other has taken so many times as long. */
  private static final int RETRY = 50;

  private static final int FAR = 4;

  /** What an execution is to do. */
  enum Turn {
    ORIGINAL,
    /** Send a form that the estimates clearly favour. */
    ESTIMATE,
    /** The original has proved slow: send a form that the estimates favour at all. */
    TRY,
    /** Send the form that ran last. */
    FORM
  }

  final Shape shape;

  private boolean planned;
  private long patience = FIRST_PATIENCE;

  /** The time of each text; 0 if it has not run. */
  private long original;

  private long form;
  private long estimateOfOriginal;
  private @Nullable String recipe;
  private boolean formRanLast;

  /** The time of all executions since the other text last ran, or was found to be missing. */
  private long spent;

  /** A write that is not {@code suspect} is planned only once it has proved slow. */
  WriteHistory(Shape shape, boolean suspect) {
    this.shape = shape;
    this.planned = !suspect;
  }

  synchronized Turn next() {
    if (!planned) {
      return Turn.ESTIMATE;
    } else if (form == 0) {
      return original > QUICK && spent >= patience ? Turn.TRY : Turn.ORIGINAL;
    } else if (original == 0) {
      // The original may take far longer than estimated, so a form that is far below that is
      // trusted.
      long due = FAR * form < estimateOfOriginal ? RETRY * estimateOfOriginal : estimateOfOriginal;
      return spent >= due ? Turn.ORIGINAL : Turn.FORM;
    }
    boolean formLeads = form < 0.9 * original;
    boolean retries = formLeads == formRanLast && spent > RETRY * Math.max(form, original);
    return formLeads != retries ? Turn.FORM : Turn.ORIGINAL;
  }

  synchronized @Nullable String recipe() {
    return recipe;
  }

  synchronized long originalNanos() {
    return original;
  }

  synchronized void ranOriginal(long nanos) {
    original = blend(original, nanos);
    spent = nanos + (formRanLast ? 0 : spent);
    formRanLast = false;
  }

  synchronized void ranForm(String sent, long nanos, long estimate) {
    form = blend(sent.equals(recipe) ? form : 0, nanos);
    spent = nanos + (formRanLast ? spent : 0);
    formRanLast = true;
    recipe = sent;
    estimateOfOriginal = estimate;
    planned = true;
    patience = FIRST_PATIENCE;
  }

  /** No form could be sent. The next look is taken ever later. */
  synchronized void foundNoForm() {
    patience = planned ? Math.min(8 * patience, MOST_PATIENCE) : patience;
    planned = true;
    form = 0;
    recipe = null;
    spent = 0;
  }

  /** The form has failed in a way that the original might not. */
  synchronized void distrustForm() {
    foundNoForm();
    patience = MOST_PATIENCE;
  }

  /** What has been measured, for EXPLAIN REWRITE; empty unless both texts have run. */
  synchronized String evidence() {
    return form == 0 || original == 0
        ? ""
        : String.format(
            Locale.ROOT,
            "executions took %.1f ms as written, and %.1f ms rewritten; ",
            original / 1e6,
            form / 1e6);
  }

  /** A slow run may only have waited for a lock, so it counts for less than a quick one. */
  private static long blend(long known, long latest) {
    return Math.max(1, known == 0 ? latest : Math.min(latest, 2 * known));
  }
}
