package dev.unknot.run;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import dev.unknot.ledger.Decline;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Routings, shared by all connections to one database with equal settings.
 *
 * <p>Leaving a text alone is right in any session, so a text's latest routing is stored without
 * one, and can be looked up without asking the database anything. Those that it displaced are
 * stored with their sessions.
 *
 * <p>Every routing expires, so that new tables, indexes and statistics are noticed: soon at first,
 * and later each time that it is renewed.
 */
final class PlanCache {
  private static final long MAX_BYTES = 32L << 20;
  private static final long FIRST_LIFE = TimeUnit.SECONDS.toNanos(5);
  private static final long LONGEST_LIFE = TimeUnit.MINUTES.toNanos(2);
  private static final long LIFE_OF_FAILURE = TimeUnit.MINUTES.toNanos(10);
  private static final long TIME_TO_RENEW = TimeUnit.SECONDS.toNanos(1);

  private static final BoundedCache<Key, Entry> ENTRIES =
      new BoundedCache<>(MAX_BYTES, PlanCache::bytes);

  private final String owner;
  private final Variants variants;

  /** The cache of those connections that give an equal owner. */
  PlanCache(String owner) {
    this.owner = owner;
    this.variants = new Variants(owner);
  }

  /** The text's latest routing from any session unless it has expired, or else a variant's. */
  @Nullable Routing latest(Query query) {
    Entry entry = ENTRIES.get(key(query, null));
    if (entry == null) {
      return variants.latest(query);
    }
    return entry.isFresh() ? entry.routing : null;
  }

  /** The routing for this session. Null tells one caller to renew it, while the others go on. */
  @Nullable Routing current(Query query, Engine.Session session) {
    Entry entry = entry(query, session);
    if (entry == null) {
      return null;
    }
    if (!entry.isFresh()) {
      entry.expired = true;
      entry.expires = System.nanoTime() + TIME_TO_RENEW;
      return null;
    }
    return entry.routing;
  }

  /** The routing for this session, however old. */
  @Nullable Routing earlier(Query query, Engine.Session session) {
    Entry entry = entry(query, session);
    return entry == null ? null : entry.routing;
  }

  /** Stores a text's latest routing. */
  void put(Query query, Routing routing) {
    Routing.Shape shape = routing.shape();
    Entry latest = ENTRIES.get(key(query, null));
    Entry old = shape == null ? latest : entry(query, shape.session());
    long life = old == null ? FIRST_LIFE : old.life;
    if (old != null && (old.expired || !old.isFresh())) {
      life = Math.min(LONGEST_LIFE, 2 * life);
    }
    if (shape != null) {
      ENTRIES.remove(key(query, shape.session()));
      Routing.Shape other = latest == null ? null : latest.routing.shape();
      if (latest != null && other != null && !latest.routing.isFor(shape.session())) {
        ENTRIES.put(key(query, other.session()), latest);
      }
    }
    ENTRIES.put(key(query, null), new Entry(routing, life));
    variants.put(query, routing);
  }

  /** Leaves a text alone for long, because each further try would cost a failed run. */
  void putFailedRun(Query query, String failure) {
    // Both, as the text may be explained through another kind of statement than it ran on.
    Entry entry = new Entry(Routing.asWritten(Decline.FAILURE, failure), LIFE_OF_FAILURE);
    ENTRIES.put(new Key(query.sql(), owner, true, query.maxRows(), null, null), entry);
    ENTRIES.put(new Key(query.sql(), owner, false, query.maxRows(), null, null), entry);
  }

  private @Nullable Entry entry(Query query, Engine.Session session) {
    Entry latest = ENTRIES.get(key(query, null));
    return latest != null && latest.routing.isFor(session)
        ? latest
        : ENTRIES.get(key(query, session));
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
    // A routing keeps its session, and may keep a verdict that its own cache has let go.
    long bytes = (entry.routing.shape() == null ? 300 : 1200) + 2L * key.sql.length();
    for (Optional<Rewrite> rewrite : entry.routing.rewrites().values()) {
      if (rewrite.isPresent()) {
        bytes += 2000 + 3L * rewrite.get().sql().length() + rewrite.get().overlay().weight();
      }
    }
    return bytes;
  }

  private record Key(
      String sql,
      String owner,
      boolean prepared,
      long maxRows,
      @Nullable Dialect dialect,
      @Nullable String scope) {

    // Written out, since a record's own would cost the first statement a bootstrap.
    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && sql.equals(key.sql)
          && owner.equals(key.owner)
          && prepared == key.prepared
          && maxRows == key.maxRows
          && Objects.equals(scope, key.scope)
          && Objects.equals(dialect, key.dialect);
    }

    @Override
    public int hashCode() {
      return (sql.hashCode() * 31 + owner.hashCode()) * 31 + Objects.hashCode(scope);
    }
  }

  private static final class Entry {
    final Routing routing;
    final long life;
    volatile long expires;
    volatile boolean expired;

    Entry(Routing routing, long life) {
      this.routing = routing;
      this.life = life;
      this.expires = System.nanoTime() + life;
    }

    /** A statement that is measured to be fast has nothing to gain from new statistics. */
    boolean isFresh() {
      return routing.judge().isQuiet() || System.nanoTime() - expires < 0;
    }
  }
}
