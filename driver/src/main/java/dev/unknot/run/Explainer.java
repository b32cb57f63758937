package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.choose.Screen;
import dev.unknot.dialect.Dialect;
import dev.unknot.plan.Assumptions;
import dev.unknot.plan.BoundValues;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Nature;
import dev.unknot.run.Fitter.Choice;
import dev.unknot.run.control.Order;
import dev.unknot.run.verdict.Verdict;
import dev.unknot.sql.Op.Kind;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers EXPLAIN REWRITE. It plans afresh, and changes no verdict. */
final class Explainer {
  private static final String TIES =
      "; an execution in which a tie crosses a row limit goes out as written";

  private final Runner runner;
  private final Query query;

  Explainer(Runner runner, Query query) {
    this.runner = runner;
    this.query = query;
  }

  Explanation explain() throws SQLException {
    String sql = query.sql();
    if (StatementText.isWriteWithQuery(sql)) {
      return new WriteExplainer(runner, query).explain();
    }
    String settled = query.obstacle();
    if (settled == null) {
      settled =
          StatementText.isQuery(sql)
              ? runner.ban(sql)
              : "only SELECT statements, and writes that hold one, are rewritten";
    }
    if (settled != null) {
      return Explanation.unchanged(sql, settled, "");
    }
    Explanation explanation;
    try {
      explanation = plan();
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      return Explanation.unchanged(sql, runner.reports.planningFailed(query, e), "");
    }
    if (explanation.planBefore().isEmpty() && !query.isPrepared() && sql.indexOf('?') >= 0) {
      // The text of a prepared statement, pasted into a plain one.
      return runner.explain(new Query(sql, new Values(), query.maxRows(), query.caller()));
    }
    return explanation;
  }

  private Explanation plan() throws SQLException {
    long template = StatementText.template(query.sql());
    long key = runner.key(query, template);
    Values bound = query.values();
    // Without values, it tells what the executions did.
    boolean unbound = bound != null && bound.markers().isEmpty() && query.sql().indexOf('?') >= 0;
    Shape shape = unbound ? runner.lastRunOf(template) : runner.memory.shapes.get(key);
    if (shape == null) {
      shape = new Shape(template, key, Screen.of(query.sql()) == Screen.NESTED);
    }
    boolean insists = runner.insistsOn(shape, query);
    String failure = insists ? runner.reports.recentFailure(query) : null;
    if (failure != null) {
      return Explanation.unchanged(query.sql(), failure, "");
    }
    Shape.Sent sent = unbound ? shape.sent : null;
    BoundValues values =
        sent != null
            ? asAssumed(sent.assumptions())
            : Objects.requireNonNullElse(bound, BoundValues.UNKNOWN);
    Rewriter rewriter = new Rewriter(runner, query, shape, values);
    Outcome outcome = rewriter.outcome();
    Order order = runner.orders.on(shape, query, rewriter.session().dialect());
    String risk = order.ban() == null ? rewriter.risk() : order.reason();
    String pinned = order.form();
    if (risk == null && pinned != null) {
      Choice executed =
          sent != null && sent.recipe().equals(pinned) ? asExecuted(pinned, outcome) : null;
      Choice choice = Objects.requireNonNullElse(executed, rewriter.favourite(pinned));
      String fault = runner.reports.recentFailure(query);
      String why = order.reason() + "; " + (fault == null ? choice.reason() : fault);
      return explanation(fault == null ? choice.form() : null, why, outcome, rewriter);
    }
    Verdict.Standing standing = shape.verdict.standing();
    String leader = insists && sent != null ? sent.recipe() : standing.recipe();
    // The leader has run too, even if the last answer came from a trial that did not take the lead.
    Choice choice =
        risk != null ? Choice.original(risk) : sent == null ? null : asExecuted(leader, outcome);
    if (choice == null && insists) {
      choice = rewriter.favourite(Rewriter.UNMEASURED);
      choice = choice.form() != null || !runner.settings.measures() ? choice : null;
    }
    if (choice == null) {
      choice = rewriter.favourite(Objects.requireNonNullElse(leader, ""));
      if (Verdict.ORIGINAL.equals(leader) && choice.form() != null) {
        choice = Choice.original("by the estimates alone: " + choice.reason());
      } else if (leader == null && !shape.nested && choice.form() != null) {
        String once = "; a single SELECT is rewritten once it has proved slow";
        choice = new Choice(choice.reason() + once, choice.form(), choice.rewrite());
      }
    }
    String reason =
        (standing.evidence().isEmpty() ? "" : standing.evidence() + "; ") + choice.reason();
    return explanation(choice.form(), reason, outcome, rewriter);
  }

  /** The database cannot describe every text without its values, but executions have done that. */
  private static @Nullable Choice asExecuted(@Nullable String leader, Outcome outcome) {
    return outcome.forms().stream()
        .filter(form -> form.recipe().equals(leader))
        .map(form -> new Choice("its executions were sent in this form", form, null))
        .findFirst()
        .orElse(null);
  }

  private Explanation explanation(
      @Nullable Form form, String reason, Outcome outcome, Rewriter rewriter) {
    String before = outcome.planBefore().get();
    Dialect dialect = rewriter.session().dialect();
    String id = Orders.idOf(query, dialect);
    Supplier<List<String>> forms = () -> outcome.forms().stream().map(Form::recipe).toList();
    if (form == null) {
      return Explanation.unchanged(
          query.sql(), reason, before, id, rewriter.risk() == null ? forms : List::of);
    }
    String why = reason + (outcome.cutsOpenOrder() ? TIES : "");
    if (!form.parameters().equals(Values.inOrder(outcome.parameterCount()))) {
      why += "; the markers take the values of the original's markers " + form.parameters();
    }
    return new Explanation(
        true,
        Outline.withComments(Orders.tagged(form.sql(), id), query.sql(), dialect),
        String.join(", ", form.rules()),
        why,
        before,
        form.plan().get(),
        form.recipe(),
        form.parameters(),
        id,
        forms);
  }

  private static BoundValues asAssumed(Assumptions assumed) {
    return new BoundValues() {
      @Override
      public Kind kind(int marker) {
        return assumed.kind(new Marker(marker));
      }

      @Override
      public boolean is(int marker, Nature nature) {
        return assumed.is(new Marker(marker), nature);
      }

      @Override
      public boolean areSame(int first, int second) {
        return assumed.areSame(new Marker(first), new Marker(second));
      }
    };
  }
}
