package dev.unknot.run;

import dev.unknot.choose.Ties;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.run.describe.Overlay;
import dev.unknot.run.describe.PastedLabels;
import dev.unknot.run.describe.Signature;
import dev.unknot.write.Written;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends one text on the caller's twin, under a budget, with the checks that make a rewrite's rows
 * the original's answer.
 *
 * <p>A check that comes after the statement proves that the basis held while it ran. One that comes
 * before does so only where it holds off DDL until then.
 */
final class Dispatch {
  private final Runner runner;
  private final Query query;
  private final Rewriter rewriter;
  private final TimeLimiter limiter;
  private final Engine engine;

  /** Whether the database works on the caller's result as it is read. */
  final boolean lazy;

  /** Whether nothing else can be sent until the caller has read it. */
  final boolean streams;

  Dispatch(Runner runner, Query query, Rewriter rewriter) throws SQLException {
    this.runner = runner;
    this.query = query;
    this.rewriter = rewriter;
    this.limiter = runner.limiter();
    this.engine = runner.engine;
    Statement options = query.caller().original();
    this.lazy = limiter.isLazy(options);
    this.streams = lazy && engine.blocksConnection(options.getFetchSize());
  }

  /** The original's rows. */
  Answer original(long budget, TimeLimiter.Reader reader) throws SQLException {
    Values values = query.values();
    TimeLimiter.Text text = Outline.text(query.sql(), dialect(), query.maxRows());
    ResultSet rows =
        limiter.run(text, budget, twin(values == null ? List.of() : values.markers()), reader);
    limiter.finish();
    return new Answer(rows, null, null);
  }

  /**
   * The original's rows in place of those of a rewrite that was handed over, or else its failure. A
   * failure of the original is the caller's, and does to a transaction what it does.
   */
  ResultSet originalAfter(SQLException failure) throws SQLException {
    boolean spared =
        failure instanceof Rewriter.Stale
            || (runner.settings.fallback() && engine.allowsFallback(failure));
    if (!spared || query.caller().isCancelled()) {
      throw failure;
    }
    query.caller().dropTwin();
    Values values = query.values();
    return twin(values == null ? List.of() : values.markers()).send(query.sql()).getResultSet();
  }

  /**
   * The rewrite's rows; null if only the original can answer this execution.
   *
   * @param drops reads and drops the rows, if the caller is not to have them
   * @throws Rewriter.Stale if its basis does not hold
   */
  @Nullable Answer rewrite(Rewrite rewrite, long budget, TimeLimiter.@Nullable Reader drops)
      throws SQLException {
    boolean heldOff = engine.checkHoldsOffDdl();
    if (heldOff || streams || rewrite.basis().answers.callsRoutines()) {
      rewriter.confirm(rewrite.basis());
    }
    learnTypes(rewrite);
    long start = System.nanoTime();
    if (hasTie(rewrite, budget)) {
      return null;
    }
    PastedLabels pasted = rewrite.pasted();
    Overlay overlay =
        pasted == null
            ? rewrite.overlay()
            : pasted.overlay(runner.raw, new OwnText(query, pasted.sql(), pasted.markers()));
    long left = rewrite.pages() == null ? budget : remainder(budget, start);
    ResultSet rows =
        limiter.run(
            rewrite.text(), left, twin(rewrite.markers()), drops == null ? all -> {} : drops);
    SQLWarning warnings = null;
    try {
      if (!heldOff && !streams && drops == null) {
        warnings = engine.mayLoseWarnings() ? rows.getStatement().getWarnings() : null;
        confirmAfter(rewrite);
      }
    } finally {
      limiter.finish();
    }
    if (drops != null || !engine.describesTypes()) {
      return new Answer(rows, overlay, warnings);
    }
    Signature types = Signature.of(rows.getMetaData());
    if (rewrite.fitting().real.admit(types, overlay, dialect())) {
      if (!isKnownEmpty(rows, types, rewrite)) {
        return new Answer(rows, overlay, warnings);
      }
      rows.close();
      return null;
    }
    rows.close();
    return isOriginalsToo(types, rewrite) ? rewrite(rewrite, budget, null) : null;
  }

  /** An original that is found empty while it is planned stores nothing, and so has other types. */
  private boolean isKnownEmpty(ResultSet rows, Signature types, Rewrite rewrite)
      throws SQLException {
    if (lazy || !storesList(rewrite) || rows.isBeforeFirst()) {
      return false;
    }
    Signature now = glimpse(rewrite);
    return now != null && !now.readsLike(types);
  }

  private static boolean storesList(Rewrite rewrite) {
    return rewrite.text().sql().contains(Written.STORING);
  }

  private void learnTypes(Rewrite rewrite) throws SQLException {
    RealTypes real = rewrite.fitting().real;
    // Nothing can be asked beside a stream, so it is too late once that turns out to be empty.
    boolean due = real.claimGlimpse() || (lazy && storesList(rewrite));
    Signature seen = due ? glimpse(rewrite) : null;
    if (seen != null) {
      real.sawRun(seen);
    }
  }

  private @Nullable Signature glimpse(Rewrite rewrite) throws SQLException {
    return Glimpse.ofOriginal(runner, query, rewrite, dialect());
  }

  void confirmAfter(Rewrite rewrite) throws SQLException {
    rewriter.confirm(rewrite.basis());
    if (engine.recallsLastStatement()) {
      runner.activity.again = () -> again(rewrite);
    }
  }

  /** Makes the rewrite the last statement once more. */
  private boolean again(Rewrite rewrite) throws SQLException {
    String sql = rewrite.text().sql();
    try (Statement statement =
        query.isPrepared() ? runner.raw.prepareStatement(sql) : runner.raw.createStatement()) {
      query.bindTo(statement, rewrite.markers());
      statement.setMaxRows((int) Math.min(query.maxRows(), Integer.MAX_VALUE));
      // Closing it reads to the end, and keeps no row.
      statement.setFetchSize(
          query.caller().original().isClosed() ? 0 : query.caller().original().getFetchSize());
      OwnText.execute(statement, sql, query.isPrepared());
      return true;
    } catch (SQLException e) {
      if (!engine.allowsFallback(e)) {
        throw e;
      }
      return false;
    }
  }

  /** Bound values can give a result other types than were described, in both texts alike. */
  private boolean isOriginalsToo(Signature types, Rewrite rewrite) throws SQLException {
    RealTypes real = rewrite.fitting().real;
    if (real.areFinal(rewrite.markerCount())) {
      return false;
    }
    Signature now = real.areForetold() ? glimpse(rewrite) : null;
    if (now == null) {
      now = runner.describer().typesOf(OwnText.withoutRows(query, dialect()));
    }
    if (now == null || !now.readsLike(types)) {
      return false;
    }
    real.accept(types);
    return true;
  }

  private boolean hasTie(Rewrite rewrite, long budget) throws SQLException {
    Pages pages = rewrite.pages();
    if (pages == null) {
      return false;
    }
    Optional<List<Ties.Probe>> probes =
        pages.probes(query, rewriter.request(rewrite.basis().answers.forOwnText()));
    for (Ties.Probe probe : probes.orElse(List.of())) {
      String sql = Outline.withComments(probe.sql(), query.sql(), dialect());
      if (Pages.findsTie(runner, query, probe, Outline.text(sql, dialect(), 0), budget)) {
        return true;
      }
    }
    return probes.isEmpty();
  }

  private static long remainder(long budget, long start) {
    return budget == 0 ? 0 : Math.max(budget / 4, budget - (System.nanoTime() - start));
  }

  private TimeLimiter.Sender twin(List<Integer> markers) {
    return new TimeLimiter.Sender() {
      @Override
      public Statement prepare(String sql) throws SQLException {
        Statement twin = query.caller().twin(sql, rewriter.situation());
        query.bindTo(twin, markers);
        return OwnText.vendors(twin, query.isPrepared());
      }

      @Override
      public void execute(Statement prepared, String sql) throws SQLException {
        OwnText.execute(prepared, sql, query.isPrepared());
      }
    };
  }

  private Dialect dialect() {
    return rewriter.session().dialect();
  }
}
