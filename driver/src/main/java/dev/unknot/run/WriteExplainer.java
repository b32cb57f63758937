package dev.unknot.run;

import dev.unknot.choose.Form;
import dev.unknot.choose.WritePlanner;
import dev.unknot.dialect.Engine;
import dev.unknot.run.WriteHistory.Turn;
import dev.unknot.run.control.Order;
import dev.unknot.sql.Declined;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Answers EXPLAIN REWRITE for a write. It plans afresh, and neither runs it nor takes its turn. */
final class WriteExplainer {
  private final Runner runner;
  private final Query query;
  private @Nullable WriteChooser chooser;
  private String id = "";

  WriteExplainer(Runner runner, Query query) {
    this.runner = runner;
    this.query = query;
  }

  Explanation explain() throws SQLException {
    String sql = query.sql();
    String obstacle = WriteExecution.obstacle(runner, query);
    if (obstacle != null) {
      return Explanation.unchanged(sql, obstacle, "");
    }
    try {
      return plan();
    } catch (Declined declined) {
      if (!query.isPrepared() && planBefore().isEmpty() && sql.indexOf('?') >= 0) {
        // The text of a prepared statement, pasted into a plain one.
        return runner.explain(new Query(sql, new Values(), query.maxRows(), query.caller()));
      }
      String reason = Objects.requireNonNull(declined.getMessage());
      return Explanation.unchanged(sql, reason, planBefore(), id, this::recipes);
    } catch (SQLException | RuntimeException | StackOverflowError e) {
      return Explanation.unchanged(sql, runner.reports.planningFailed(query, e), "");
    }
  }

  private Explanation plan() throws SQLException {
    Engine.Session session = runner.readSession();
    WriteHistory history =
        WriteExecution.historyOf(runner, query, StatementText.template(query.sql()));
    id = Orders.idOf(query, session.dialect());
    Order order = runner.orders.on(history.shape, query, session.dialect());
    if (order.ban() != null) {
      throw new Declined(order.reason());
    }
    WriteChooser asked =
        new WriteChooser(
            runner, query, Objects.requireNonNull(runner.engine.writes()), session, null);
    chooser = asked;
    Turn turn = runner.settings.measures() ? history.next() : Turn.ESTIMATE;
    String recipe = order.form() == null ? history.recipe() : order.form();
    WriteForm form = asked.plan(turn == Turn.ORIGINAL ? Turn.ESTIMATE : turn, recipe);
    String reason = history.evidence() + asked.reason;
    if (order.form() != null) {
      reason = order.reason() + "; " + reason;
    } else if (turn == Turn.ORIGINAL && recipe != null) {
      throw new Declined(history.evidence() + "the original runs next");
    } else if (turn == Turn.ORIGINAL) {
      reason += "; it is rewritten once it has proved slow";
    }
    return new Explanation(
        true,
        form.sql(),
        String.join(", ", form.rules()),
        reason,
        planBefore(),
        Objects.requireNonNull(asked.chosen).plan().get(),
        form.recipe(),
        form.markers(),
        id,
        this::recipes);
  }

  private String planBefore() {
    WritePlanner planner = chooser == null ? null : chooser.planner;
    return planner == null ? "" : planner.outcome().planBefore().get();
  }

  private List<String> recipes() {
    WritePlanner planner = chooser == null ? null : chooser.planner;
    return planner == null ? List.of() : planner.forms().map(Form::recipe).toList();
  }
}
