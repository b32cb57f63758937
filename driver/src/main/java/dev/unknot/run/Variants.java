package dev.unknot.run;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.dialect.Engine;
import dev.unknot.run.verdict.Judge;
import dev.unknot.run.verdict.Verdict;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds the verdict of a new text without planning it, through a text that differs only in
 * literals. Our estimates read no literal but a row limit, so planning would mostly lead there too.
 * This can only leave a text alone: to be rewritten or tried, it is planned.
 */
final class Variants {
  /** An entry can keep two verdicts that their own cache has let go. */
  private static final int MOST = 2_000;

  private static final long LIFE = TimeUnit.SECONDS.toNanos(5);
  private static final long LIFE_OF_DOUBT = TimeUnit.MINUTES.toNanos(10);
  private static final BoundedCache<Long, Known> ALL = new BoundedCache<>(MOST, (key, it) -> 1);

  private final String owner;

  /** Where this connection last planned. Asking for its present session would cost a round trip. */
  private Engine.@Nullable Session session;

  Variants(String owner) {
    this.owner = owner;
  }

  /** The judge of an earlier variant that was not known to be fast, perhaps in a larger schema. */
  private record Doubt(Judge judge, long since) {
    boolean stands() {
      return !judge.isQuiet() && System.nanoTime() - since < LIFE_OF_DOUBT;
    }
  }

  private record Known(Routing routing, long planned, @Nullable Doubt doubt) {
    boolean isTrusted() {
      return (routing.judge().isQuiet() || System.nanoTime() - planned < LIFE)
          && (doubt == null || !doubt.stands());
    }
  }

  /** The routing of the variant that was planned last, without its rewrites. */
  @Nullable Routing latest(Query query) {
    Engine.Session last = session;
    Long key = key(query);
    Known known = key == null ? null : ALL.get(key);
    return last != null && known != null && known.routing.isFor(last) && known.isTrusted()
        ? known.routing
        : null;
  }

  /** Notes how a text was planned. */
  void put(Query query, Routing planned) {
    Long key = key(query);
    if (key == null) {
      return;
    }
    Judge judge = planned.judge();
    Routing.Shape shape = planned.shape();
    if (shape == null || !(judge instanceof Verdict)) {
      ALL.remove(key);
      return;
    }
    session = shape.session();
    long now = System.nanoTime();
    Known last = ALL.get(key);
    Doubt doubt = last == null ? null : last.doubt;
    if (last != null && !last.routing.judge().equals(judge) && !last.routing.judge().isQuiet()) {
      doubt = new Doubt(last.routing.judge(), now);
    }
    Routing routing = new Routing(judge, planned.decline(), null, shape, Map.of());
    ALL.put(key, new Known(routing, now, doubt));
  }

  /**
   * Null for what may be a page, since only planning tells which text all pages must come from.
   * Otherwise a hash will do, as a collision could only cost time.
   */
  private @Nullable Long key(Query query) {
    long template = query.maxRows() > 0 ? 0 : StatementText.template(query.sql());
    return template == 0
        ? null
        : template * 0x9E3779B97F4A7C15L + 2L * owner.hashCode() + (query.values() == null ? 0 : 1);
  }
}
