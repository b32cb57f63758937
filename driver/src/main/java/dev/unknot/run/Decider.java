package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.dialect.Engine;
import dev.unknot.plan.BoundValues;
import dev.unknot.rule.custom.RuleFailure;
import dev.unknot.run.describe.Describer;
import dev.unknot.run.describe.Description;
import dev.unknot.run.describe.Overlay;
import dev.unknot.run.describe.PastedLabels;
import dev.unknot.run.settings.Settings;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans for one connection, and checks forms against what the database describes. */
final class Decider {
  private final Connection raw;
  private final Engine engine;
  private final Settings settings;
  private final Describer describer;
  private final FormPins pins;

  Decider(Connection raw, Engine engine, Settings settings, FormPins pins) throws SQLException {
    this.raw = raw;
    this.engine = engine;
    this.settings = settings;
    this.describer = new Describer(raw, engine);
    this.pins = pins;
  }

  Settings settings() {
    return settings;
  }

  DatabaseEstimates estimates() {
    return new DatabaseEstimates(raw, engine);
  }

  /** Whether the user wants correlations rescued, and the database refuses this one's. */
  boolean needsRescue(Query query, Outcome outcome) throws SQLException {
    if (!settings.rescue() || outcome.originalCost() == 0) {
      return false;
    }
    try {
      describer.describe(new Text(query, query.sql(), markersInOrder(outcome.parameterCount())));
      return false;
    } catch (SQLException e) {
      if (!engine.allowsFallback(e)) {
        throw e;
      }
      return engine.refusesCorrelation(e);
    }
  }

  FormPins pins() {
    return pins;
  }

  Engine.Lookup lookup(Engine.Session session) {
    return engine.lookup(session);
  }

  /** The first of these forms of an outcome that the database describes like the original. */
  Decision choose(
      Query query,
      Outcome outcome,
      String reason,
      Engine.Session session,
      Engine.Facts facts,
      List<Form> forms)
      throws SQLException {
    return new Choice(query, outcome, reason, session, facts).among(forms);
  }

  /** The plan of a query that no rule applies to; empty if it is not understood. */
  String plan(Query query, Engine.Session session) throws SQLException {
    return Planner.roundTrip(request(query, session, engine.lookup(session), false))
        .planBefore()
        .get();
  }

  /** The rewrite, with the labels that the original has for this execution's values. */
  Rewrite labelled(Rewrite rewrite, Query query) throws SQLException {
    PastedLabels pasted = rewrite.pasted();
    return pasted == null
        ? rewrite
        : rewrite.with(pasted.overlay(raw, new Text(query, pasted.sql(), pasted.markers())));
  }

  static List<Integer> markersInOrder(int count) {
    return IntStream.rangeClosed(1, count).boxed().toList();
  }

  Request request(Query query, Engine.Session session, Engine.Lookup lookup, boolean forced) {
    return new Request(
        query.sql(),
        query.values() != null,
        session.dialect(),
        lookup,
        forced,
        settings.disabledRules(),
        query.maxRows(),
        settings.customRules(),
        BoundValues.UNKNOWN);
  }

  /** The choice among one statement's forms. */
  private final class Choice {
    private final Query query;
    private final Outcome outcome;
    private final String reason;
    private final Engine.Session session;
    private final Engine.Facts facts;

    Choice(
        Query query, Outcome outcome, String reason, Engine.Session session, Engine.Facts facts) {
      this.query = query;
      this.outcome = outcome;
      this.reason = reason;
      this.session = session;
      this.facts = facts;
    }

    Decision among(List<Form> forms) throws SQLException {
      Description original;
      try {
        original = describe(query.sql(), markersInOrder(outcome.parameterCount()));
      } catch (SQLException e) {
        if (!engine.allowsFallback(e)) {
          throw e;
        } else if (settings.rescue() && engine.refusesCorrelation(e)) {
          return rescue(forms, e);
        }
        return waitsForValues(e)
            ? provisional(forms.get(0))
            : Decision.unchanged(outcome, "the database cannot describe it: " + e.getMessage());
      }
      return firstLike(original, forms);
    }

    /** With no original to go by, a form's own columns stand. */
    private Decision rescue(List<Form> forms, SQLException refusal) throws SQLException {
      for (Form form : forms) {
        try {
          Description own = describe(form.sql(), form.parameters());
          return ready(form, describer.overlay(own, own, outcome.parameterCount() > 0), null)
              .given("the database refuses the correlation as it is written");
        } catch (SQLException e) {
          if (!engine.allowsFallback(e)) {
            throw e;
          }
        }
      }
      return Decision.unchanged(
          outcome, "the database refuses it in every form: " + refusal.getMessage());
    }

    private Decision firstLike(Description original, List<Form> forms) throws SQLException {
      String objection = null;
      SQLException failure = null;
      for (Form form : forms) {
        try {
          Description described = describe(form.sql(), form.parameters());
          Overlay overlay = describer.overlay(original, described, outcome.parameterCount() > 0);
          String mismatch = overlay.mismatch();
          if (mismatch == null) {
            return ready(form, overlay, describer.labelsVary(original) ? pasted(described) : null);
          }
          objection = objection == null ? mismatch : objection;
        } catch (SQLException e) {
          if (waitsForValues(e)) {
            return provisional(form);
          }
          if (!Describer.isInconclusive(e)) {
            if (!settings.fallback() || !engine.allowsFallback(e)) {
              throw e;
            }
            failure = e;
          }
        }
      }
      if (failure != null) {
        throw failure;
      }
      for (Form form : objection == null ? List.<Form>of() : forms) {
        if (settings.customRules().names().containsAll(form.rules())) {
          throw new RuleFailure(form.rules(), "changed the labels or types of the result", null);
        }
      }
      return Decision.unchanged(
          outcome, objection == null ? "the database cannot describe the rewrite" : objection);
    }

    private @Nullable PastedLabels pasted(Description form) {
      if (outcome.parameterCount() == 0) {
        return null;
      }
      String sql =
          new dev.unknot.sql.Statement(query.sql(), session.dialect(), true)
              .withoutRows(query.sql());
      int markers = new dev.unknot.sql.Statement(sql, session.dialect(), true).markerCount();
      return new PastedLabels(sql, markersInOrder(markers), form);
    }

    private Decision ready(Form form, Overlay overlay, @Nullable PastedLabels pasted) {
      Rewrite rewrite =
          new Rewrite(
              form.sql(),
              form.parameters(),
              overlay,
              session,
              facts,
              form.rules(),
              Reports.redact(form.sql(), query, session),
              pasted);
      return new Decision(outcome, reason, form, rewrite);
    }

    private Decision provisional(Form form) {
      return new Decision(
          outcome, reason + "; types are checked once values are bound", form, null);
    }

    private boolean waitsForValues(SQLException failure) {
      Query.Values values = query.values();
      return values != null
          && !values.cover(outcome.parameterCount())
          && Describer.lacksMarkerTypes(failure);
    }

    private Description describe(String sql, List<Integer> markers) throws SQLException {
      return describer.describe(new Text(query, sql, markers));
    }
  }

  /** A query's own text or a form of it, with the original's marker for each of its own. */
  private record Text(Query query, String sql, List<Integer> origins) implements Describer.Subject {
    @Override
    public boolean isPrepared() {
      return query.values() != null;
    }

    @Override
    public int markers() {
      return origins.size();
    }

    @Override
    public void bindTo(PreparedStatement statement) throws SQLException {
      Query.Values values = query.values();
      if (values != null) {
        values.bindTo(statement, origins);
      }
    }

    @Override
    public void watch(Statement statement) throws SQLException {
      query.caller().watch(statement);
    }
  }
}
