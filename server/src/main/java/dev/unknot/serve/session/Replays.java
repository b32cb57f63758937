package dev.unknot.serve.session;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last outcomes of one client's writes, kept so that a resend gets them and runs nothing. */
final class Replays {
  /** The slot of the requests that can end a transaction. */
  static final String TRANSACTION = "t";

  /** Bounds the cookies of a client with hundreds of statements. */
  private static final int STATEMENT_SLOTS = 16;

  private final Map<String, Outcome> last = new HashMap<>();

  /** A request's work. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws SQLException;
  }

  private record Outcome(Receipts.Key key, @Nullable Object result, SQLException failure) {}

  static String slotOf(int statementId) {
    return String.valueOf(Math.floorMod(statementId, STATEMENT_SLOTS));
  }

  void clear() {
    last.clear();
  }

  <T> T once(String slot, Receipts receipts, Class<T> type, Work<T> work) throws SQLException {
    Receipts.Key key = receipts.renew(slot);
    Outcome before = last.get(slot);
    if (before != null && before.key().equals(key)) {
      if (before.result() != null && receipts.areKept()) {
        return type.cast(before.result());
      }
      // Even without receipts, a commit that failed must not succeed by being sent again.
      if (before.result() == null && (receipts.areKept() || slot.equals(TRANSACTION))) {
        throw before.failure();
      }
    }
    if (!receipts.areKept()) {
      last.clear();
    }
    SQLException unknown =
        new SQLException("The server failed during the request, which may have run.", "08007");
    last.put(slot, new Outcome(key, null, unknown));
    try {
      T result = work.run();
      last.put(slot, new Outcome(key, result, unknown));
      return result;
    } catch (SQLException failure) {
      last.put(slot, new Outcome(key, null, failure));
      throw failure;
    }
  }
}
