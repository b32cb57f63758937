package dev.unknot.choose.writes;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Writes;
import dev.unknot.dialect.Writes.Concurrency;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.bind.Bound;
import dev.unknot.rule.PruneColumns;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node;
import dev.unknot.sql.Query;
import dev.unknot.sql.WriteText;
import dev.unknot.write.RowWriter;
import dev.unknot.write.Writer;
import dev.unknot.write.Written;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE and DELETE. The rules work on a query of the rows to change, with the new values that need
 * a subquery. What they make of it goes back in one of two ways.
 *
 * <pre>
 * in place:  UPDATE t SET a = value' WHERE condition'
 * by key:    UPDATE t SET a = q.a FROM (query') q WHERE t.key = q.key
 *            DELETE FROM t WHERE t.key IN (query')
 * </pre>
 */
final class ChangeFrame extends WriteFrame {
  private static final String JOINED = "unknot_0";

  private final Concurrency concurrency;
  private final @Nullable Node where;

  /** With the value of every assignment. */
  final Rows original;

  /** The positions of the assignments whose values are the query's first columns. */
  private final List<Integer> planned;

  /** What ties the query's rows to the target's, as its last columns; empty if nothing does. */
  private final List<Column> key;

  private final Map<Column, String> names = new HashMap<>();
  private final List<String> qualifiers;
  private final Bound query;

  ChangeFrame(Write write, Bound bound, Context context) {
    super(write, bound, context);
    this.concurrency = target.concurrency();
    this.where = write.where();
    List<Query.Named> tables = write.tables();
    Rows rows = Rows.of(bound.plan().root());
    if (rows == null || rows.scans().size() != tables.size()) {
      throw new Declined("its tables are joined in a way that is not understood in a write");
    }
    Table table = rows.scans().get(0).table();
    RowOrder.requireSameChanges(write, table, rows.values(), context.dialect());
    requireSameRows(rows, bound.plan());
    this.original = new Rows(Lists.map(rows.scans(), this::apart), rows.conjuncts(), rows.values());
    this.qualifiers = Lists.map(tables, named -> WriteText.qualifier(named).value());
    for (int i = 0; i < tables.size(); i++) {
      String qualifier = WriteText.qualifier(tables.get(i)).spelling() + ".";
      for (Column column : rows.scans().get(i).output()) {
        names.put(column, qualifier + context.dialect().quote(Scan.field(column).name()));
      }
    }
    // Where assignments run from left to right, a value does not read the row that WHERE tested.
    this.planned =
        IntStream.range(0, concurrency.locksReads() ? 0 : text.assignments().size())
            .filter(i -> rows.values().get(i).hasSubquery())
            .boxed()
            .toList();
    List<Expr> values = Lists.map(planned, rows.values()::get);
    this.key = key(values);
    this.query = query(Lists.concat(values, key), bound);
  }

  private void requireSameRows(Rows rows, Plan plan) {
    Scan changed = rows.scans().get(0);
    List<Rel> read = new ArrayList<>(rows.nested());
    plan.bodies().values().forEach(body -> Rels.forEach(body, read::add));
    boolean readsItself =
        Lists.any(
            read,
            rel ->
                rel instanceof Scan scan
                    && scan.table().identity().equals(changed.table().identity()));
    Rows others =
        new Rows(rows.scans().subList(1, rows.scans().size()), rows.conjuncts(), List.of());
    if (readsItself && (concurrency == Concurrency.ALONE || concurrency.locksReads())) {
      throw new Declined("a subquery reads the table that is being changed");
    } else if (text.extras().limited() && !concurrency.locksReads()) {
      throw new Declined("the plan decides which rows its limit takes");
    } else if (text.extras().returnsRows() && concurrency.locksReads()) {
      throw new Declined("a plan that is known to find no row would give a count, and no result");
    } else if (!text.with().isEmpty() && concurrency.locksReads()) {
      throw new Declined("it locks what its CTEs read, and another plan reads other rows");
    } else if (text.verb() == Writes.Verb.UPDATE
        && !others.scans().isEmpty()
        && !context.keys().atMostOneRow(others.filtered())) {
      throw new Declined("a row may have several matches in FROM, of which the plan picks one");
    }
  }

  /**
   * The table as the write holds it. Its row may be newer than what the subqueries see, so no rule
   * may take it for a row of theirs, or trust that they see its parent.
   */
  private Scan apart(Scan scan) {
    Table table = scan.table();
    Table seen =
        readsOneState()
            ? table
            : new Table(
                table.identity() + " as written",
                table.kind(),
                table.fields(),
                table.indexes(),
                table.rows(),
                null,
                table.access(),
                table.narrowIndexes(),
                table.primaryKey(),
                List.of());
    Scan.Source was = scan.source();
    return new Scan(
        new Scan.Source(was.name(), was.alias(), seen, null, was.canFail()), scan.output());
  }

  private boolean readsOneState() {
    return concurrency == Concurrency.SNAPSHOT || concurrency == Concurrency.ALONE;
  }

  private List<Column> key(List<Expr> values) {
    Scan changed = original.scans().get(0);
    if (original.scans().size() > 1 || (!values.isEmpty() && text.extras().returnsStar())) {
      return List.of();
    } else if (concurrency == Concurrency.RECHECKS_WITH_OLD_MATCHES) {
      // A value that was computed for the old row holds for the new one if it reads only these.
      Columns pinned = Columns.of(Rechecks.pinned(original.conjuncts(), context));
      boolean holds =
          values.isEmpty()
              || (pinned.covers(Columns.readBy(values))
                  && Lists.any(changed.uniqueKeys(), pinned::covers));
      return holds ? List.copyOf(pinned) : List.of();
    }
    return changed.uniqueKeys().stream()
        .filter(unique -> readsOneState() && context.nulls().neverNull(changed).covers(unique))
        .filter(unique -> Lists.all(unique, column -> context.types().isIdentity(column.type())))
        .findFirst()
        .map(List::copyOf)
        .orElse(List.of());
  }

  private Bound query(List<Expr> values, Bound bound) {
    List<Item> items = Lists.map(values.isEmpty() ? List.of(Literal.ONE) : values, context::item);
    List<Optional<Name>> labels =
        IntStream.range(0, items.size())
            .mapToObj(i -> Optional.of(new Name(label(i), label(i))))
            .toList();
    Plan plan = new Plan(new Project(original.filtered(), items), bound.plan().bodies());
    return new Bound(plan, labels, bound.hazard(), List.of(), bound.hasWith());
  }

  private static String label(int position) {
    return "unknot_" + (position + 1);
  }

  @Override
  public Bound query() {
    return query;
  }

  @Override
  public Written originalQuery() {
    return Writer.write(PruneColumns.apply(query.plan()), query, false, context);
  }

  @Override
  public Framed write(Plan equivalent) {
    try {
      return inPlace(equivalent);
    } catch (Declined declined) {
      if (key.isEmpty()) {
        throw declined;
      }
      return byKey(equivalent);
    }
  }

  private Framed inPlace(Plan equivalent) {
    Rows offered = overOwnTables(equivalent);
    Rel safe = offered.withConjuncts(safely(offered.conjuncts())).as(equivalent.root().output());
    Plan plan = finished(new Plan(safe, Map.of()));
    Rows rows = overOwnTables(plan);
    RowWriter writer = new RowWriter(plan, names, qualifiers, context);
    Splice splice = new Splice(text);
    for (int i = 0; i < planned.size(); i++) {
      splice.replace(valueAt(i)).add(writer.value(rows.values().get(i)));
    }
    splice.replace(text.body()).add(writer.where(rows.conjuncts()));
    Written values = planned.isEmpty() ? null : Writer.write(plan, query, true, context);
    return new Framed(splice.finish(), plan, values);
  }

  /** A copy of the target in a subquery would not show the row that is being changed. */
  private Rows overOwnTables(Plan plan) {
    Rows rows = Rows.of(plan.root());
    if (rows == null
        || rows.scans().size() != original.scans().size()
        || !Lists.all(
            rows.scans(), scan -> isOwn(scan) && names.keySet().containsAll(scan.output()))
        || Lists.any(rows.nested(), rel -> rel instanceof CteScan || isOwn(rel))) {
      throw new Declined(
          readsOneState()
              ? "a join would need a key that is never NULL to lead back to the rows"
              : "a join would miss what other transactions do to the rows in the meantime");
    }
    return rows;
  }

  @SuppressWarnings("ReferenceEquality") // Only a table of the write, or a copy, has its source.
  private boolean isOwn(Rel rel) {
    return rel instanceof Scan scan
        && Lists.any(original.scans(), own -> own.source() == scan.source());
  }

  /** The conditions in a spelling that other transactions cannot tell from the original's. */
  private List<Expr> safely(List<Expr> conjuncts) {
    if (concurrency == Concurrency.RECHECKS_WITH_OLD_MATCHES) {
      return Rechecks.withSameJoins(where, original.conjuncts(), conjuncts);
    } else if (!concurrency.locksReads() || mayLockOtherRows()) {
      return conjuncts;
    }
    List<Expr> lookup = ReadLocks.asLookup(original.conjuncts(), conjuncts);
    if (lookup == null) {
      throw new Declined(
          "it could lock rows that the original does not"
              + (concurrency == Concurrency.LOCKS_RANGES ? ReadLocks.HOW_TO_ALLOW : ""));
    }
    return lookup;
  }

  /** Without locks on gaps, two reads of one table can disagree. */
  @Override
  public boolean mayLockOtherRows() {
    return anyLocks && concurrency == Concurrency.LOCKS_RANGES && !text.extras().limited();
  }

  private Framed byKey(Plan equivalent) {
    Plan plan = finished(equivalent);
    Written select = Writer.write(plan, query, true, context);
    List<Expr> retested =
        Lists.filter(original.conjuncts(), conjunct -> !readsOneState() && !conjunct.hasSubquery());
    Written plain = new RowWriter(query.plan(), names, qualifiers, context).where(retested);
    String and = retested.isEmpty() ? "WHERE " : "AND ";
    List<String> columns = Lists.map(key, column -> Objects.requireNonNull(names.get(column)));
    Splice splice = new Splice(text);
    if (planned.isEmpty()) {
      String tested = key.size() == 1 ? columns.get(0) : "(" + String.join(", ", columns) + ")";
      splice.replace(text.body()).add(plain).add(and + tested + " IN (").add(select).add(")");
      return new Framed(splice.finish(), plan, null);
    }
    for (int i = 0; i < planned.size(); i++) {
      splice.replace(valueAt(i)).add(JOINED + "." + label(i));
    }
    splice.replace(text.body()).add("FROM (").add(select).add(") " + JOINED).add(plain);
    for (int i = 0; i < key.size(); i++) {
      String match = JOINED + "." + label(planned.size() + i);
      splice.add((i == 0 ? and : "AND ") + columns.get(i) + " = " + match);
    }
    return new Framed(splice.finish(), plan, select);
  }

  private WriteText.Span valueAt(int column) {
    return text.assignments().get(planned.get(column)).value();
  }

  @Override
  public @Nullable MultiTable multiTable() {
    return MultiTable.of(this);
  }
}
