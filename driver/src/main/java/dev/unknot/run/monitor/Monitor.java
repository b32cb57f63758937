package dev.unknot.run.monitor;

import dev.unknot.ledger.Decline;
import dev.unknot.ledger.Ledger;
import dev.unknot.ledger.Notice;
import dev.unknot.ledger.Tally;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Takes the reports of all connections to the ledger and to Flight Recorder. */
public final class Monitor {
  private static volatile boolean switchedOff;
  private static volatile boolean lacksRecorder;

  private Monitor() {}

  /** Whether an operator has turned rewriting off. */
  public static boolean isSwitchedOff() {
    return switchedOff;
  }

  static void switchOff(boolean off) {
    switchedOff = off;
  }

  public static void seen() {
    Ledger.SHARED.addSeen();
  }

  public static void declined(Decline why) {
    Ledger.SHARED.add(why);
    Management.startSoon();
  }

  public static @Nullable Tally tally(long shape) {
    return Ledger.SHARED.tally(shape);
  }

  public static Tally startTally(long shape, String id, String statement) {
    return Ledger.SHARED.startTally(shape, id, statement);
  }

  public static void rewrote(Tally tally, Tally.Run run) {
    Ledger.SHARED.add(tally, run);
    publish(Notice.Kind.REWRITE, tally.statement(), run.rewrite(), run.nanos());
  }

  public static void fellBack(String statement, String reason) {
    publish(Notice.Kind.FALLBACK, statement, reason, 0);
  }

  public static void demoted(String statement, String reason) {
    publish(Notice.Kind.DEMOTION, statement, reason, 0);
  }

  /** A rewrite gave another answer than the original. */
  public static void mismatched(String statement, String reason) {
    publish(Notice.Kind.MISMATCH, statement, reason, 0);
  }

  private static void publish(Notice.Kind kind, String statement, String detail, long nanos) {
    Management.startSoon();
    if (!lacksRecorder) {
      try {
        FlightEvents.commit(kind, statement, detail, nanos);
      } catch (LinkageError e) {
        // A runtime image without the module jdk.jfr.
        lacksRecorder = true;
      }
    }
    Ledger.SHARED.add(new Notice(kind, statement, detail, Duration.ofNanos(nanos)));
  }
}
