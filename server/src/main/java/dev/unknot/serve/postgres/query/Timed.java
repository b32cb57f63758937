package dev.unknot.serve.postgres.query;

import dev.unknot.run.Passage;
import dev.unknot.serve.postgres.relay.Request;
import org.jspecify.annotations.Nullable;

/** The Sync or Query that ends a relayed query, whose time the verdict learns. */
final class Timed extends Request {
  private final long sent = System.nanoTime();
  private final Passage passage;

  Timed(char type, Passage passage) {
    super(type);
    this.passage = passage;
  }

  @Override
  protected void answered(@Nullable String failure, long lastReady) {
    long now = System.nanoTime();
    long nanos = Math.min(now - sent, now - lastReady);
    if (failure == null) {
      passage.ran(nanos);
    } else if (failure.equals("57014")) {
      passage.interrupted(nanos);
    }
  }
}
