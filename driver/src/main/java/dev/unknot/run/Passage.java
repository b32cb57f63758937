package dev.unknot.run;

import dev.unknot.run.verdict.Verdict;

/** A query that its front end may send by itself, as written. Any thread may report its time. */
public final class Passage {
  private final Verdict verdict;
  private final Query query;
  private final boolean free;

  Passage(Verdict verdict, Query query, boolean free) {
    this.verdict = verdict;
    this.query = query;
    this.free = free;
  }

  /** Whether {@link Runner#execute} would do no more than send it. */
  public boolean isFree() {
    return free;
  }

  public void ran(long nanos) {
    if (Runner.isNews(verdict, nanos) || Runner.isSampled()) {
      verdict.ran(query.valueHash(), nanos);
    }
  }

  /** Takes the time after which a cancel or a timeout stopped it. */
  public void interrupted(long nanos) {
    verdict.interrupted(nanos);
  }
}
