package dev.unknot.run;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.Table;
import dev.unknot.catalog.VouchedCatalog;
import dev.unknot.choose.Form;
import dev.unknot.choose.Request;
import dev.unknot.choose.WritePlanner;
import dev.unknot.choose.writes.MultiTable;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Writes;
import dev.unknot.dialect.Writes.Explained;
import dev.unknot.plan.BoundValues;
import dev.unknot.rule.custom.CustomRules;
import dev.unknot.run.WriteForm.Locks;
import dev.unknot.run.WriteHistory.Turn;
import dev.unknot.run.describe.Description;
import dev.unknot.run.settings.Mode;
import dev.unknot.sql.Declined;
import dev.unknot.sql.WriteParser;
import dev.unknot.sql.WriteText;
import dev.unknot.write.Written;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the form of a write for one execution or one explanation. Nothing here runs a write. Where
 * the write is to go out as written, its methods throw {@link Declined} with the reason.
 */
final class WriteChooser {
  /** A write cannot be stopped when a guess proves wrong, so the estimate must be this clear. */
  private static final double CLEARLY = 2;

  /** Each costs questions to the database. */
  private static final int MOST_CANDIDATES = 4;

  private final Runner runner;
  private final Query query;
  private final Writes writes;
  private final Engine.Session session;
  private final BoundValues values;
  final WriteText text;

  /** Why the form that was found is sent. */
  String reason = "";

  @Nullable WritePlanner planner;
  @Nullable Form chosen;

  /** A form that was found for this text before spares parsing it. */
  WriteChooser(
      Runner runner,
      Query query,
      Writes writes,
      Engine.Session session,
      @Nullable WriteForm known) {
    this.runner = runner;
    this.query = query;
    this.writes = writes;
    this.session = session;
    this.values = Objects.requireNonNullElse(query.values(), BoundValues.UNKNOWN);
    this.text =
        known != null && known.grounds().situation().dialect().equals(session.dialect())
            ? known.grounds().text()
            : parse(query, session.dialect());
    decline(session.concurrencyRisk());
  }

  /** What is not understood is found out before anything is asked of the database. */
  private static WriteText parse(Query query, Dialect dialect) {
    WriteText text =
        WriteParser.parse(query.sql(), dialect, query.isPrepared(), query.caller().asksForKeys());
    new dev.unknot.sql.Statement(text.query(), dialect, query.isPrepared()).parse();
    return text;
  }

  static boolean keepsSnapshot(Engine.Session session) {
    return session.snapshot() != Engine.Snapshot.CURRENT;
  }

  /** Whether a form that was found earlier is one for this execution too, if its facts hold. */
  boolean fits(WriteForm form) throws SQLException {
    WriteForm.Grounds grounds = form.grounds();
    return grounds.situation().equals(situation())
        && grounds.assumptions().holdFor(values)
        && keysHold(grounds.target(), grounds.knownSince())
        && (form.restsOnNoFact() || guard() != Writes.Guard.NONE);
  }

  /** The recipe is that of the form that must be taken; null if any may be. */
  WriteForm plan(Turn turn, @Nullable String recipe) throws SQLException {
    decline(writes.obstacleToPlanning(session));
    return writes.planning(session, () -> choose(turn, recipe));
  }

  private WriteForm choose(Turn turn, @Nullable String recipe) throws SQLException {
    Engine.Lookup lookup = runner.engine.lookup(session);
    Table table = text.verb() == Writes.Verb.CREATE ? null : target(lookup);
    Writes.Target target = writes.inspect(text.verb(), text.name(), table);
    decline(target.obstacle());
    Request request = request(lookup);
    WritePlanner planned =
        WritePlanner.plan(
            recipe == null ? request : request.withRecipe(recipe),
            text,
            target,
            table,
            runner.settings.allowsAnyLocks());
    planner = planned;
    List<Form> candidates = candidates(planned, turn, recipe);
    Engine.Facts facts = lookup.facts();
    long knownSince = runner.memory.knownSince(basisKey(), facts);
    if (!keysHold(target, knownSince)) {
      throw new Declined("its transaction keeps a snapshot in which the keys may not hold");
    }
    decline(writes.obstacleAmong(text.verb(), text.name(), facts.tables().keySet()));
    WriteForm.Grounds grounds =
        new WriteForm.Grounds(
            text,
            situation(),
            keepsSnapshot(session),
            // A seal is read from the catalogue, which can start a snapshot that a write does not.
            target.concurrency().locksReads() ? facts : runner.engine.seal(facts),
            knownSince,
            table,
            target,
            planned.outcome().assumptions());
    Explained original = isBound() ? explainOriginal() : null;
    Declined first = null;
    for (Form form : candidates) {
      try {
        WriteForm ready = ready(form, planned, grounds);
        judge(form, ready, planned, original, recipe == null ? turn : Turn.FORM);
        chosen = form;
        return ready;
      } catch (Declined declined) {
        first = first == null ? declined : first;
      }
    }
    throw Objects.requireNonNull(first);
  }

  private Table target(Catalog catalog) throws SQLException {
    return catalog
        .table(text.name())
        .filter(table -> table.kind() == Table.Kind.STORED)
        .orElseThrow(() -> new Declined(text.name().spelling() + " is not a plain table"));
  }

  private Request request(Catalog catalog) {
    return new Request(
        text.query(),
        query.isPrepared(),
        session.dialect(),
        runner.settings.trustsForeignKeys() ? new VouchedCatalog(catalog) : catalog,
        isForced(),
        runner.settings.disabledRules(),
        0,
        CustomRules.NONE,
        values);
  }

  private List<Form> candidates(WritePlanner planned, Turn turn, @Nullable String recipe) {
    Stream<Form> forms = planned.forms();
    if (recipe != null) {
      forms = forms.filter(form -> form.recipe().equals(recipe)).limit(1);
    } else if (!isForced()) {
      if (turn == Turn.ESTIMATE && nanos(planned.originalCost()) < WriteHistory.QUICK) {
        throw new Declined("it is estimated to take only a few milliseconds as it is");
      }
      forms = forms.sorted(Comparator.comparingDouble(Form::cost));
    }
    List<Form> candidates = forms.limit(MOST_CANDIDATES).toList();
    if (candidates.isEmpty()) {
      throw new Declined(recipe == null ? planned.reason() : "its form does not fit this text");
    }
    return candidates;
  }

  private WriteForm ready(Form form, WritePlanner planned, WriteForm.Grounds grounds) {
    Locks strict = form.recipe().equals(MultiTable.RECIPE) ? Locks.WHOLE_TARGET : Locks.SAME_PATH;
    boolean free = !grounds.target().concurrency().locksReads() || planned.mayLockOtherRows();
    return new WriteForm(
        form.recipe(),
        form.rules(),
        Orders.tagged(form.sql(), Orders.idOf(query, session.dialect()))
            + query.sql().substring(text.end()),
        Reports.redact(form.sql(), query, session.dialect()),
        form.parameters(),
        nanos(planned.originalCost()),
        free ? Locks.ANY : strict,
        grounds);
  }

  /** The original's plan is null if the markers have no values yet. */
  private void judge(
      Form form, WriteForm ready, WritePlanner planned, @Nullable Explained original, Turn turn)
      throws SQLException {
    if (!ready.restsOnNoFact() && guard() == Writes.Guard.NONE) {
      throw new Declined("in autocommit mode, nothing would hold off DDL until it has run");
    }
    double theirs =
        original == null ? Double.NaN : original.cost() / explain(ready, original).cost();
    double ours = planned.originalCost() / form.cost();
    reason =
        "the estimated work is %d rows read, against %d as written"
            .formatted(Math.round(form.cost()), Math.round(planned.originalCost()));
    if (!isForced() && turn != Turn.FORM) {
      if (theirs < 1 / CLEARLY) {
        throw new Declined("the database estimates that a rewrite would take longer");
      } else if (turn == Turn.ESTIMATE
          && original != null
          && original.onlyLooksUp()
          && !ready.restsOnNoFact()) {
        throw new Declined("the database already answers its subqueries by an index");
      } else if (theirs > CLEARLY * CLEARLY) {
        reason =
            "the database estimates the work at 1/" + Math.round(theirs) + " of the original's";
      } else if (ours <= (turn == Turn.TRY ? 1 : CLEARLY)) {
        throw new Declined("a rewrite would gain too little: " + reason);
      }
    }
    Written stored = planned.queryOf(form);
    if (original == null) {
      reason += "; the database checks it once values are bound";
    } else if (stored != null && runner.engine.describesTypes()) {
      requireSameColumns(planned.originalQuery(), stored);
    }
  }

  /** Holds off DDL, and asks once more what the form would lock: plans can change at any time. */
  void secure(WriteForm form) throws SQLException {
    List<Integer> markers = Values.inOrder(text.markers().size());
    try (OwnText.Sender sender = new OwnText(query, query.sql(), markers).sender(runner.raw)) {
      writes.lockTables(query.sql(), sender);
    } catch (SQLException e) {
      throw refused("the database refuses it", e);
    }
    if (form.locks() != Locks.ANY && chosen == null) {
      explain(form, explainOriginal());
    }
  }

  private Explained explainOriginal() throws SQLException {
    try {
      return explain(query.sql(), Values.inOrder(text.markers().size()));
    } catch (SQLException e) {
      throw refused("the database refuses it", e);
    }
  }

  /** The form's plan, if the database takes the form and would lock nothing new for it. */
  private Explained explain(WriteForm form, Explained original) throws SQLException {
    Explained own;
    try {
      own = explain(form.sql(), form.markers());
    } catch (SQLException e) {
      if (!runner.settings.fallback()) {
        throw e;
      }
      throw refused("the database refuses its rewrite", e);
    }
    if (!form.locksLike(original, own)) {
      throw new Declined("the database would read, and so lock, other rows of its table");
    }
    return own;
  }

  private Explained explain(String sql, List<Integer> markers) throws SQLException {
    try (OwnText.Sender sender = new OwnText(query, sql, markers).sender(runner.raw)) {
      return writes.explain(sql, sender);
    }
  }

  /** A value of another type could be stored otherwise, and a new table takes the very types. */
  private void requireSameColumns(Written before, Written after) throws SQLException {
    Description was;
    Description now;
    try {
      was = runner.describer().describe(new OwnText(query, before.sql(), before.parameters()));
      now = runner.describer().describe(new OwnText(query, after.sql(), after.parameters()));
    } catch (SQLException e) {
      throw refused("the database cannot describe the values that it stores", e);
    }
    decline(runner.describer().overlay(was, now, !text.markers().isEmpty()).mismatch());
    if (text.verb() == Writes.Verb.CREATE && !declared(was).equals(declared(now))) {
      throw new Declined("the rewrite would change the names or the sizes of the new columns");
    }
  }

  private static List<Object> declared(Description query) throws SQLException {
    ResultSetMetaData columns = query.metaData();
    List<Object> all = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      all.addAll(List.of(columns.getColumnLabel(i), columns.getPrecision(i), columns.getScale(i)));
    }
    return all;
  }

  private Declined refused(String what, SQLException failure) throws SQLException {
    if (!runner.engine.allowsFallback(failure)) {
      throw failure;
    }
    return new Declined(what + " (" + Log.codes(failure) + ")");
  }

  Writes.Guard guard() throws SQLException {
    return writes.guard(text.extras().returnsRows());
  }

  boolean isBound() {
    Values bound = query.values();
    return bound == null || bound.cover(text.markers().size());
  }

  /** Locking reads see the latest rows, however old the snapshot is. */
  private boolean keysHold(Writes.Target target, long since) throws SQLException {
    return target.concurrency().locksReads() || runner.keysHold(session, since);
  }

  Memory.BasisKey basisKey() {
    return new Memory.BasisKey(runner.owner, 0, situation());
  }

  private Situation situation() {
    return new Situation(session.dialect(), session.scope(), true);
  }

  private boolean isForced() {
    return runner.settings.mode() == Mode.ALWAYS;
  }

  private long nanos(double cost) {
    return (long) (cost * session.dialect().execution().speeds().nanosPerRow());
  }

  private static void decline(@Nullable String reason) {
    if (reason != null) {
      throw new Declined(reason);
    }
  }
}
