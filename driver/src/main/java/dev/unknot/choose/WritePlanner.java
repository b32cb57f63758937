package dev.unknot.choose;

import dev.unknot.catalog.Table;
import dev.unknot.choose.writes.MultiTable;
import dev.unknot.choose.writes.WriteFrame;
import dev.unknot.dialect.Writes;
import dev.unknot.plan.Budget;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.bind.Bound;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node;
import dev.unknot.sql.Query;
import dev.unknot.sql.Statement;
import dev.unknot.sql.WriteText;
import dev.unknot.write.Written;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** From a write to the forms that could be sent in its place. The rules see only its query. */
public final class WritePlanner {
  private final WriteFrame.Write write;
  private final Map<String, Written> queries = new HashMap<>();
  private @Nullable WriteFrame frame;
  private Outcome outcome = Outcome.unchanged("");
  private @Nullable MultiTable multiTable;
  private String note = "";

  private WritePlanner(WriteFrame.Write write) {
    this.write = write;
  }

  /**
   * Plans a write.
   *
   * @param request for the {@linkplain WriteText#query query within it}
   * @param table null if the write creates it
   * @param anyLocks whether a form may lock what the original does not
   * @throws Declined if it is not understood, or no form of it can be safe
   */
  public static WritePlanner plan(
      Request request,
      WriteText text,
      Writes.Target target,
      @Nullable Table table,
      boolean anyLocks)
      throws SQLException {
    Statement statement = new Statement(request.sql(), request.dialect(), request.prepared());
    if (statement.isLarge()) {
      throw new Declined("it is too large for a write that is rewritten");
    }
    Query query = statement.parse();
    Query.Select rows = text.changesRows() ? select(query) : null;
    List<Query.Named> tables =
        rows == null ? List.of(text.table()) : tablesOf(rows, query, request);
    Node where = rows == null ? null : rows.where();
    WritePlanner planner =
        new WritePlanner(new WriteFrame.Write(text, tables, where, target, table, anyLocks));
    try {
      planner.outcome = new Planning(request, statement, planner).choose();
    } catch (Budget.Exhausted exhausted) {
      throw new Declined(Objects.requireNonNull(exhausted.getMessage()));
    }
    if (planner.outcome.originalCost() == 0) {
      throw new Declined(planner.outcome.reason());
    } else if (planner.outcome.cutsOpenOrder()) {
      throw new Declined("the plan decides which of some tied rows a limit takes");
    }
    try {
      planner.multiTable = planner.frame().multiTable();
    } catch (Declined declined) {
      planner.note = "; " + declined.getMessage();
    }
    return planner;
  }

  private static Query.Select select(Query query) {
    if ((query instanceof Query.With with ? with.body() : query) instanceof Query.Select select) {
      return select;
    }
    throw new Declined("its WHERE clause is not understood");
  }

  /** The binder would put a CTE or a view in the place of its name, where the write does not. */
  private static List<Query.Named> tablesOf(Query.Select select, Query query, Request request)
      throws SQLException {
    List<Query.Definition> ctes = query instanceof Query.With with ? with.definitions() : List.of();
    List<Query.Named> tables = new ArrayList<>();
    addTables(select.from(), tables);
    for (Query.Named table : tables) {
      String name = table.name().last().value();
      if (Lists.any(ctes, cte -> cte.name().value().equalsIgnoreCase(name))
          || request.catalog().table(table.name()).map(Table::kind).orElse(null)
              != Table.Kind.STORED) {
        throw new Declined(table.name().spelling() + " is not a plain table");
      }
    }
    return tables;
  }

  private static void addTables(Query.@Nullable From from, List<Query.Named> tables) {
    if (from instanceof Query.Named named && named.columns().isEmpty()) {
      tables.add(named);
    } else if (from instanceof Query.Joined joined) {
      addTables(joined.left(), tables);
      addTables(joined.right(), tables);
    } else {
      throw new Declined("it joins something other than a table");
    }
  }

  /** The query for the rules to work on. */
  Bound query(Bound bound, Context context) {
    frame = WriteFrame.of(write, bound, context);
    return frame.query();
  }

  /** The write with an equivalent of that query. */
  WriteFrame.Framed framed(Plan equivalent) {
    WriteFrame.Framed framed = frame().write(equivalent);
    Written query = framed.query();
    if (query != null) {
      queries.put(framed.write().sql(), query);
    }
    return framed;
  }

  /** All but its forms and its cost hold for the write as they do for its query. */
  public Outcome outcome() {
    return outcome;
  }

  public String reason() {
    return outcome.reason() + note;
  }

  public double originalCost() {
    return Math.max(outcome.originalCost(), multiTable == null ? 0 : multiTable.originalCost());
  }

  /** The safe forms, which are planned as they are asked for. Each ends with its last token. */
  public Stream<Form> forms() {
    MultiTable joined = multiTable;
    Stream<Form> byRules =
        Stream.iterate(outcome.forms().iterator(), Iterator::hasNext, rest -> rest)
            .map(Iterator::next);
    return joined == null
        ? byRules
        : Stream.concat(
            Stream.of(
                new Form(
                    MultiTable.RECIPE,
                    joined.write().sql(),
                    joined.write().parameters(),
                    false,
                    List.of(MultiTable.RECIPE),
                    joined.cost(),
                    outcome.planBefore())),
            byRules);
  }

  /** A SELECT of the values that a form stores; null if their types cannot have changed. */
  public @Nullable Written queryOf(Form form) {
    return queries.get(form.sql());
  }

  /** What that must be described like. */
  public Written originalQuery() {
    return frame().originalQuery();
  }

  /** Whether the user has allowed that, and the effect is still the same. */
  public boolean mayLockOtherRows() {
    return frame().mayLockOtherRows();
  }

  private WriteFrame frame() {
    return Objects.requireNonNull(frame);
  }
}
