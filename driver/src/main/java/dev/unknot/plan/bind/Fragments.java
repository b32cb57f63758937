package dev.unknot.plan.bind;

import dev.unknot.catalog.Catalog;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Statement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds pieces of SQL that become parts of a plan which is already bound. */
public final class Fragments {
  private final Binder binder;

  public Fragments(Context context, Catalog catalog) {
    this.binder = new Binder(context, catalog, 0, false);
  }

  /**
   * An expression whose markers stand for the given operands.
   *
   * @throws Declined if it is not understood
   */
  public Expr expression(String sql, List<Expr> operands) throws SQLException {
    Rel rel = bind("SELECT " + sql, operands);
    if (!(rel instanceof Project && rel.input() instanceof OneRow && rel.output().size() == 1)) {
      throw new Declined("it is not one scalar expression");
    }
    return rel.expressions().get(0);
  }

  /**
   * A scan of the table with this name.
   *
   * @throws Declined if there is none
   */
  public Scan table(String name) throws SQLException {
    Rel rel = bind("SELECT 1 FROM " + name, List.of());
    if (rel instanceof Project && rel.input() instanceof Scan scan) {
      return scan;
    }
    throw new Declined("it is not the name of a table");
  }

  /** Why a plan with the pieces so far may not be rewritten further; null if it may be. */
  public @Nullable String hazard() {
    return binder.hazards.sawRandom() ? "it calls a volatile function" : binder.hazards.first();
  }

  private Rel bind(String sql, List<Expr> operands) throws SQLException {
    Statement statement = new Statement(sql, binder.context.dialect(), true);
    if (statement.markerCount() != operands.size()) {
      throw new Declined(
          "it has " + statement.markerCount() + " markers for " + operands.size() + " operands");
    }
    binder.operands = operands;
    binder.bodies.clear();
    try {
      Bound bound = binder.statement(statement.parse());
      if (!bound.plan().bodies().isEmpty()) {
        throw new Declined("it has a WITH clause that cannot be inlined");
      }
      return bound.plan().root();
    } catch (Schema.Unreadable failure) {
      throw failure.cause;
    }
  }
}
