package dev.unknot.jdbc.route;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decisions, shared by all connections to one database with equal settings.
 *
 * <p>Leaving a text alone is right in any session, so that is stored without one, and can be looked
 * up without asking the database anything. A rewrite is stored with its session.
 *
 * <p>Every decision expires, so that new tables, indexes and statistics are noticed: soon at first,
 * and later each time that it comes out the same.
 */
final class PlanCache {
  private static final long MAX_BYTES = 32L << 20;
  private static final long FIRST_LIFE = TimeUnit.SECONDS.toNanos(5);
  private static final long LONGEST_LIFE = TimeUnit.MINUTES.toNanos(2);
  private static final long LIFE_OF_FAILURE = TimeUnit.MINUTES.toNanos(10);

  private static final BoundedCache<Key, Entry> ENTRIES =
      new BoundedCache<>(MAX_BYTES, PlanCache::bytes);

  private final String owner;

  /** The cache of those connections that give an equal owner. */
  PlanCache(String owner) {
    this.owner = owner;
  }

  boolean leavesAlone(Query query) {
    Entry entry = ENTRIES.get(key(query, null));
    return entry != null && entry.isFresh();
  }

  @Nullable Rewrite rewrite(Query query, Engine.Session session) {
    Entry entry = ENTRIES.get(key(query, session));
    return entry != null && entry.isFresh() ? entry.rewrite : null;
  }

  /** What went wrong with this text lately, if anything. */
  @Nullable String failure(Query query) {
    Entry entry = ENTRIES.get(key(query, null));
    return entry != null && entry.isFresh() ? entry.failure : null;
  }

  void putRewrite(Query query, Rewrite rewrite) {
    ENTRIES.remove(key(query, null));
    renew(key(query, rewrite.session()), rewrite, null);
  }

  void putLeaveAlone(Query query, Engine.@Nullable Session session) {
    if (session != null) {
      ENTRIES.remove(key(query, session));
    }
    renew(key(query, null), null, null);
  }

  /** Leaves a text alone for long, because each further try would cost a failed run. */
  void putFailedRun(Query query, String failure) {
    // Both, as the text may be explained through another kind of statement than it ran on.
    Entry entry = new Entry(null, failure, LIFE_OF_FAILURE, System.nanoTime());
    ENTRIES.put(new Key(query.sql(), owner, true, query.maxRows(), null, null), entry);
    ENTRIES.put(new Key(query.sql(), owner, false, query.maxRows(), null, null), entry);
  }

  /** Leaves a text alone as after any decision, and tells whether the failure is news. */
  boolean putFailedPlanning(Query query, String failure) {
    Entry old = renew(key(query, null), null, failure);
    return old == null || !failure.equals(old.failure);
  }

  /** Returns the entry that it replaces. */
  private static @Nullable Entry renew(
      Key key, @Nullable Rewrite rewrite, @Nullable String failure) {
    Entry old = ENTRIES.get(key);
    long life = old == null ? FIRST_LIFE : old.life;
    if (old != null && !old.isFresh()) {
      life = Math.min(LONGEST_LIFE, 2 * life);
    }
    ENTRIES.put(key, new Entry(rewrite, failure, life, System.nanoTime()));
    return old;
  }

  private Key key(Query query, Engine.@Nullable Session session) {
    return new Key(
        query.sql(),
        owner,
        query.values() != null,
        query.maxRows(),
        session == null ? null : session.dialect(),
        session == null ? null : session.scope());
  }

  private static long bytes(Key key, Entry entry) {
    long bytes = 300 + 2L * key.sql.length();
    Rewrite rewrite = entry.rewrite;
    return rewrite == null
        ? bytes
        : bytes + 2000 + 2L * rewrite.sql().length() + rewrite.overlay().weight();
  }

  private record Key(
      String sql,
      String owner,
      boolean prepared,
      long maxRows,
      @Nullable Dialect dialect,
      @Nullable String scope) {}

  private record Entry(@Nullable Rewrite rewrite, @Nullable String failure, long life, long born) {
    boolean isFresh() {
      return System.nanoTime() - born < life;
    }
  }
}
