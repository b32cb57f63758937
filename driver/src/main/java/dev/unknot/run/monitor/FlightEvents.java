package dev.unknot.run.monitor;

import dev.unknot.ledger.Notice;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** The events for Flight Recorder. Their classes are loaded only once it has been started. */
final class FlightEvents {
  private FlightEvents() {}

  static void commit(Notice.Kind kind, String statement, String detail, long nanos) {
    if (!FlightRecorder.isInitialized()) {
      return;
    }
    // No variable of type Event: the verifier would load the classes to check it.
    switch (kind) {
      case REWRITE -> new Rewrite(statement, detail, nanos).commit();
      case FALLBACK -> new Fallback(statement, detail).commit();
      case DEMOTION -> new Demotion(statement, detail).commit();
      case MISMATCH -> new Mismatch(statement, detail).commit();
    }
  }

  @Name("dev.unknot.Mismatch")
  @Label("Mismatch")
  @Category("Unknot")
  static final class Mismatch extends Event {
    String statement;
    String reason;

    Mismatch(String statement, String reason) {
      this.statement = statement;
      this.reason = reason;
    }
  }

  @Name("dev.unknot.Rewrite")
  @Label("Rewrite")
  @Category("Unknot")
  @StackTrace(false)
  static final class Rewrite extends Event {
    String statement;
    String rewrite;
    @Timespan long time;

    Rewrite(String statement, String rewrite, long time) {
      this.statement = statement;
      this.rewrite = rewrite;
      this.time = time;
    }
  }

  @Name("dev.unknot.Fallback")
  @Label("Fallback")
  @Category("Unknot")
  static final class Fallback extends Event {
    String statement;
    String reason;

    Fallback(String statement, String reason) {
      this.statement = statement;
      this.reason = reason;
    }
  }

  @Name("dev.unknot.Demotion")
  @Label("Demotion")
  @Category("Unknot")
  static final class Demotion extends Event {
    String statement;
    String reason;

    Demotion(String statement, String reason) {
      this.statement = statement;
      this.reason = reason;
    }
  }
}
