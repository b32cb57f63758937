package dev.unknot.serve.postgres.relay;

import dev.unknot.serve.postgres.wire.Errors;
import dev.unknot.serve.postgres.wire.Inlet;
import dev.unknot.serve.postgres.wire.Message;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A client and its session. The thread that reads the client sends; another {@linkplain
 * #relayReplies relays the replies}. Both may write to the client, one message at a time.
 */
public final class Link {
  private final Backlog backlog = new Backlog();
  private final SessionState state;
  private final OutputStream toClient;
  private final OutputStream toDatabase;
  private final Runnable canceller;
  private final Runnable lookAfterClient;
  private volatile boolean cancelled;
  private volatile boolean lent;

  /**
   * A link over buffered streams.
   *
   * @param canceller returns once the database has taken a cancel request for the session
   * @param lookAfterClient ends the session if the client has gone while nobody was reading it
   */
  public Link(
      SessionState state,
      OutputStream toClient,
      OutputStream toDatabase,
      Runnable canceller,
      Runnable lookAfterClient) {
    this.state = state;
    this.toClient = toClient;
    this.toDatabase = toDatabase;
    this.canceller = canceller;
    this.lookAfterClient = lookAfterClient;
  }

  public SessionState state() {
    return state;
  }

  /** Whether every request has been answered, as far as is known. */
  public boolean isIdle() {
    return backlog.isEmpty();
  }

  /**
   * Waits for the client's earlier batches to end, and tells whether the session can then be lent.
   */
  public boolean catchUp() throws IOException {
    while (backlog.isBehind()) {
      toDatabase.flush();
      long start = System.nanoTime();
      try {
        backlog.awaitProgress();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
      if (System.nanoTime() - start >= TimeUnit.SECONDS.toNanos(1)) {
        lookAfterClient.run();
      }
    }
    return isTracked() && !backlog.wantsData() && state.status() != 'E' && state.isReadable();
  }

  /** Whether a statement or a transaction of the client is under way. */
  public boolean isBusy() {
    return lent || !isIdle() || state.status() != 'I';
  }

  /** Tells whether the engine has the session, and may be between two round trips. */
  public void setLent(boolean lent) {
    this.lent = lent;
  }

  /** Whether replies can still be told apart, as all but plain relaying needs. */
  public boolean isTracked() {
    return !backlog.isLost();
  }

  /** Passes the client's present message on. */
  public void forward(Inlet fromClient) throws IOException {
    expect(Request.plain(fromClient.type()));
    fromClient.copyTo(toDatabase);
  }

  public void send(Message message) throws IOException {
    send(message, Request.plain(message.type()));
  }

  public void send(Message message, @Nullable Request request) throws IOException {
    expect(request);
    message.writeTo(toDatabase);
  }

  /** Sends messages as one request, and gives the SQLState of an error once they are answered. */
  public @Nullable String exchange(List<Message> messages, Awaited request) throws IOException {
    expect(request);
    for (Message message : messages) {
      message.writeTo(toDatabase);
    }
    toDatabase.flush();
    return request.await(lookAfterClient);
  }

  /** Writes whole messages for the client, with none of the other thread's between them. */
  @FunctionalInterface
  public interface Reply {
    void writeTo(OutputStream client) throws IOException;
  }

  public void reply(Reply reply) throws IOException {
    synchronized (toClient) {
      reply.writeTo(toClient);
      toClient.flush();
    }
  }

  /** Takes the client's cancel request, which must also stop what we would send next for it. */
  public void cancel() {
    cancelled = true;
    canceller.run();
  }

  /** Stops a statement of ours. */
  public void interrupt() {
    canceller.run();
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void forgetCancel() {
    cancelled = false;
  }

  /** Returns when the session has ended. */
  public void relayReplies(Inlet fromDatabase) throws IOException {
    try {
      while (fromDatabase.hasNext()) {
        relay(fromDatabase);
      }
    } finally {
      backlog.abandon();
    }
  }

  private void relay(Inlet reply) throws IOException {
    char type = reply.type();
    switch (type) {
      case 'Z' -> state.ready(reply.peek().letter());
      case 'C' -> state.completed(reply.peek().text());
      case 'S' -> state.reported(reply.peek());
      case 'E' -> backlog.failed(Errors.field(reply.peek(), 'C'));
      default -> {}
    }
    boolean unasked = type == 'A' || type == 'S' || (type == 'E' && Errors.isFatal(reply.peek()));
    Request request = unasked ? null : backlog.addressee(type);
    if (request == null || !request.take(reply)) {
      synchronized (toClient) {
        reply.copyTo(toClient);
      }
    }
    if (!unasked && type != 'D' && type != 'd' && type != 'N') {
      backlog.passed(type);
    }
  }

  private void expect(@Nullable Request request) throws IOException {
    if (request != null) {
      backlog.add(request);
    }
  }
}
