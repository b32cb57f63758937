package dev.unknot.serve.postgres.query;

import dev.unknot.run.Caller;
import dev.unknot.run.Query;
import dev.unknot.run.Values;
import dev.unknot.serve.postgres.lent.Texts;
import dev.unknot.serve.postgres.relay.Link;
import dev.unknot.serve.postgres.wire.Bind;
import dev.unknot.serve.postgres.wire.Message;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a query, which ends the client's batch and has not been passed on yet.
 *
 * @param messages a Query, or all from the Bind to the Sync
 * @param bind null for a simple query
 * @param describes whether the client asks for the columns
 * @param limit on the rows of its Execute, or 0
 * @param inTransaction whether the portal is expected to outlast the Sync
 */
record Call(
    Prepared statement,
    List<Message> messages,
    @Nullable Bind bind,
    boolean describes,
    int limit,
    boolean inTransaction) {

  Call inTransaction(boolean found) {
    return new Call(statement, messages, bind, describes, limit, found);
  }

  Texts.Marked text() {
    return Objects.requireNonNull(statement.query);
  }

  /** Whether the client may come back for the rows beyond the limit. */
  boolean isCursor() {
    return inTransaction && limit > 0;
  }

  /** A cursor has a verdict of its own, since its original is timed only up to the limit. */
  long template() {
    return statement.template + (isCursor() ? 1 : 0);
  }

  /**
   * The query for the engine.
   *
   * @param types those of the parameters; empty if they are not known yet
   */
  Query query(List<Integer> types, Caller caller) {
    Values values =
        bind == null || bind.values().isEmpty()
            ? null
            : Arguments.values(text().parameters(), bind, types);
    return new Query(text().sql(), values, isCursor() ? 0 : limit, caller);
  }

  List<Integer> resultFormats() {
    return bind == null ? List.of() : bind.resultFormats();
  }

  /** Sends all but the last message, and gives that. */
  Message forwardAllButLast(Link link) throws IOException {
    int last = messages.size() - 1;
    for (int i = 0; i < last; i++) {
      link.send(messages.get(i));
    }
    return messages.get(last);
  }
}
