package dev.unknot.compare.report;

import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Result;
import dev.unknot.compare.Times;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Workload;

/**
 * What B saves of the whole, in milliseconds. Only a clear gain with the same answer counts; all
 * else is taken to last as long as before.
 *
 * @param total the logged time or, without one, the time of A for as many calls as there were
 * @param unmeasured the time of the statements that would be rewritten, but were not timed
 * @param logged whether the total is the database's own
 */
record Saving(double total, double saved, double unmeasured, boolean logged, boolean timed) {
  static Saving of(Report report) {
    Workload.Totals totals = report.workload().totals();
    double loggedMillis = totals == null ? 0 : totals.millis();
    boolean logged = loggedMillis > 0;
    double total = 0;
    double saved = 0;
    double unmeasured = 0;
    boolean timed = false;
    for (Result result : report.results()) {
      double millis = weight(result, logged);
      Gain gain = result.gain();
      total += millis;
      if (gain != null && result.verdict() == Verdict.SAME) {
        timed = true;
        saved += gain.speed() == Gain.Speed.FASTER ? millis * (1 - 1 / gain.ratio()) : 0;
      } else if (isUnmeasured(result)) {
        unmeasured += millis;
      }
    }
    return new Saving(logged ? loggedMillis : total, saved, unmeasured, logged, timed);
  }

  /** Whether it would be rewritten, to an effect that is not known. */
  static boolean isUnmeasured(Result result) {
    boolean measured = result.gain() != null && result.verdict() == Verdict.SAME;
    return result.rewritten() && !measured && result.verdict() != Verdict.DIFFERENT;
  }

  double share() {
    return total > 0 ? saved / total : 0;
  }

  private static double weight(Result result, boolean logged) {
    Entry.Load load = result.entry().load();
    if (logged) {
      return load == null ? 0 : load.millis();
    }
    Times times = result.a().times();
    return (times == null ? 0 : times.median()) * (load == null ? 1 : load.calls());
  }
}
