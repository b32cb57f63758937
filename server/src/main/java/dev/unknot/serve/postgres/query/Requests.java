package dev.unknot.serve.postgres.query;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.run.Activity;
import dev.unknot.run.Explanation;
import dev.unknot.run.Passage;
import dev.unknot.run.Runner;
import dev.unknot.run.StatementText;
import dev.unknot.serve.postgres.lent.LentConnection;
import dev.unknot.serve.postgres.lent.Texts;
import dev.unknot.serve.postgres.relay.Link;
import dev.unknot.serve.postgres.relay.Request;
import dev.unknot.serve.postgres.relay.SessionState;
import dev.unknot.serve.postgres.wire.Bind;
import dev.unknot.serve.postgres.wire.Fields;
import dev.unknot.serve.postgres.wire.Inlet;
import dev.unknot.serve.postgres.wire.Message;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a client's requests and passes them on. A query is held back only if the engine wants it,
 * and only where the Syncs of a detour can do no harm: at the end of a batch that has done nothing
 * else.
 */
public final class Requests {
  /** A longer message is passed on unread. */
  private static final int LONGEST_READ = 1 << 20;

  private final Inlet in;
  private final Link link;
  private final SessionState state;
  private final LentConnection session;
  private final Activity activity;
  private final Runner.Opened opened;
  private final Cursors cursors;

  /** By name. One that is evicted is only relayed. */
  private final BoundedCache<String, Prepared> named =
      new BoundedCache<>(2 << 20, (name, statement) -> 300 + 2L * statement.sql.length());

  private @Nullable Prepared unnamed;
  private Batch batch = Batch.EMPTY;

  /** What the client has sent since its last Sync. */
  private enum Batch {
    EMPTY,
    /** Only what a Sync leaves as it is. */
    PREPARED,
    /** That, and statements after which the session is in a transaction. */
    OPENED,
    OTHER
  }

  public Requests(
      Inlet in, Link link, LentConnection session, Activity activity, Runner.Opened opened) {
    this.in = in;
    this.link = link;
    this.state = link.state();
    this.session = session;
    this.activity = activity;
    this.opened = opened;
    this.cursors = new Cursors(link);
  }

  /** Returns when the client has gone. */
  public void relay() throws IOException, SQLException {
    try {
      while (in.hasNext()) {
        if (batch == Batch.EMPTY && state.status() == 'I' && link.isIdle()) {
          activity.endedTransaction();
        }
        if (!cursors.isEmpty()) {
          cursors.sweep();
        }
        switch (in.type()) {
          case 'Q' -> query();
          case 'P' -> parse();
          case 'B' -> bind();
          default -> other();
        }
      }
    } finally {
      cursors.close();
    }
  }

  private void query() throws IOException, SQLException {
    unnamed = null;
    cursors.drop("");
    // It commits what came before it, unless it is skipped for an error there.
    boolean alone = batch == Batch.EMPTY;
    batch = alone ? batch : Batch.OTHER;
    if (in.length() > LONGEST_READ) {
      activity.starts(null);
      link.forward(in);
      return;
    }
    Message message = in.read();
    Prepared statement = statement(message.fields(), false);
    if (alone && statement != null && isCandidate(statement, 0)) {
      execute(new Call(statement, List.of(message), null, true, 0, false));
      return;
    }
    String explanation = alone ? explanation(statement) : null;
    starts(statement);
    link.send(explanation == null ? message : Message.of('Q').text(explanation).build());
  }

  private void parse() throws IOException, SQLException {
    String name = peekName(0);
    forget(name);
    advance(Batch.PREPARED);
    if (in.length() > LONGEST_READ || name == null) {
      link.forward(in);
      return;
    }
    Message message = in.read();
    Fields fields = message.fields();
    fields.name();
    Prepared statement = statement(fields, true);
    String explanation = batch == Batch.OTHER ? null : explanation(statement);
    if (statement == null) {
      link.send(message);
    } else if (explanation != null) {
      Fields rest = message.fields();
      Message.Builder explaining = Message.of('P').name(rest.name()).text(explanation);
      rest.text();
      link.send(explaining.bytes(rest.rest()).build());
    } else {
      link.send(message, statement);
      if (name.isEmpty()) {
        unnamed = statement;
      } else {
        named.put(name, statement);
      }
    }
  }

  private void bind() throws IOException, SQLException {
    Message message = in.length() > LONGEST_READ ? null : in.read();
    Bind bind = message == null ? null : Bind.parse(message);
    Prepared statement = bind == null ? null : find(bind.statement());
    String portal = message == null ? peekName(0) : bind == null ? null : bind.portal();
    if (portal != null) {
      cursors.drop(portal);
    }
    if (message == null) {
      link.forward(in);
    } else if (bind == null || statement == null || batch == Batch.OTHER) {
      link.send(message);
    } else if (statement.opensTransaction || isCandidate(statement, bind.values().size())) {
      bound(statement, bind, message);
      return;
    } else {
      link.send(message);
    }
    batch = Batch.OTHER;
    starts(statement);
  }

  /** Looks ahead, as no reply is due before a Flush or a Sync. */
  private void bound(Prepared statement, Bind bind, Message message)
      throws IOException, SQLException {
    List<Message> held = new ArrayList<>(List.of(message));
    int name = bind.portal().length() + 1;
    boolean describes =
        comes('D', 1 + name) && in.peek().letter() == 'P' && bind.portal().equals(peekName(1));
    if (describes) {
      held.add(in.read());
    }
    boolean executes = comes('E', name + Integer.BYTES) && bind.portal().equals(peekName(0));
    if (executes) {
      Message execute = in.read();
      held.add(execute);
      if (!statement.opensTransaction && comes('S', 0)) {
        held.add(in.read());
        Fields fields = execute.fields();
        fields.name();
        boolean inTransaction = batch == Batch.OPENED || state.status() != 'I';
        batch = Batch.EMPTY;
        execute(
            new Call(statement, held, bind, describes, Math.max(0, fields.int32()), inTransaction));
        return;
      }
    }
    advance(executes && statement.opensTransaction ? Batch.OPENED : Batch.OTHER);
    starts(statement);
    for (Message each : held) {
      link.send(each);
    }
  }

  private void other() throws IOException, SQLException {
    switch (in.type()) {
      case 'S' -> batch = Batch.EMPTY;
      case 'D' -> advance(Batch.PREPARED);
      case 'C' -> {
        advance(Batch.PREPARED);
        String name = peekName(1);
        if (name != null && in.peek().letter() == 'S') {
          forget(name);
        } else if (name != null) {
          cursors.drop(name);
        }
      }
      case 'E' -> {
        batch = Batch.OTHER;
        if (!cursors.isEmpty() && fetch()) {
          return;
        }
      }
      case 'F' -> {
        batch = batch == Batch.EMPTY ? batch : Batch.OTHER;
        activity.starts(null);
      }
      default -> {}
    }
    link.forward(in);
  }

  private boolean fetch() throws IOException {
    String portal = peekName(0);
    Fields fields = in.peek();
    if (portal == null || !fields.name().equals(portal)) {
      return false;
    }
    byte[] limit = fields.rest();
    boolean ours =
        limit.length == Integer.BYTES
            && cursors.execute(portal, Math.max(0, new Fields(limit).int32()));
    if (ours) {
      in.skip();
    }
    return ours;
  }

  private void execute(Call call) throws IOException, SQLException {
    Runner runner = Objects.requireNonNull(opened.runner());
    Detour detour = new Detour(link, session, cursors, call);
    Passage passage = runner.pass(call.query(List.of(), detour), call.template());
    if (!passage.isFree()) {
      if (detour.run(runner)) {
        return;
      }
      starts(call.statement());
    }
    Message last = call.forwardAllButLast(link);
    link.send(last, new Timed(last.type(), passage));
  }

  private boolean isCandidate(Prepared statement, int values) {
    return statement.query != null
        && opened.runner() != null
        && link.isTracked()
        && Arguments.match(statement.query.parameters(), values);
  }

  /** The query that answers an EXPLAIN REWRITE; null for any other statement. */
  private @Nullable String explanation(@Nullable Prepared statement)
      throws IOException, SQLException {
    String sql = statement == null ? null : StatementText.explained(statement.sql);
    if (sql == null || sql.isEmpty() || !link.isTracked()) {
      return null;
    }
    Prepared explained = new Prepared(sql, List.of(), state);
    Runner runner = opened.runner();
    if (runner == null || explained.query == null) {
      String reason =
          runner == null ? opened.reason() : "only a single SELECT is rewritten on this port";
      return Explaining.select(Explanation.unchanged(sql, reason, ""));
    }
    Call call = new Call(explained, List.of(), null, true, 0, false);
    try {
      if (!link.catchUp()) {
        return Explaining.select(
            Explanation.unchanged(sql, "the session cannot be asked just now", ""));
      } else if (!link.isIdle() && !session.run()) {
        // The database must skip the rest of the batch, as it would have without our Sync.
        link.send(Message.naming('D', 'P', Detour.NO_PORTAL), new Unheard());
        return null;
      }
      link.forgetCancel();
      return Explaining.select(
          runner.explain(call.query(List.of(), new Detour(link, session, cursors, call))));
    } catch (SQLException e) {
      return Explaining.select(Explanation.unchanged(sql, String.valueOf(e.getMessage()), ""));
    } finally {
      session.release();
    }
  }

  /** Null if the text cannot be read, or the message is malformed. */
  private @Nullable Prepared statement(Fields fields, boolean hasTypes) {
    try {
      String sql = fields.text();
      List<Integer> types = hasTypes ? fields.types() : List.of();
      return fields.hasMore() || !state.isReadable() ? null : new Prepared(sql, types, state);
    } catch (BufferUnderflowException e) {
      return null;
    }
  }

  /** Tells the engine of a statement that it is not asked about. */
  private void starts(@Nullable Prepared statement) throws SQLException {
    if (statement == null || !statement.opensTransaction) {
      activity.starts(statement != null && Texts.isSingle(statement.sql) ? statement.sql : null);
    } else if (statement.sql.toUpperCase(Locale.ROOT).contains("ISOLATION")) {
      activity.changedSession();
    }
  }

  private @Nullable Prepared find(String name) {
    Prepared statement = name.isEmpty() ? unnamed : named.get(name);
    return statement == null || statement.isRefused() ? null : statement;
  }

  private void forget(@Nullable String name) {
    if (name == null || name.isEmpty()) {
      unnamed = null;
    } else {
      named.remove(name);
    }
  }

  private void advance(Batch least) {
    batch = batch.compareTo(least) < 0 ? least : batch;
  }

  private boolean comes(char type, int length) throws IOException {
    return in.hasNext() && in.type() == type && in.length() == length;
  }

  /** The name that follows so many bytes of the present message; null if there is none. */
  private @Nullable String peekName(int offset) throws IOException {
    try {
      Fields fields = in.peek();
      for (int i = 0; i < offset; i++) {
        fields.letter();
      }
      return fields.name();
    } catch (BufferUnderflowException e) {
      return null;
    }
  }

  /** A request that is meant to fail, without the client hearing of it. */
  private static final class Unheard extends Request {
    Unheard() {
      super('D');
    }

    @Override
    protected boolean take(Inlet reply) throws IOException {
      reply.skip();
      return true;
    }
  }
}
