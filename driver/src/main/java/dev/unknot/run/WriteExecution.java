package dev.unknot.run;

import dev.unknot.choose.Screen;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.OwnTransaction;
import dev.unknot.dialect.Writes;
import dev.unknot.dialect.Writes.Guard;
import dev.unknot.dialect.Writes.Hold;
import dev.unknot.ledger.Decline;
import dev.unknot.ledger.Tally;
import dev.unknot.run.WriteHistory.Turn;
import dev.unknot.run.control.Order;
import dev.unknot.run.monitor.Monitor;
import dev.unknot.sql.Declined;
import dev.unknot.sql.WriteText;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call of a write that holds a query. Exactly one text takes effect. All that may lead back to
 * the original comes before a form is sent; a failure after that is the caller's.
 */
public final class WriteExecution<T> {
  private final Runner runner;
  private final Query query;
  private final WriteHistory history;
  private final Send<T> onTwin;
  private final Engine.Work<T> original;

  /** Whether a form has been sent, and not undone. */
  private boolean sent;

  /** The caller's way to run a write, with all but its statement and its text. */
  @FunctionalInterface
  public interface Send<T> {
    T run(Statement on, String sql) throws SQLException;
  }

  private WriteExecution(
      Runner runner, Query query, long template, Send<T> onTwin, Engine.Work<T> original) {
    this.runner = runner;
    this.query = query;
    this.history = historyOf(runner, query, template);
    this.onTwin = onTwin;
    this.original = original;
  }

  /** Runs a write, in a form that may be sent now or else as written, and gives what that gave. */
  public static <T> T run(
      Runner runner, Query query, long template, Send<T> onTwin, Engine.Work<T> original)
      throws SQLException {
    runner.activity.startsQuery(query.sql());
    try {
      return new WriteExecution<>(runner, query, template, onTwin, original).run();
    } finally {
      // Only now, as a transaction that has written can no longer rely on keys.
      runner.activity.starts(query.sql());
    }
  }

  static WriteHistory historyOf(Runner runner, Query query, long template) {
    long key = runner.key(query, template);
    WriteHistory history = runner.memory.writes.get(key);
    if (history == null) {
      // The one SELECT of an INSERT is no subquery.
      boolean nested =
          Screen.of(query.sql()) == Screen.NESTED || StatementText.changesRows(query.sql());
      history = new WriteHistory(new Shape(template, key, nested), nested);
      runner.memory.writes.put(key, history);
    }
    return history;
  }

  /** Why nothing may be asked of the database for this write; null if something may. */
  static @Nullable String obstacle(Runner runner, Query query) throws SQLException {
    if (!runner.settings.rewritesWrites()) {
      return "unknot.writes is off";
    } else if (runner.engine.writes() == null) {
      return "writes are not rewritten on this database";
    }
    String ban = runner.ban(query.sql());
    return ban == null ? query.obstacle() : ban;
  }

  private T run() throws SQLException {
    runner.reports.seen();
    Order order = runner.orders.known(history.shape);
    Turn turn = runner.settings.measures() ? history.next() : Turn.ESTIMATE;
    if (order != null && (order.ban() != null || (order.form() == null && turn == Turn.ORIGINAL))) {
      return asWritten(Objects.requireNonNullElse(order.ban(), lastDecline()));
    } else if (obstacle(runner, query) != null) {
      return asWritten(Decline.OPTIONS);
    }
    Deadline deadline = new Deadline(query.caller());
    try {
      Decline decline;
      runner.activity.exclusive.lock();
      try {
        return rewritten(turn, deadline);
      } catch (Declined declined) {
        decline = Decline.UNSAFE;
      } catch (SQLException | RuntimeException | StackOverflowError e) {
        if (sent || (e instanceof SQLException && deadline.isOver())) {
          throw e;
        }
        runner.reports.planningFailed(query, e);
        decline = Decline.FAILURE;
      } finally {
        runner.activity.exclusive.unlock();
      }
      history.foundNoForm();
      history.shape.decline = decline;
      deadline.beforeText();
      return asWritten(decline);
    } finally {
      deadline.restore();
    }
  }

  private Decline lastDecline() {
    Decline known = history.recipe() == null ? history.shape.decline : Decline.MEASURED;
    return known == null ? Decline.NO_GAIN : known;
  }

  private T asWritten(Decline why) throws SQLException {
    runner.reports.declined(why);
    long start = System.nanoTime();
    try {
      return original.run();
    } finally {
      // One that a time limit stops has taken at least that long.
      history.ranOriginal(System.nanoTime() - start);
    }
  }

  private T rewritten(Turn turn, Deadline deadline) throws SQLException {
    Writes writes = Objects.requireNonNull(runner.engine.writes());
    Engine.Session guess = runner.guessSession();
    Engine.Session session = guess == null ? runner.readSession() : guess;
    // Each isolation level has forms of its own, and the database has checked them for some types.
    Values values = query.values();
    String key =
        String.join(
            " ",
            runner.owner,
            String.valueOf(WriteChooser.keepsSnapshot(session)),
            String.valueOf(query.caller().asksForKeys()),
            values == null ? "" : Long.toString(values.types()),
            query.sql());
    WriteForm known = runner.memory.writeForms.get(key);
    WriteChooser chooser = new WriteChooser(runner, query, writes, session, known);
    Order order = runner.orders.on(history.shape, query, session.dialect());
    if (order.ban() != null || (order.form() == null && turn == Turn.ORIGINAL)) {
      throw new Declined(order.reason());
    } else if (!chooser.isBound()) {
      throw new Declined("only the original can give the driver's answer to a missing value");
    }
    announce(writes, chooser.text);
    String recipe = order.form() == null && turn == Turn.FORM ? history.recipe() : order.form();
    if (known != null && (recipe == null || recipe.equals(known.recipe())) && chooser.fits(known)) {
      try {
        return underHold(writes, chooser, known, deadline);
      } catch (Declined stale) {
        runner.memory.writeForms.remove(key);
        runner.memory.forget(chooser.basisKey(), known.grounds().facts());
      }
    }
    WriteChooser afresh = new WriteChooser(runner, query, writes, runner.readSession(), known);
    WriteForm form = afresh.plan(turn, recipe);
    runner.memory.writeForms.put(key, form);
    return underHold(writes, afresh, form, deadline);
  }

  private void announce(Writes writes, WriteText text) throws SQLException {
    try {
      if (text.verb() != Writes.Verb.CREATE) {
        writes.announce(text.name());
      }
    } catch (SQLException e) {
      if (runner.engine.allowsFallback(e)) {
        throw new Declined("the database refuses it");
      }
      throw e;
    }
  }

  private T underHold(Writes writes, WriteChooser chooser, WriteForm form, Deadline deadline)
      throws SQLException {
    long start = System.nanoTime();
    Guard guard = chooser.guard();
    Hold hold = writes.hold(chooser.text.name());
    T result;
    try {
      confirm(writes, chooser, form);
      deadline.beforeText();
      Statement twin = query.caller().twin(form.sql(), form.grounds().situation());
      query.bindTo(twin, form.markers());
      if (hold instanceof OwnTransaction) {
        // Returned rows would otherwise come through a cursor, which the commit closes.
        twin.setFetchSize(0);
      }
      sent = true;
      result = onTwin.run(twin, form.sql());
      if (guard == Guard.SECOND_CHECK && !holds(form)) {
        // It fired no trigger, so undoing it leaves nothing but a gap in a sequence.
        hold.undo();
        hold = Hold.NONE;
        sent = false;
        throw new Declined("its tables were changed while it ran");
      }
      hold.keep();
    } catch (SQLException | RuntimeException | Error e) {
      abandon(hold, e);
      throw e;
    }
    report(form, System.nanoTime() - start);
    return result;
  }

  /** In this order: DDL is held off, and then the facts are checked. */
  private void confirm(Writes writes, WriteChooser chooser, WriteForm form) throws SQLException {
    WriteText text = chooser.text;
    WriteForm.Grounds grounds = form.grounds();
    chooser.secure(form);
    if (!writes.isStill(grounds.target(), text.verb(), text.name(), grounds.table())
        || !holds(form)) {
      throw new Declined("its tables or its session have changed");
    }
  }

  private boolean holds(WriteForm form) throws SQLException {
    Engine.Session now = runner.engine.check(form.grounds().facts());
    Situation assumed = form.grounds().situation();
    return now != null
        && runner.remember(now).concurrencyRisk() == null
        && WriteChooser.keepsSnapshot(now) == form.grounds().keepsSnapshot()
        && now.dialect().equals(assumed.dialect())
        && now.scope().equals(assumed.scope());
  }

  private void abandon(Hold hold, Throwable failure) throws SQLException {
    if (sent && failure instanceof SQLException e && !Failures.hasState(e, "23", "40")) {
      history.distrustForm();
    }
    try {
      hold.undo();
      query.caller().dropTwin();
    } catch (SQLException e) {
      if (!sent) {
        // The original must not run in a transaction of ours that would never be committed.
        sent = true;
        throw e;
      }
      failure.addSuppressed(e);
    }
  }

  private void report(WriteForm form, long nanos) {
    history.ranForm(form.recipe(), nanos, form.estimate());
    if (!runner.settings.isMonitored()) {
      return;
    }
    Dialect dialect = form.grounds().situation().dialect();
    long template = history.shape.template;
    Tally tally = Monitor.tally(template);
    if (tally == null) {
      String id = Orders.idOf(query, dialect);
      tally = Monitor.startTally(template, id, Reports.redact(query.sql(), query, dialect));
    }
    long before = history.originalNanos();

    Monitor.rewrote(
        tally, new Tally.Run(form.redacted(), form.rules(), nanos, 0, before, before > 0));
  }
}
