package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What to send for a statement, and why.
 *
 * @param form the form to send, or null for the original
 * @param rewrite the form made ready to run; null also if it waits for its markers' types
 */
record Decision(Outcome outcome, String reason, @Nullable Form form, @Nullable Rewrite rewrite) {
  static Decision unchanged(Outcome outcome, String reason) {
    return new Decision(outcome, reason, null, null);
  }

  /** The same decision, with what was measured put before its reason. */
  Decision given(String evidence) {
    return evidence.isEmpty()
        ? this
        : new Decision(outcome, evidence + "; " + reason, form, rewrite);
  }

  Explanation explain(String sql) {
    String before = outcome.planBefore().get();
    if (form == null) {
      return Explanation.unchanged(sql, reason, before);
    }
    String why = reason;
    if (!form.parameters().equals(Decider.markersInOrder(outcome.parameterCount()))) {
      // The comparison tool reads the list from these words.
      why += "; the markers take the values of the original's markers " + form.parameters();
    }
    String rules = String.join(", ", form.rules());
    return new Explanation(true, form.sql(), rules, why, before, form.plan().get());
  }
}
