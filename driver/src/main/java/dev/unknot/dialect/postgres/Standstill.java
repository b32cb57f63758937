package dev.unknot.dialect.postgres;

import dev.unknot.dialect.Engine;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Spares a check its reads of the catalogue where no transaction has ended since this session made
 * the same check, as in a warehouse between two loads. All DDL is such a transaction.
 */
final class Standstill {
  /**
   * All that a check depends on, as one text that never comes back once a transaction has ended. It
   * is NULL where it would not tell all: a kept snapshot stands still by itself, a transaction's
   * own changes are not in it, and a standby's does not list what is in progress.
   */
  static final String MOMENT =
      """
      CASE WHEN pg_catalog.current_setting('transaction_isolation') = 'read committed'
          AND pg_catalog.txid_current_if_assigned() IS NULL AND NOT pg_catalog.pg_is_in_recovery()
        THEN ROW(pg_catalog.txid_current_snapshot(), pg_catalog.pg_backend_pid(), current_user,
          pg_catalog.current_schemas(true))::pg_catalog.text END""";

  private static final int MOST_REMEMBERED = 64;

  private final Set<Engine.Facts> held = Collections.newSetFromMap(new IdentityHashMap<>());
  private String moment = "";

  /** The moment at which the facts were last seen to hold; empty if that is not known. */
  String lastHeld(Engine.Facts facts) {
    return held.contains(facts) ? moment : "";
  }

  /** Notes a moment that was read just before the facts were seen to hold. */
  void held(Engine.Facts facts, String now) {
    if (!now.equals(moment) || held.size() >= MOST_REMEMBERED) {
      held.clear();
      moment = now;
    }
    held.add(facts);
  }
}
