package dev.unknot.write;

import dev.unknot.catalog.Name;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.bind.Bound;
import dev.unknot.quirk.CtesAsViews;
import dev.unknot.quirk.LostSortBelowLimit;
import dev.unknot.quirk.LostWeedouts;
import dev.unknot.quirk.ReplannedDerivedTables;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes a plan as one statement, with all its CTEs in one WITH clause at the top. */
public final class Writer {
  /** A CTE as its readers name it. */
  record Table(String name, Map<Column, String> columns) {
    String nameOf(Column column) {
      return Objects.requireNonNull(columns.get(column));
    }
  }

  final Context context;
  final Names tables = new Names();
  final Names columns = new Names();

  final Plan plan;
  private final Map<Cte, Table> written = new HashMap<>();
  private final List<String> definitions = new ArrayList<>();

  private boolean recursive;
  private Set<Rel> hintedSets = Set.of();

  /** The plans that have become derived tables or CTEs. */
  final List<Rel> derived = new ArrayList<>();

  /** The columns of views, CTEs and derived tables that may be expressions once merged. */
  final Set<Sql> computed = new HashSet<>();

  final TemporaryTables temporaryTables;

  Writer(Plan plan, TemporaryTables temporaryTables, Context context) {
    this.temporaryTables = temporaryTables;
    this.plan = plan;
    this.context = context;
    for (Rel tree : plan.trees()) {
      Rels.forEach(
          tree,
          rel -> {
            if (rel instanceof Scan scan) {
              tables.reserve(scan.source().name().last().value());
            }
          });
    }
  }

  /**
   * The plan's SQL.
   *
   * @param rewritten whether any rule has changed the original
   * @throws Declined if the dialect cannot express it
   */
  public static Written write(Plan finished, Bound original, boolean rewritten, Context context) {
    TemporaryTables temporaryTables = new TemporaryTables();
    Plan plan = rewritten ? temporaryTables.prepare(finished, original, context) : finished;
    CtesAsViews.check(original, context);
    Writer writer = new Writer(plan, temporaryTables, context);
    if (rewritten) {
      writer.hintedSets = LostWeedouts.setsAtRisk(plan, context);
    }
    String query =
        new BlockWriter(writer, null)
            .query(
                plan.root(),
                Lists.map(original.labels(), label -> label.map(Name::spelling).orElse("")));
    writer.checkDerivedTables(rewritten);
    query = temporaryTables.isBuffered() ? query.replaceFirst("^SELECT ", Written.STORING) : query;
    String with =
        writer.definitions.isEmpty()
            ? ""
            : (writer.recursive ? "WITH RECURSIVE " : "WITH ")
                + String.join(", ", writer.definitions)
                + " ";
    if (with.length() + query.length() > 4L * Statement.MAX_LENGTH) {
      throw new Declined("the rewritten statement would be too long");
    }
    return Written.resolve(with + query, temporaryTables.foretellsTypes());
  }

  void checkDerivedTables(boolean rewritten) {
    LostSortBelowLimit.check(plan, derived, context);
    if (rewritten) {
      ReplannedDerivedTables.check(plan, derived, context);
    }
  }

  /** The text of a subquery, with any hint that it needs. */
  String hinted(Rel subquery, String text) {
    return hintedSets.contains(subquery) ? LostWeedouts.hinted(text) : text;
  }

  Rel root() {
    return plan.root();
  }

  /** Writes the CTE on first use, and so after those that it reads. */
  Table table(CteScan scan) {
    Cte cte = scan.cte();
    Table table = written.get(cte);
    if (table == null) {

      List<String> aliases = Lists.map(cte.output(), column -> columns.next(column.name()));
      table = new Table(tables.next(cte.name()), new HashMap<>());
      for (int i = 0; i < aliases.size(); i++) {
        table.columns.put(cte.output().get(i), aliases.get(i));
      }
      written.put(cte, table);
      recursive |= cte.isRecursive();
      derived.add(Objects.requireNonNull(plan.bodies().get(cte)));
      String body =
          new BlockWriter(this, null)
              .query(Objects.requireNonNull(plan.bodies().get(cte)), aliases);
      // After RECURSIVE, H2 wants the list for every CTE.
      String list =
          Lists.any(plan.bodies().keySet(), Cte::isRecursive)
              ? " (" + String.join(", ", aliases) + ")"
              : "";
      String hint =
          cte.hint().isEmpty() || !context.has(Feature.MATERIALIZED_KEYWORD)
              ? ""
              : cte.hint() + " ";
      definitions.add(table.name + list + " AS " + hint + "(" + body + ")");
    }
    return table;
  }
}
