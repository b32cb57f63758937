package dev.unknot.choose.writes;

import dev.unknot.catalog.Table;
import dev.unknot.dialect.Writes;
import dev.unknot.dialect.Writes.Mark;
import dev.unknot.plan.Context;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.bind.Bound;
import dev.unknot.quirk.Quirks;
import dev.unknot.rule.PruneColumns;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node;
import dev.unknot.sql.Query;
import dev.unknot.sql.WriteText;
import dev.unknot.write.Written;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write around a query. The rules see only the query, and this decides which forms are safe. */
public abstract sealed class WriteFrame permits InsertFrame, ChangeFrame {
  final WriteText text;
  final Writes.Target target;
  final boolean anyLocks;
  final Context context;

  /**
   * A write to plan.
   *
   * @param tables the target, and then those of FROM or USING
   * @param table null if the write creates it
   * @param anyLocks whether a form may lock what the original does not
   */
  public record Write(
      WriteText text,
      List<Query.Named> tables,
      @Nullable Node where,
      Writes.Target target,
      @Nullable Table table,
      boolean anyLocks) {}

  /**
   * One form of the write.
   *
   * @param query a SELECT of the values that it stores, where their types may have changed
   */
  public record Framed(Written write, Plan plan, @Nullable Written query) {}

  WriteFrame(Write write, Bound query, Context context) {
    this.text = write.text;
    this.target = write.target;
    this.anyLocks = write.anyLocks;
    this.context = context;
    if (!Lists.all(query.plan().trees(), context.keys()::isRepeatable)) {
      throw new Declined("the plan decides which rows or values it writes");
    } else if (Lists.any(query.plan().trees(), WriteFrame::readsUnseen)) {
      throw new Declined("it reads a view or a table that cannot be seen into");
    } else if (Lists.any(query.plan().trees(), this::testsWhatCanFail)) {
      // A query's original would answer after such a failure. A write gets no second try.
      throw new Declined("a condition can fail, and another plan would test other rows");
    } else if (target.marks().contains(Mark.WARNINGS_FAIL)) {
      Warnings.requireNone(query.plan(), context);
    }
  }

  /**
   * The frame for a write whose query has been bound.
   *
   * @throws Declined if no form of it can be safe
   */
  public static WriteFrame of(Write write, Bound query, Context context) {
    return write.text.changesRows()
        ? new ChangeFrame(write, query, context)
        : new InsertFrame(write, query, context);
  }

  /** The query for the rules to work on. */
  public abstract Bound query();

  /** What the {@linkplain Framed#query query of a form} must be described like. */
  public abstract Written originalQuery();

  /**
   * The write with this equivalent of its query.
   *
   * @throws Declined if that would not be the same write beside other transactions
   */
  public abstract Framed write(Plan equivalent);

  /**
   * The form that no rule is needed for; null if there is none.
   *
   * @throws Declined if it is not safe
   */
  public @Nullable MultiTable multiTable() {
    return null;
  }

  /** Whether the user has allowed that, and the effect is still the same. */
  public boolean mayLockOtherRows() {
    return anyLocks;
  }

  /** The plan as it can be written. */
  final Plan finished(Plan plan) {
    return context.views().named(Quirks.mend(query().plan(), plan, context), PruneColumns::apply);
  }

  private boolean testsWhatCanFail(Rel tree) {
    return Rels.contains(
        tree,
        rel -> (rel instanceof Filter || rel instanceof Join) && context.failures().canFail(rel));
  }

  private static boolean readsUnseen(Rel tree) {
    return Rels.contains(
        tree, rel -> rel instanceof Scan scan && scan.table().kind() != Table.Kind.STORED);
  }
}
