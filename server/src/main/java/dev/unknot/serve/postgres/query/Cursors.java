package dev.unknot.serve.postgres.query;

import dev.unknot.serve.postgres.lent.Result;
import dev.unknot.serve.postgres.relay.Link;
import dev.unknot.serve.postgres.relay.Request;
import dev.unknot.serve.postgres.wire.Inlet;
import dev.unknot.serve.postgres.wire.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The portals whose rows a rewrite has given. The session has the original under each name, bound
 * but never run, so the database still decides whether a portal exists and may be read.
 */
final class Cursors {
  /** Each may hold a temporary file. Further cursors are left to the original. */
  private static final int MOST = 16;

  private final Link link;
  private final Map<String, Cursor> byName = new HashMap<>();

  /** Those that no new request can reach, until the requests on their way are answered. */
  private final List<Cursor> dropped = new ArrayList<>();

  Cursors(Link link) {
    this.link = link;
  }

  boolean isEmpty() {
    return byName.isEmpty() && dropped.isEmpty();
  }

  boolean isFull() {
    return byName.size() + dropped.size() >= MOST;
  }

  void put(String portal, Result rows) {
    drop(portal);
    byName.put(portal, new Cursor(rows, link.state().transactionsEnded()));
  }

  /** Called when the client closes a portal, or binds another in its place. */
  void drop(String portal) {
    Cursor cursor = byName.remove(portal);
    if (cursor != null) {
      dropped.add(cursor);
    }
  }

  /** Answers an Execute, and returns false if it is not for one of these. */
  boolean execute(String portal, int limit) throws IOException {
    Cursor cursor = byName.get(portal);
    if (cursor != null) {
      link.send(Message.naming('D', 'P', portal), new Fetch(cursor.rows, limit));
    }
    return cursor != null;
  }

  /** Frees what the client can no longer read. */
  void sweep() throws IOException {
    if (link.isIdle()) {
      int now = link.state().transactionsEnded();
      byName.values().removeIf(cursor -> cursor.transaction != now && dropped.add(cursor));
      closeDropped();
    }
  }

  void close() throws IOException {
    dropped.addAll(byName.values());
    byName.clear();
    closeDropped();
  }

  private void closeDropped() throws IOException {
    for (Cursor cursor : dropped) {
      cursor.rows.close();
    }
    dropped.clear();
  }

  private record Cursor(Result rows, int transaction) {}

  /**
   * A Describe in place of an Execute. It fails as that would, or else marks where the rows belong.
   */
  private final class Fetch extends Request {
    private final Result rows;
    private final int limit;

    Fetch(Result rows, int limit) {
      super('D');
      this.rows = rows;
      this.limit = limit;
    }

    @Override
    protected boolean intercepts() {
      return true;
    }

    @Override
    protected boolean take(Inlet reply) throws IOException {
      if (reply.type() != 'T') {
        return false;
      }
      reply.skip();
      link.reply(client -> rows.deliver(limit, client));
      return true;
    }
  }
}
