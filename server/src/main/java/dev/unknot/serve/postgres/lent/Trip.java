package dev.unknot.serve.postgres.lent;

import dev.unknot.serve.postgres.relay.Awaited;
import dev.unknot.serve.postgres.relay.Link;
import dev.unknot.serve.postgres.wire.Column;
import dev.unknot.serve.postgres.wire.Errors;
import dev.unknot.serve.postgres.wire.Inlet;
import dev.unknot.serve.postgres.wire.Message;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Messages of ours and their Sync, and all that the database has said to them. */
public final class Trip extends Awaited {
  final List<Message> messages = new ArrayList<>();
  final List<Result> results = new ArrayList<>();
  private final Link link;
  private final long spoolSize;
  private List<Integer> parameterTypes = List.of();
  private @Nullable Message error;
  private @Nullable String fault;

  /** An error of the database. */
  public static final class Failure extends SQLException {
    private static final long serialVersionUID = 1;

    private final transient Message response;

    private Failure(Message response) {
      super(Errors.field(response.fields(), 'M'), Errors.field(response.fields(), 'C'));
      this.response = response;
    }

    public Message response() {
      return response;
    }
  }

  Trip(Link link, long spoolSize) {
    super('S');
    this.link = link;
    this.spoolSize = spoolSize;
  }

  /**
   * Sends it and waits.
   *
   * @return false if the database skipped it, after an error that the client has been sent
   */
  boolean run() throws SQLException {
    messages.add(Message.SYNC);
    String state;
    try {
      state = link.exchange(messages, this);
    } catch (IOException e) {
      throw new SQLException("The session has ended.", "08006", e);
    }
    if (fault != null) {
      throw new SQLException(fault, "54000");
    } else if (error != null) {
      throw new Failure(error);
    }
    return state == null;
  }

  /** Those of the statement that was described last. */
  List<Integer> parameterTypes() {
    return parameterTypes;
  }

  @Override
  protected boolean isOurs() {
    return true;
  }

  @Override
  protected boolean take(Inlet reply) throws IOException {
    Result last = results.isEmpty() ? null : results.get(results.size() - 1);
    char type = reply.type();
    if (last != null && (type == 'D' || type == 'N')) {
      reply.copyTo(last.spool);
      if (fault == null && last.spool.fault() != null) {
        fault = last.spool.fault();
        link.interrupt();
      }
      return true;
    }
    Message message = reply.read();
    switch (type) {
      case 'T' -> results.add(new Result(Column.allOf(message.fields()), spoolSize));
      case 'n' -> results.add(new Result(List.of(), spoolSize));
      case 't' -> parameterTypes = message.fields().types();
      case 's' -> Objects.requireNonNull(last).suspended = true;
      case 'E' -> error = message;
      default -> {}
    }
    return true;
  }
}
