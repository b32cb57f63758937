package dev.unknot.run;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.VouchedCatalog;
import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import dev.unknot.ledger.Decline;
import dev.unknot.plan.BoundValues;
import dev.unknot.run.DatabaseEstimates.Opinion;
import dev.unknot.run.Fitter.Choice;
import dev.unknot.run.settings.Mode;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gets the rewrites for one execution or one explanation, as cheaply as it can: from memory, else
 * by planning on a remembered basis, else by asking the database. It may start from a guess at the
 * session, so nothing that it gives is the caller's answer before {@link #confirm}.
 */
final class Rewriter {
  /** In place of a recipe: the form that is sent without being measured, if there is one. */
  static final String UNMEASURED = "*";

  /** That a text has no such form is believed for this long, as nothing checks it. */
  private static final long LIFE_OF_NOTHING = TimeUnit.SECONDS.toNanos(5);

  /** Planning takes up to some 130 bytes for each character, and may have a quarter of the heap. */
  private static final long LONGEST_TEXT = Runtime.getRuntime().maxMemory() / 512;

  private static final double LONGEST_ESTIMATE = 1e15;

  private final Runner runner;
  private final Query query;
  private final Shape shape;
  private final BoundValues values;
  private Engine.Session session;
  private Situation situation;

  /** Whether the session has been read in this execution. */
  private boolean sure;

  /** Whether the transaction may be older than a key. */
  private boolean keysAreNew;

  private @Nullable Planning planning;
  private Decline decline = Decline.NO_GAIN;
  private long estimate;

  /** An outcome, and whether its basis is known to hold just now. */
  private record Planning(Outcome outcome, Basis basis, boolean current) {}

  /** What was planned does not hold. The rewriter has moved on, and may be asked again. */
  static final class Stale extends SQLException {
    private static final long serialVersionUID = 1;
  }

  Rewriter(Runner runner, Query query, Shape shape, BoundValues values) throws SQLException {
    this.runner = runner;
    this.query = query;
    this.shape = shape;
    this.values = values;
    Engine.Session guess = runner.guessSession();
    this.sure = guess == null;
    this.session = guess == null ? runner.readSession() : guess;
    this.situation = situationIn(session);
  }

  Engine.Session session() {
    return session;
  }

  Situation situation() {
    return situation;
  }

  /** Why the last form that was asked for is not to be had. */
  Decline decline() {
    return decline;
  }

  /** The original's estimated time in nanoseconds, after {@link #favourite}. */
  long estimate() {
    return estimate;
  }

  /** Whether the text has been planned without a question to the database. */
  boolean plannedFromMemory() {
    return planning != null && !planning.current;
  }

  /** Whether planning could not read a table, and may find more the next time. */
  boolean missedTables() {
    return planning != null && planning.basis.hasGaps();
  }

  /** Why no rewrite may be sent in this session; null if one may. */
  @Nullable String risk() {
    return runner.settings.mode() == Mode.ALWAYS ? null : session.concurrencyRisk();
  }

  /** Plans on what the database says now. */
  Outcome outcome() throws SQLException {
    return current().outcome;
  }

  /** The form that the estimates prefer to the original, if they prefer one. */
  Choice favourite(String recipe) throws SQLException {
    return remember(recipe, choose(current(), recipe));
  }

  /** The form of that name; null if this text has none that can be sent. */
  @Nullable Rewrite rewrite(String recipe) throws SQLException {
    Memory.Planned known = runner.memory.texts.get(key(recipe));
    Rewrite rewrite = known == null ? null : known.rewrite();
    if (rewrite != null && !rewrite.basis().broken && rewrite.assumptions().holdFor(values)) {
      return keysHoldFor(rewrite.basis()) ? rewrite : rewrite(recipe);
    } else if (known != null && rewrite == null && System.nanoTime() - known.expires() < 0) {
      decline = known.decline();
      return null;
    }
    Planning recalled = planning == null ? recalled(recipe) : planning;
    Choice choice = recalled == null ? null : choose(recalled, recipe);
    if (choice == null
        || (choice.rewrite() == null && !isRecent(Objects.requireNonNull(recalled)))) {
      choice = choose(current(), recipe);
    }
    return remember(recipe, choice).rewrite();
  }

  /** Throws unless the session is as was assumed, and the basis holds. */
  void confirm(Basis basis) throws SQLException {
    Engine.Facts sealed = basis.sealed;
    Engine.Session checked = runner.engine.check(sealed == null ? basis.facts : sealed);
    Situation assumed = situation;
    adopt(checked == null ? runner.readSession() : runner.remember(checked));
    if (checked == null && situation.equals(assumed)) {
      basis.broken = true;
      runner.memory.forget(basisKey(), basis.facts);
      shape.verdict.newRound();
    }
    if (checked == null || !situation.equals(assumed) || risk() != null) {
      planning = null;
      throw new Stale();
    }
  }

  Request request(Catalog catalog) {
    return new Request(
        query.sql(),
        query.isPrepared(),
        session.dialect(),
        runner.settings.trustsForeignKeys() ? new VouchedCatalog(catalog) : catalog,
        runner.settings.mode() == Mode.ALWAYS,
        runner.settings.disabledRules(),
        query.maxRows(),
        runner.settings.customRules(),
        values);
  }

  /** The empty recipe asks for the favourite, whichever that is. */
  private Choice choose(Planning planned, String recipe) throws SQLException {
    Outcome outcome = planned.outcome;
    decline = outcome.originalCost() == 0 ? Decline.UNSAFE : Decline.NO_GAIN;
    Dialect dialect = session.dialect();
    Fitter fitter =
        new Fitter(runner, query, outcome, dialect, planned.basis, shape.seen, this::beforeAsking);
    if (!recipe.isEmpty() && !recipe.equals(UNMEASURED)) {
      for (Form form : outcome.forms()) {
        if (form.recipe().equals(recipe)) {
          return fitter.firstOf(List.of(form), "by the estimates alone: " + outcome.reason());
        }
      }
      return Choice.original("the form that is best for its shape does not fit this text");
    } else if (runner.settings.rescue() && outcome.originalCost() > 0 && fitter.needsRescue()) {
      return fitter.rescue();
    }
    boolean insists =
        runner.settings.mode() == Mode.ALWAYS
            || (outcome.rewrite() && fitter.isCustom(outcome.forms().get(0)));
    if (!insists && runner.settings.measures() && !recipe.isEmpty()) {
      return Choice.original(outcome.reason());
    }
    Opinion opinion =
        insists ? new Opinion(outcome) : DatabaseEstimates.review(runner, query, outcome);
    double nanos = opinion.originalCost() * dialect.execution().speeds().nanosPerRow();
    estimate = (long) Math.min(nanos, LONGEST_ESTIMATE);
    return opinion.rewrite()
        ? fitter.firstOf(outcome.forms(), opinion.reason())
        : Choice.original(opinion.reason());
  }

  private Choice remember(String recipe, Choice choice) {
    Rewrite rewrite = choice.rewrite();
    Values bound = query.values();
    boolean unbound =
        bound != null && planning != null && !bound.cover(planning.outcome.parameterCount());
    String name = rewrite != null && recipe.isEmpty() ? rewrite.recipe() : recipe;
    if (!unbound && !name.isEmpty() && (rewrite != null || !missedTables())) {
      runner.memory.texts.put(
          key(name), new Memory.Planned(rewrite, decline, System.nanoTime() + LIFE_OF_NOTHING));
    }
    return choice;
  }

  private boolean beforeAsking() throws SQLException {
    Planning planned = Objects.requireNonNull(planning);
    if (!planned.current) {
      confirm(planned.basis);
      planning = new Planning(planned.outcome, planned.basis, true);
    }
    return true;
  }

  /** Plans on the shape's basis; null if it has none, or that does not suffice. */
  private @Nullable Planning recalled(String recipe) throws SQLException {
    Basis basis = runner.memory.bases.get(basisKey());
    if (basis == null || basis.broken || basis.hasGaps()) {
      return null;
    } else if (!keysHoldFor(basis)) {
      return recalled(recipe);
    }
    try {
      planning =
          new Planning(plan(basis.answers, recipe.equals(UNMEASURED) ? "" : recipe), basis, false);
    } catch (Basis.Unasked e) {
      planning = null;
    }
    return planning;
  }

  private Planning current() throws SQLException {
    if (planning != null && planning.current) {
      return planning;
    } else if (!sure) {
      adopt(runner.readSession());
    }
    Engine.Lookup lookup = runner.engine.lookup(session);
    Basis.Answers answers = new Basis.Answers(lookup, situation.keysHold());
    Outcome outcome = plan(answers, "");
    Engine.Facts facts = lookup.facts();
    Basis basis = runner.memory.bases.get(basisKey());
    if (basis != null && !basis.broken && basis.facts.equals(facts)) {
      basis.answers = answers.detached();
    } else {
      basis =
          new Basis(
              facts, runner.memory.knownSince(basisKey(), facts), answers.detached(), query.sql());
      runner.memory.bases.put(basisKey(), basis);
    }
    planning = new Planning(outcome, basis, true);
    return keysHoldFor(basis) ? Objects.requireNonNull(planning) : current();
  }

  /** Given a recipe, the planner goes straight for that form. */
  private Outcome plan(Catalog catalog, String recipe) throws SQLException {
    return query.sql().length() > LONGEST_TEXT
        ? Outcome.unchanged(
            "it is longer than the " + LONGEST_TEXT + " characters that this heap can plan")
        : Planner.plan(recipe.isEmpty() ? request(catalog) : request(catalog).withRecipe(recipe));
  }

  private static boolean isRecent(Planning planned) {
    return planned.current || System.nanoTime() - planned.basis.answers.readAt < LIFE_OF_NOTHING;
  }

  /** If not, the rewriter goes on without keys. */
  private boolean keysHoldFor(Basis basis) throws SQLException {
    if (!situation.keysHold() || runner.keysHold(session, basis.knownSince)) {
      return true;
    }
    keysAreNew = true;
    situation = situationIn(session);
    planning = null;
    return false;
  }

  private void adopt(Engine.Session now) throws SQLException {
    session = now;
    situation = situationIn(now);
    sure = true;
  }

  private Situation situationIn(Engine.Session now) throws SQLException {
    return new Situation(now.dialect(), now.scope(), !keysAreNew && runner.keysHold(now, 0));
  }

  private Memory.BasisKey basisKey() {
    return new Memory.BasisKey(runner.owner, shape.key, situation);
  }

  private Memory.TextKey key(String recipe) {
    return new Memory.TextKey(basisKey(), query.sql(), query.isPrepared(), query.maxRows(), recipe);
  }
}
