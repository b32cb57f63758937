package dev.unknot.it.stress;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.h2.api.ErrorCode;

/** What happened in a run, and what should not have. */
final class Score {
  /** A cancel, a lost connection, a deadlock or a lock that was not given, on any database. */
  private static final String DISTURBED = "08.*|40.*|57.*|70100|HYT00|90007|90067|90098|90121";

  /** MySQL's and MariaDB's codes for the same, whose state says nothing. */
  private static final Set<Integer> DISTURBED_CODES = Set.of(1205, 1317, 1927, 1969);

  enum Event {
    RIGHT_ANSWER_FROM_A_REWRITE,
    TRANSFER,
    ROLLBACK,
    CANCEL,
    TIMEOUT,
    DDL,
    KILL
  }

  private final Map<String, Long> counts = new ConcurrentHashMap<>();
  private final Set<String> faults = new ConcurrentSkipListSet<>();

  void count(Event event) {
    count(event.name());
  }

  void count(String what) {
    counts.merge(what, 1L, Long::sum);
  }

  void fault(String what) {
    if (faults.size() < 20) {
      faults.add(what);
    }
  }

  /** A failure is a fault unless one of the run's disturbances explains it. */
  void failed(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    if (state.matches(DISTURBED)
        || DISTURBED_CODES.contains(failure.getErrorCode())
        || failure instanceof SQLTimeoutException
        || failure.getClass().getName().endsWith("StatementCancelledException")
        || isKilledInsideH2(failure)) {
      count("failed with " + state);
    } else {
      fault(failure + ", state " + state + ", at " + whereInUnknot(failure));
    }
  }

  /** H2 clears the fields of a session that closes, under the feet of a running statement. */
  private static boolean isKilledInsideH2(SQLException failure) {
    return failure.getErrorCode() == ErrorCode.GENERAL_ERROR_1
        && failure.getCause() instanceof NullPointerException;
  }

  static List<StackTraceElement> whereInUnknot(Throwable failure) {
    return Arrays.stream(failure.getStackTrace())
        .filter(frame -> frame.getClassName().startsWith("dev.unknot"))
        .limit(6)
        .toList();
  }

  List<Event> missing() {
    return Arrays.stream(Event.values()).filter(each -> !counts.containsKey(each.name())).toList();
  }

  List<String> faults() {
    return List.copyOf(faults);
  }

  @Override
  public String toString() {
    return new TreeMap<>(counts) + (faults.isEmpty() ? "" : "\n" + String.join("\n", faults));
  }
}
