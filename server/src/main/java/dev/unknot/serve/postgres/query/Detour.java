package dev.unknot.serve.postgres.query;

import dev.unknot.run.Answer;
import dev.unknot.run.Caller;
import dev.unknot.run.Runner;
import dev.unknot.run.describe.Overlay;
import dev.unknot.serve.postgres.lent.Delivery;
import dev.unknot.serve.postgres.lent.LentConnection;
import dev.unknot.serve.postgres.lent.Result;
import dev.unknot.serve.postgres.lent.Trip;
import dev.unknot.serve.postgres.relay.Awaited;
import dev.unknot.serve.postgres.relay.Link;
import dev.unknot.serve.postgres.wire.Bind;
import dev.unknot.serve.postgres.wire.Column;
import dev.unknot.serve.postgres.wire.Errors;
import dev.unknot.serve.postgres.wire.Message;
import java.io.EOFException;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call that the engine carries through. The client sees nothing of it until a text has given
 * all of its rows and passed every check, or until the original is relayed after all.
 */
final class Detour implements Caller {
  /** Asking for it is the cheapest way to fail. The database logs the name. */
  static final String NO_PORTAL = "unknot passes an error on";

  private final Link link;
  private final LentConnection session;
  private final Cursors cursors;
  private Call call;
  private List<Integer> types = List.of();
  private List<Column> columns = List.of();
  private char status;
  private boolean relayed;

  private enum Outlook {
    BEGIN,
    RELAY,
    ANSWERED
  }

  Detour(Link link, LentConnection session, Cursors cursors, Call call) {
    this.link = link;
    this.session = session;
    this.cursors = cursors;
    this.call = call;
  }

  /** Returns false if nothing has been done, and the call is still to be relayed. */
  boolean run(Runner runner) throws IOException {
    link.setLent(true);
    try {
      Outlook outlook = lookAhead();
      if (outlook != Outlook.BEGIN) {
        return outlook == Outlook.ANSWERED;
      }
      link.forgetCancel();
      answer(runner.execute(call.query(types, this), call.template(), this::relay));
    } catch (SQLException e) {
      if (!relayed) {
        fail(e);
      }
    } finally {
      link.setLent(false);
      session.release();
    }
    return true;
  }

  /** Learns the transaction status and, for a Bind, its statement's types and columns. */
  private Outlook lookAhead() throws SQLException, IOException {
    Bind bind = call.bind();
    if (!link.catchUp()) {
      return Outlook.RELAY;
    }
    status = link.state().status();
    if (bind == null) {
      return Outlook.BEGIN;
    }
    LentConnection.Described described;
    try {
      described = session.describe(bind);
    } catch (Trip.Failure e) {
      // The Bind would have failed in the same way.
      link.reply(e.response()::writeTo);
      return endFailedBatch();
    }
    if (described == null) {
      return endFailedBatch();
    }
    types = described.parameterTypes();
    columns = described.columns();
    status = link.state().status();
    call = call.inTransaction(status == 'T');
    boolean fits =
        call.statement().meansTheSame()
            && types.size() == bind.values().size()
            && Bind.fit(bind.resultFormats(), columns.size())
            && !(status == 'T' && cursors.isFull());
    return fits ? Outlook.BEGIN : Outlook.RELAY;
  }

  /** After an error the database skips the call, so that only its Sync is answered. */
  private Outlook endFailedBatch() throws IOException {
    link.reply(Message.ready(link.state().status())::writeTo);
    return Outlook.ANSWERED;
  }

  /** Sends the client's own messages, and waits until it has had their replies. */
  private @Nullable ResultSet relay() throws SQLException {
    restore();
    relayed = true;
    String failure;
    try {
      Message last = call.forwardAllButLast(link);
      failure = link.exchange(List.of(last), new Awaited(last.type()));
    } catch (IOException e) {
      throw new SQLException("The session has ended.", "08006", e);
    }
    if (failure != null) {
      throw new SQLException("The statement failed.", failure);
    }
    return null;
  }

  private void answer(Answer answer) throws SQLException, IOException {
    ResultSet result = answer.rows();
    if (result == null) {
      return;
    }
    Result rows = result.unwrap(Result.class);
    if ((call.isCursor() && rows.isSuspended())
        || !encodings(rows.columns()).equals(encodings(columns))) {
      relay();
      return;
    }
    Overlay overlay = answer.overlay();
    List<Column> shown =
        withLengths(
            rows.columns(),
            overlay == null ? result.getMetaData() : overlay.over(result.getMetaData()));
    restore();
    Bind bind = call.bind();
    boolean lasts = bind != null && status == 'T' && (call.limit() > 0 || !bind.portal().isEmpty());
    if (bind != null && lasts) {
      session.run(call.messages().get(0));
      session.handOver(rows);
      cursors.put(bind.portal(), rows);
    }
    link.reply(
        client -> {
          if (bind != null) {
            Message.of('2').build().writeTo(client);
          }
          if (call.describes()) {
            Column.describe(shown, call.resultFormats()).writeTo(client);
          }
          rows.deliver(call.limit(), client);
          Message.ready(status).writeTo(client);
        });
  }

  /**
   * The original's columns, with the lengths that show only once the database has folded constants.
   */
  private List<Column> withLengths(List<Column> sent, ResultSetMetaData ofOriginal)
      throws SQLException {
    List<Column> shown = new ArrayList<>(columns);
    for (int i = 0; i < shown.size(); i++) {
      if (shown.get(i).modifier() < 0 && ofOriginal.getPrecision(i + 1) > 0) {
        shown.set(i, shown.get(i).withModifier(sent.get(i).modifier()));
      }
    }
    return shown;
  }

  private static List<Integer> encodings(List<Column> described) {
    return described.stream().map(Column::encoding).toList();
  }

  /** A cancel can strike the very statement with which the engine cleans up. */
  private void restore() throws SQLException {
    leaveOwnTransaction();
    if (link.isCancelled() || link.state().status() != status) {
      throw new SQLException("canceling statement due to user request", "57014");
    }
  }

  private void leaveOwnTransaction() throws SQLException {
    if (status == 'I' && link.state().status() != 'I') {
      session.createStatement().execute("ROLLBACK");
    }
  }

  /** Gives the client an error, which aborts its transaction as any does. */
  private void fail(SQLException failure) throws IOException {
    try {
      leaveOwnTransaction();
      if (link.state().status() == 'T') {
        session.run(Message.naming('D', 'P', NO_PORTAL));
      }
    } catch (SQLException expected) {
      // There is no such portal.
    }
    if (!link.isTracked() || (status == 'I' && link.state().status() != 'I')) {
      throw new EOFException("The session cannot go on.");
    }
    Message error =
        failure instanceof Trip.Failure sent
            ? Errors.withoutPosition(sent.response())
            : Errors.response(
                "ERROR",
                Objects.requireNonNullElse(failure.getSQLState(), "XX000"),
                String.valueOf(failure.getMessage()));
    link.reply(
        client -> {
          error.writeTo(client);
          Message.ready(link.state().status()).writeTo(client);
        });
  }

  @Override
  public Statement original() {
    return session.createStatement();
  }

  @Override
  public Statement twin(String sql, Object meaning) {
    // Against a cursor's original, which stops at the limit, a rewrite must give all of its rows.
    int limit = call.isCursor() && !sql.endsWith(call.text().sql()) ? 0 : call.limit();
    String undescribed = call.bind() == null ? call.statement().sql : null;
    return session.twin(
        sql, new Delivery(call.resultFormats(), limit, undescribed, found -> columns = found));
  }

  @Override
  public void dropTwin() throws SQLException {
    try {
      session.release();
    } catch (IOException e) {
      throw new SQLException("A temporary file could not be closed.", "58030", e);
    }
  }

  @Override
  public void watch(Statement ours) {
    // A cancel request reaches whatever the session is running.
  }

  @Override
  public int timeout() {
    return 0;
  }

  @Override
  public void setQueryTimeout(int seconds) {
    throw new IllegalStateException("The protocol has no timeouts.");
  }

  @Override
  public boolean isCancelled() {
    return link.isCancelled();
  }

  @Override
  public boolean isAlone() {
    // The client's portals outlast a rollback to a later savepoint.
    return true;
  }

  @Override
  public @Nullable String obstacle(String sql) {
    return null;
  }
}
