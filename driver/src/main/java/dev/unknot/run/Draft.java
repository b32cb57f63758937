package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.ledger.Decline;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.verdict.Arm;
import dev.unknot.run.verdict.Fixed;
import dev.unknot.run.verdict.Judge;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One text, planned just now. It lasts for one execution or one explanation. */
final class Draft {
  private static final int MOST_RIVALS = 3;

  /** A form that is estimated to cost this many times the guess is not worth a trial. */
  private static final double HOPELESS = 10;

  private static final double LONGEST_ESTIMATE = 1e15;
  private static final String KEPT =
      "a row limit cuts an order that may have ties, so the form of earlier runs is kept";

  private final Decider decider;
  private final Query query;
  private final Engine.Session session;
  private final Engine.Lookup lookup;
  private final boolean always;

  /** Whether the database refuses the original, so that any form is better. */
  private final boolean rescues;

  private Outcome outcome;
  private FormPins.@Nullable Pin pin;
  private @Nullable Outcome forced;
  private @Nullable Decision guess;

  Draft(Decider decider, Query query, Engine.Session session) throws SQLException {
    this.decider = decider;
    this.query = query;
    this.session = session;
    this.lookup = decider.lookup(session);
    boolean asked = decider.settings().mode() == Mode.ALWAYS;
    Outcome planned = Planner.plan(decider.request(query, session, lookup, asked));
    this.rescues = decider.needsRescue(query, planned);
    this.always = asked || rescues;
    this.outcome =
        asked
            ? planned
            : rescues
                ? forced()
                : isCustom(planned)
                    ? planned
                    : decider.estimates().review(query, planned, this::forced);
    if (outcome.cutsOpenOrder() && !always) {
      pin = decider.pins().get(query.sql());
      if (pin == null) {
        Form first = guess().form();
        FormPins.Pin made = decider.pins().pin(query.sql(), first, estimate());
        pin = made;
        // Another connection may have been quicker to pin this shape.
        List<Form> allowed = first == null ? List.of() : made.allowed(List.of(first));
        guess = allowed.isEmpty() == (first == null) ? guess : null;
      }
      // This page may look too cheap for any form, but must keep to that of the others.
      if (pin.rules() != null
          && pin.allowed(outcome.forms()).isEmpty()
          && !pin.allowed(forced().forms()).isEmpty()) {
        outcome = forced();
        guess = null;
      }
    }
  }

  Outcome outcome() {
    return outcome;
  }

  Routing routing(Verdicts verdicts, @Nullable Routing earlier) {
    if (!outcome.rewrite() && outcome.originalCost() == 0 && pin == null) {
      return Routing.asWritten(Decline.UNSAFE, null);
    }
    List<Form> favoured = favoured();
    boolean fixed = rescues || isCustom(outcome) || !decider.settings().measures();
    if (favoured.isEmpty()
        && (fixed || pin != null || session.dialect().has(Strategy.COSTLY_TRIALS))) {
      return Routing.asWritten(Decline.NO_GAIN, null);
    }
    Routing.Shape shape =
        new Routing.Shape(
            session,
            StatementText.fingerprint(query.sql()),
            favoured.isEmpty() ? 0 : id(favoured.get(0)),
            estimate(),
            outcome.parameterCount());
    Judge judge = fixed ? Fixed.GUESS : pin != null ? pin.judge() : verdicts.of(shape, earlier);
    Decline decline = favoured.isEmpty() ? Decline.NO_GAIN : Decline.MEASURED;
    return new Routing(judge, decline, null, shape, Map.of());
  }

  /** The first favoured form that the database describes like the original, if there is one. */
  Decision guess() throws SQLException {
    if (guess == null) {
      List<Form> forms = favoured();
      String reason = forms.isEmpty() != outcome.rewrite() ? outcome.reason() : KEPT;
      guess =
          forms.isEmpty()
              ? Decision.unchanged(outcome, reason)
              : decider.choose(query, outcome, reason, session, lookup.facts(), forms);
    }
    return guess;
  }

  /** The form of that name, made ready to run. */
  Decision decide(Arm arm) throws SQLException {
    if (arm.equals(Arm.GUESS)) {
      return guess();
    }
    Outcome source = arm.forced() ? forced() : outcome;
    for (Form form : source.cutsOpenOrder() ? List.<Form>of() : source.forms()) {
      if (id(form) == arm.id()) {
        String reason = "by the estimates alone: " + outcome.reason();
        return decider.choose(query, source, reason, session, lookup.facts(), List.of(form));
      }
    }
    return Decision.unchanged(
        outcome, "the form that is best for its shape does not fit this text");
  }

  /** The forms other than the guess that are worth a trial, the cheapest first. */
  List<Arm> otherForms() throws SQLException {
    record Rival(Arm arm, double cost) {}

    if (session.dialect().has(Strategy.COSTLY_TRIALS)) {
      return List.of();
    }
    Form first = outcome.rewrite() ? outcome.forms().get(0) : null;
    List<Arm> known = new ArrayList<>(first == null ? List.of() : List.of(arm(first, false)));
    List<Rival> rivals = new ArrayList<>();
    for (boolean force : new boolean[] {false, true}) {
      Outcome source = force ? forced() : outcome;
      for (Form form : source.cutsOpenOrder() ? List.<Form>of() : source.forms()) {
        Arm arm = arm(form, force);
        if (!known.contains(arm) && (first == null || form.cost() < HOPELESS * first.cost())) {
          known.add(arm);
          rivals.add(new Rival(arm, form.cost()));
        }
      }
    }
    rivals.sort(Comparator.comparingDouble(Rival::cost));
    return rivals.stream().limit(MOST_RIVALS).map(Rival::arm).toList();
  }

  /** What a custom rule changes is sent whatever its estimate, and however long it takes. */
  private boolean isCustom(Outcome planned) {
    return planned.rewrite()
        && !Collections.disjoint(
            planned.forms().get(0).rules(), decider.settings().customRules().names());
  }

  private List<Form> favoured() {
    return pin != null
        ? pin.allowed(outcome.forms())
        : outcome.rewrite() ? outcome.forms() : List.of();
  }

  private Outcome forced() throws SQLException {
    if (forced == null) {
      forced = Planner.plan(decider.request(query, session, lookup, true));
    }
    return forced;
  }

  private long estimate() {
    double nanos = outcome.originalCost() * session.dialect().execution().speeds().nanosPerRow();
    return (long) Math.max(1, Math.min(nanos, LONGEST_ESTIMATE));
  }

  private static Arm arm(Form form, boolean forced) {
    return new Arm(id(form), forced);
  }

  /** Equal for the same form of statements that differ in literals, and never 0 or 1. */
  private static long id(Form form) {
    return StatementText.fingerprint(form.sql()) << 2 | 2;
  }
}
