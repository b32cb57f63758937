package dev.unknot.write;

import dev.unknot.catalog.Name;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Fault;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
  final Snapshot snapshot = new Snapshot();
  private final Plan plan;
  private final Map<Cte, Table> written = new HashMap<>();
  private final List<String> definitions = new ArrayList<>();
  private final Map<Rel, Integer> depths = new IdentityHashMap<>();
  private boolean recursive;
  private final Set<Rel> derived = Collections.newSetFromMap(new IdentityHashMap<>());

  private Writer(Plan plan, Context context) {
    this.plan = plan;
    this.context = context;
  }

  /**
   * The plan's SQL.
   *
   * @param buffered whether MySQL must pass the rows through a temporary table, to keep their types
   * @throws Declined if the dialect cannot express it
   */
  public static Written write(
      Plan plan, List<Optional<Name>> labels, boolean buffered, Context context) {
    Writer writer = new Writer(plan, context);
    for (Rel tree : plan.trees()) {
      Rels.forEach(
          tree,
          rel -> {
            if (rel instanceof Scan scan) {
              writer.tables.reserve(scan.source().name().last().value());
            }
          });
    }
    String query =
        new BlockWriter(writer, null)
            .query(plan.root(), Lists.map(labels, label -> label.map(Name::spelling).orElse("")));
    if (context.has(Fault.LOSES_SORT_BELOW_LIMIT)
        && writer.derived.stream().anyMatch(Writer::isSortedAndCut)
        && Lists.any(plan.trees(), tree -> Rels.contains(tree, Writer::listsCorrelatedSubquery))) {
      throw new Declined("beside a subquery that stays, the database could lose a LIMIT's order");
    }
    query = buffered ? query.replaceFirst("^SELECT ", "SELECT SQL_BUFFER_RESULT ") : query;
    String with =
        writer.definitions.isEmpty()
            ? ""
            : (writer.recursive ? "WITH RECURSIVE " : "WITH ")
                + String.join(", ", writer.definitions)
                + " ";
    if (with.length() + query.length() > 4L * Statement.MAX_LENGTH) {
      throw new Declined("the rewritten statement would be too long");
    }
    return Written.resolve(
        with + query, context.has(Fault.REPLANS_DERIVED_TABLES) ? writer.depth(plan.root()) : 0);
  }

  private static boolean isSortedAndCut(Rel rel) {
    return rel instanceof Order order
        ? order.dropsRows() && !order.keys().isEmpty()
        : rel instanceof Project && isSortedAndCut(rel.input());
  }

  private static boolean listsCorrelatedSubquery(Rel rel) {
    return rel instanceof Project
        && Lists.any(Exprs.subqueries(rel.expressions()), Subquery::isCorrelated);
  }

  private int depth(Rel rel) {
    Integer known = depths.get(rel);
    if (known != null) {
      return known;
    }
    int depth = 0;
    boolean readsCte = rel instanceof CteScan scan && !scan.cte().isRecursive();
    for (Rel child :
        readsCte
            ? List.of(Objects.requireNonNull(plan.bodies().get(((CteScan) rel).cte())))
            : rel.children()) {
      depth = Math.max(depth, depth(child));
    }
    depth += derived.contains(rel) ? 1 : 0;
    depths.put(rel, depth);
    return depth;
  }

  Rel root() {
    return plan.root();
  }

  /** Notes a plan that becomes a derived table or a CTE. */
  void nested(Rel rel) {
    derived.add(rel);
    if (context.has(Fault.PARTIAL_SNAPSHOTS)) {
      snapshot.nested(rel);
    }
  }

  /** Whether a reader must copy the CTE, so that no index is made on rows that others share. */
  boolean needsOwnCopy(CteScan scan) {
    Cte cte = scan.cte();
    if (!context.has(Fault.MISSORTS_SHARED_CTES) || cte.isRecursive()) {
      return false;
    }
    Rel body = Objects.requireNonNull(plan.bodies().get(cte));
    boolean merged =
        Lists.all(
            Region.of(body).leaves(),
            leaf -> leaf instanceof Scan || leaf instanceof Join || leaf instanceof CteScan);
    return !merged && !context.keys().atMostOneRow(body);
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
      nested(Objects.requireNonNull(plan.bodies().get(cte)));
      String body =
          new BlockWriter(this, null)
              .query(Objects.requireNonNull(plan.bodies().get(cte)), aliases);
      String list = cte.isRecursive() ? " (" + String.join(", ", aliases) + ")" : "";
      String hint =
          cte.hint().isEmpty() || !context.has(Feature.MATERIALIZED_KEYWORD)
              ? ""
              : cte.hint() + " ";
      definitions.add(table.name + list + " AS " + hint + "(" + body + ")");
    }
    return table;
  }
}
