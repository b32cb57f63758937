package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import dev.unknot.rule.custom.RuleFailure;
import dev.unknot.run.describe.Describer;
import dev.unknot.run.describe.Description;
import dev.unknot.run.describe.Overlay;
import dev.unknot.run.describe.PastedLabels;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a rewrite of the first form that the database describes like the original. */
final class Fitter {
  private final Runner runner;
  private final Query query;
  private final Outcome outcome;
  private final Dialect dialect;
  private final Basis basis;
  private final Shape.@Nullable Seen seen;
  private final Engine.Work<?> beforeAsking;

  /**
   * What to send, and why.
   *
   * @param form null for the original
   * @param rewrite null also if the form waits for its markers' types
   */
  record Choice(String reason, @Nullable Form form, @Nullable Rewrite rewrite) {
    static Choice original(String reason) {
      return new Choice(reason, null, null);
    }
  }

  /**
   * A fitter for one planning.
   *
   * @param beforeAsking throws unless the basis holds, so that what is described belongs to it
   */
  Fitter(
      Runner runner,
      Query query,
      Outcome outcome,
      Dialect dialect,
      Basis basis,
      Shape.@Nullable Seen seen,
      Engine.Work<?> beforeAsking) {
    this.seen = seen;
    this.runner = runner;
    this.query = query;
    this.outcome = outcome;
    this.dialect = dialect;
    this.basis = basis;
    this.beforeAsking = beforeAsking;
  }

  /** Whether the database refuses the correlation as it is written. */
  boolean needsRescue() throws SQLException {
    try {
      fitting();
      return false;
    } catch (SQLException e) {
      rethrowUnlessRefusal(e);
      return runner.engine.refusesCorrelation(e);
    }
  }

  /** With no original to go by, a form's own columns stand. */
  Choice rescue() throws SQLException {
    for (Form form : outcome.forms()) {
      try {
        Description own = describe(form.sql(), form.parameters());
        Rewrite rewrite = rewrite(form, new Fitting(query, "", own), own, true);
        String why = "the database refuses the correlation as it is written; ";
        return new Choice(why + outcome.reason(), form, rewrite);
      } catch (SQLException e) {
        rethrowUnlessRefusal(e);
      }
    }
    return Choice.original("the database refuses it in every form; " + outcome.reason());
  }

  Choice firstOf(List<Form> forms, String reason) throws SQLException {
    Fitting fitting;
    try {
      fitting = fitting();
    } catch (SQLException e) {
      rethrowUnlessRefusal(e);
      return waitsForValues(e)
          ? provisional(forms.get(0), reason)
          : Choice.original("the database cannot describe it: " + e.getMessage());
    }
    String objection = null;
    SQLException failure = null;
    for (Form form : forms) {
      try {
        Description described = fitting.forms.get(form.recipe());
        if (described == null) {
          described = describe(form.sql(), form.parameters());
          fitting.forms.put(form.recipe(), described);
        }
        String mismatch = overlay(fitting, described).mismatch();
        if (mismatch == null) {
          return new Choice(reason, form, rewrite(form, fitting, described, isCustom(form)));
        } else if (runner.settings.customRules().names().containsAll(form.rules())) {
          throw new RuleFailure(form.rules(), "changed the labels or types of the result", null);
        }
        objection = objection == null ? mismatch : objection;
      } catch (SQLException e) {
        if (waitsForValues(e)) {
          return provisional(form, reason);
        } else if (!Describer.isInconclusive(e)) {
          rethrowUnlessRefusal(e);
          if (!runner.settings.fallback()) {
            throw e;
          }
          failure = e;
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
    return Choice.original(
        objection == null ? "the database cannot describe the rewrite" : objection);
  }

  /** What a custom rule changes is sent whatever its estimate, and however long it takes. */
  boolean isCustom(Form form) {
    return !Collections.disjoint(form.rules(), runner.settings.customRules().names());
  }

  private Fitting fitting() throws SQLException {
    String key = Outline.columnsKey(query.sql(), dialect);
    Fitting fitting = basis.fitting;
    if (fitting == null || !fitting.isFor(query, key)) {
      List<Integer> markers = Values.inOrder(outcome.parameterCount());
      fitting = new Fitting(query, key, describe(query.sql(), markers));
      if (seen != null && key.equals(Outline.columnsKey(seen.sql(), dialect))) {
        fitting.real.sawRun(seen.types());
      }
      // Unbound markers are described with other types.
      basis.fitting = isUnbound() ? null : fitting;
    }
    return fitting;
  }

  private Rewrite rewrite(Form form, Fitting fitting, Description described, boolean insists)
      throws SQLException {
    if (basis.sealed == null) {
      beforeAsking.run();
      basis.sealed = runner.engine.seal(basis.facts);
    }
    if (form.foretellsTypes()) {
      fitting.real.foretell();
    }
    PastedLabels pasted = null;
    if (outcome.parameterCount() > 0 && runner.describer().labelsVary(fitting.original)) {
      OwnText empty = OwnText.withoutRows(query, dialect);
      pasted = new PastedLabels(empty.sql(), empty.origins(), described);
    }
    return new Rewrite(
        form.recipe(),
        Outline.text(
            Outline.withComments(
                Orders.tagged(form.sql(), Orders.idOf(query, dialect)), query.sql(), dialect),
            dialect,
            query.maxRows()),
        form.parameters(),
        outcome.parameterCount(),
        form.rules(),
        insists,
        outcome.forbidsTimer(),
        outcome.assumptions(),
        basis,
        fitting,
        overlay(fitting, described),
        pasted,
        outcome.cutsOpenOrder() && !insists ? new Pages() : null,
        Reports.redact(form.sql(), query, dialect));
  }

  private Overlay overlay(Fitting fitting, Description form) throws SQLException {
    return runner.describer().overlay(fitting.original, form, outcome.parameterCount() > 0);
  }

  private static Choice provisional(Form form, String reason) {
    return new Choice(reason + "; types are checked once values are bound", form, null);
  }

  private boolean waitsForValues(SQLException failure) {
    return isUnbound() && Describer.lacksMarkerTypes(failure);
  }

  private boolean isUnbound() {
    Values values = query.values();
    return values != null && !values.cover(outcome.parameterCount());
  }

  private Description describe(String sql, List<Integer> markers) throws SQLException {
    beforeAsking.run();
    return runner.describer().describe(new OwnText(query, sql, markers));
  }

  private void rethrowUnlessRefusal(SQLException failure) throws SQLException {
    if (failure instanceof Rewriter.Stale || !runner.engine.allowsFallback(failure)) {
      throw failure;
    }
  }
}
