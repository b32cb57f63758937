package dev.unknot.jdbc;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.TimeLimiter.Overrun;
import dev.unknot.run.Course;
import dev.unknot.run.Rewrite;
import dev.unknot.run.RewritingRouter;
import dev.unknot.run.describe.Overlay;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** Sends the texts of one course until one answers, all within the caller's timeout. */
final class Attempt<T> {
  private final ProxyStatement statement;
  private final RewritingRouter router;
  private final Course course;
  private final Sender<T> sender;
  private final long started = System.nanoTime();
  private boolean recoverable = true;
  private @Nullable Overlay overlay;
  private @Nullable Meter meter;

  /** When the last text was sent, and how long it took. */
  private long sentAt = started;

  private long nanos;

  /** The caller's timeout, while a shorter one is in force; otherwise 0. */
  private int callersTimeout;

  Attempt(ProxyStatement statement, RewritingRouter router, Course course, Sender<T> sender) {
    this.statement = statement;
    this.router = router;
    this.course = course;
    this.sender = sender;
  }

  T run() throws SQLException {
    try {
      T sent = untilAnswered();
      Rewrite rewrite = course.rewrite();
      overlay = rewrite == null ? null : rewrite.overlay();
      if (course.isTimed() && router.limiter().isLazy(statement.original())) {
        meter = new Meter(course, nanos, sentAt - started);
      } else {
        course.answered(nanos, Long.MAX_VALUE, sentAt - started);
      }
      return sent;
    } finally {
      restoreTimeout();
    }
  }

  /** The original's labels and metadata, if a rewrite answered. */
  @Nullable Overlay overlay() {
    return overlay;
  }

  @Nullable Meter meter() {
    return meter;
  }

  /** Rules out a later recovery, because the original would no longer give this result. */
  void expire() {
    recoverable = false;
  }

  /** The original's result, in place of a rewrite's that failed before its first row. */
  ResultSet recover(SQLException failure) throws SQLException {
    try {
      return resultOf(fallBack(failure), statement.original());
    } finally {
      restoreTimeout();
    }
  }

  /** Records that the rewrite was at fault, which is known once the original has succeeded. */
  void blame(SQLException failure) {
    course.blame(failure);
  }

  private T untilAnswered() throws SQLException {
    while (true) {
      boolean tentative = course.move().isTentative();
      T sent;
      try {
        sent = send();
      } catch (Overrun overrun) {
        statement.activate(statement.original());
        sender.stopped();
        course.overran();
        beforeNextText();
        continue;
      } catch (SQLException e) {
        if (!tentative && course.rewrite() != null && mayGoOnAfter(e)) {
          sent = fallBack(e);
          blame(e);
          return sent;
        }
        if (!tentative || !mayGoOnAfter(e)) {
          course.aborted(e, System.nanoTime() - sentAt);
          throw e;
        }
        statement.activate(statement.original());
        sender.stopped();
        course.trialFailed(e);
        beforeNextText();
        continue;
      }
      if (!tentative || course.mayDeliver(nanos)) {
        return sent;
      }
      if (!course.isLazy()) {
        resultOf(sent, statement.active()).close();
      }
      beforeNextText();
    }
  }

  private T fallBack(SQLException failure) throws SQLException {
    if (!mayGoOnAfter(failure)) {
      throw failure;
    }
    course.fallBack();
    beforeNextText();
    return send();
  }

  private boolean mayGoOnAfter(SQLException failure) {
    return recoverable && !statement.isCancelled() && router.allowsFallback(failure);
  }

  private T send() throws SQLException {
    Rewrite rewrite = course.rewrite();
    long budget = course.move().budget();
    if (budget > 0) {
      return router.guarded(() -> sendWithin(budget, rewrite));
    }
    return rewrite == null ? timed(ready(null), null) : sendRewrite(rewrite);
  }

  private T sendRewrite(Rewrite rewrite) throws SQLException {
    return router.attempt(() -> timed(ready(rewrite), rewrite));
  }

  private T sendWithin(long budget, @Nullable Rewrite rewrite) throws SQLException {
    boolean probes = course.move().isTentative() && course.isLazy();
    Statement ready = probes ? sender.readyToProbe(rewrite) : sender.ready(rewrite);
    statement.activate(ready);
    Statement target = vendors(ready);
    Engine.Work<T> work = () -> probes ? probe(target, rewrite, budget) : timed(target, rewrite);
    // A limiter can neither respect nor restore a timeout that the driver does not report.
    int hidden = statement.hidesTimeout() ? statement.timeout() : 0;
    if (hidden > 0 && budget >= TimeUnit.SECONDS.toNanos(hidden)) {
      return work.run();
    }
    Lock exclusive = statement.connection.budgetLock();
    exclusive.lock();
    try {
      return router.limiter().within(budget, target, work);
    } finally {
      exclusive.unlock();
      if (hidden > 0) {
        target.setQueryTimeout(hidden);
      }
    }
  }

  /** Reads and drops a lazy result, whose first row says nothing about the time of the others. */
  private T probe(Statement target, @Nullable Rewrite rewrite, long budget) throws SQLException {
    T sent = timed(target, rewrite);
    try (ResultSet rows = resultOf(sent, target)) {
      for (long left = course.rowsWanted(); left > 0 && rows.next(); left--) {
        if (System.nanoTime() - sentAt > budget) {
          throw new Overrun(null);
        }
      }
    }
    nanos = System.nanoTime() - sentAt;
    return sent;
  }

  private T timed(Statement target, @Nullable Rewrite rewrite) throws SQLException {
    sentAt = System.nanoTime();
    T sent = sender.run(target, rewrite);
    nanos = System.nanoTime() - sentAt;
    return sent;
  }

  private Statement ready(@Nullable Rewrite rewrite) throws SQLException {
    Statement target = sender.ready(rewrite);
    statement.activate(target);
    return target;
  }

  /** Leaves the next text what remains of the caller's timeout, in JDBC's whole seconds. */
  private void beforeNextText() throws SQLException {
    statement.checkNotCancelled();
    long spent = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started);
    int timeout = callersTimeout > 0 ? callersTimeout : statement.timeout();
    if (timeout > 0 && spent > 0) {
      callersTimeout = timeout;
      statement.setQueryTimeout((int) Math.max(1, timeout - spent));
    }
  }

  private void restoreTimeout() throws SQLException {
    if (callersTimeout > 0 && !statement.original().isClosed()) {
      statement.setQueryTimeout(callersTimeout);
    }
    callersTimeout = 0;
  }

  /** A pool beneath us may take our overrun for a timeout, and evict the connection. */
  private static Statement vendors(Statement statement) {
    try {
      return statement instanceof PreparedStatement
          ? statement.unwrap(PreparedStatement.class)
          : statement.unwrap(Statement.class);
    } catch (SQLException e) {
      return statement;
    }
  }

  private ResultSet resultOf(T sent, Statement from) throws SQLException {
    return sent instanceof ResultSet rows ? rows : Objects.requireNonNull(from.getResultSet());
  }
}
