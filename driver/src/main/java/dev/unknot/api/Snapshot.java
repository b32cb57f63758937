package dev.unknot.api;

import dev.unknot.ledger.Ledger;
import dev.unknot.ledger.Notice;
import dev.unknot.ledger.Tally;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The ledger at one moment. */
record Snapshot(
    long seen,
    long rewritten,
    Map<String, Long> declined,
    long fallbacks,
    long demotions,
    long mismatches,
    Duration timeSaved,
    List<Statistics.Entry> top)
    implements Statistics {
  private static final int TOP = 20;

  static Snapshot take() {
    Ledger ledger = Ledger.SHARED;
    return new Snapshot(
        ledger.seen(),
        ledger.count(Notice.Kind.REWRITE),
        ledger.declined(),
        ledger.count(Notice.Kind.FALLBACK),
        ledger.count(Notice.Kind.DEMOTION),
        ledger.count(Notice.Kind.MISMATCH),
        ledger.saved(),
        ledger.shapes().stream().limit(TOP).map(Snapshot::entry).toList());
  }

  private static Statistics.Entry entry(Tally.Reading shape) {
    Tally.Run last = shape.last();
    return new Shape(
        shape.id(),
        shape.statement(),
        last.rewrite(),
        List.copyOf(last.rules()),
        shape.executions(),
        shape.time(),
        Duration.ofNanos(last.originalNanos()),
        last.originalMeasured(),
        shape.saved());
  }

  private record Shape(
      String id,
      String statement,
      String rewrite,
      List<String> rules,
      long executions,
      Duration time,
      Duration originalTime,
      boolean originalMeasured,
      Duration timeSaved)
      implements Statistics.Entry {}
}
