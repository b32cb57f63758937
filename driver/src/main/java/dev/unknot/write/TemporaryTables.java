package dev.unknot.write;

import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Window;
import dev.unknot.plan.bind.Bound;
import dev.unknot.plan.bind.Storage;
import dev.unknot.quirk.ClampedDoubles;
import dev.unknot.quirk.Quirks;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps what MySQL's and MariaDB's temporary tables do to the outermost select list. A value that
 * {@linkplain StoredTypes such a table changes} must be stored in the rewrite exactly if it is in
 * the original. {@code SQL_BUFFER_RESULT} stores a list; a block of its own, over one derived
 * table, keeps a list from being stored.
 */
final class TemporaryTables {
  private static final String REASON =
      "the type of a column depends on the database's temporary tables";

  private final Set<Column> stored = new HashSet<>();
  private final Set<Column> direct = new HashSet<>();
  private final Set<Column> shielded = new HashSet<>();
  private final Set<Column> padded = new HashSet<>();
  private boolean hadWindow;

  private boolean mayRetype;

  /**
   * The plan, with a select list whose values can be stored or not as they must be.
   *
   * @throws Declined if it is not known whether the original stores a value that this changes
   */
  Plan prepare(Plan plan, Bound original, Context context) {
    if (original.storage().isEmpty()) {
      return plan;
    }
    StoredTypes before = new StoredTypes(original.plan(), context);
    StoredTypes after = new StoredTypes(plan, context);
    hadWindow = Rels.contains(original.plan().root(), Window.class::isInstance);
    List<Column> output = plan.root().output();
    boolean storesCut = false;
    for (int i = 0; i < output.size(); i++) {
      Column was = original.plan().root().output().get(i);
      Column now = output.get(i);
      // Even where no table is foreseen, the real types have the last word.
      mayRetype |= !before.isCertain(was);
      boolean cut = before.anyPart(was, part -> Quirks.isCutWhenStored(part, context));
      Storage storage = original.storage().get(i);
      // Where the plan decides whether the original cuts it, the rewrite gives the true value.
      if (before.isStable(was) && !(cut && storage == Storage.STORED)) {
        storage = Storage.DIRECT;
      }
      if (storage == Storage.EITHER
          || before.isExtremeOfFlag(was)
          || before.isUnstableKeyOfRollup(was)
          || before.isExtremeOfLargeObject(was)
          || before.isExtremeOfDerivedInteger(was)
          || (before.isRetypedExtreme(was) && !before.source(was).equals(after.source(now)))
          || (before.isFlag(was) && after.isUnited(now))
          || (storage == Storage.STORED && !before.isStoredLike(was, after, now))) {
        throw new Declined(REASON);
      } else if (storage == Storage.STORED) {
        stored.add(now);
        storesCut |= cut;
      } else if (before.isNarrowExtreme(was)
          && after.isNarrowExtreme(now)
          && original.plan().root() instanceof Project) {
        // It would be stored as a BIGINT if it came to read a merged derived table.
        shielded.add(now);
        direct.add(now);
      } else if (cut || !after.isStable(now)) {
        direct.add(now);
        if (context.types().isPaddedWhenStored(after.source(now))) {
          padded.add(now);
        }
      }
    }
    if (!direct.isEmpty() && takesOrderOfCte(plan.root(), plan)) {
      throw new Declined(REASON);
    }
    Plan sorted =
        context.has(ClampedDoubles.QUIRK) && !storesCut
            ? ClampedDoubles.withWideSortKeys(plan, context)
            : plan;
    if (stored.isEmpty() && direct.isEmpty()) {
      return sorted;
    }
    return new Plan(
        listed(sorted.root(), original.plan().root() instanceof Project, after, context),
        sorted.bodies());
  }

  /** A plain block is sorted as the CTE that it merges, and may then be stored. */
  private static boolean takesOrderOfCte(Rel rel, Plan plan) {
    if (rel instanceof Project || rel instanceof Filter) {
      return takesOrderOfCte(rel.input(), plan);
    }
    Rel body = rel instanceof CteScan scan ? plan.bodies().get(scan.cte()) : null;
    while (body instanceof Project) {
      body = body.input();
    }
    return body instanceof Order order && !order.dropsRows();
  }

  private Rel listed(Rel root, boolean wasList, StoredTypes after, Context context) {
    if (!(root instanceof Project)
        && !wasList
        && direct.isEmpty()
        && !Lists.any(stored, after::isStable)) {
      // DISTINCT stores the list that stands under it.
      return root;
    }
    List<Item> items = root instanceof Project list ? list.items() : Item.passing(root.output());
    return new Project(
        root instanceof Project ? root.input() : root,
        Lists.map(
            items,
            item ->
                // A table's column keeps its type where a function of it does not.
                (stored.contains(item.column()) || shielded.contains(item.column()))
                        && item.value() instanceof Column
                        && !Exprs.is(after.source(item.value()), Op.Kind.OVER)
                    ? new Item(item.column(), context.call("COALESCE", item.value(), Literal.NULL))
                    : item));
  }

  boolean foretellsTypes() {
    return mayRetype || !stored.isEmpty() || !direct.isEmpty();
  }

  boolean isBuffered() {
    return !stored.isEmpty();
  }

  /** Whether the list cannot be part of this block, but must read it as a derived table. */
  boolean needsOwnBlock(Project list, Block block) {
    List<Item> misplaced =
        Lists.filter(
            list.items(),
            item ->
                followsGroups(item, block)
                        || (block.windowed && !hadWindow && stored.contains(item.column()))
                    ? stored.contains(item.column())
                    : direct.contains(item.column()) && mayStore(block));
    if (misplaced.isEmpty()) {
      return false;
    } else if (Lists.any(
            misplaced, item -> item.value() instanceof Column && padded.contains(item.column()))
        || Lists.any(list.expressions(), block::computesWithQuotient)) {
      throw new Declined(REASON);
    }
    return true;
  }

  /** Checks the block that the list is finally written in. */
  void check(Project list, Block block) {
    if (isBuffered()
        && Lists.any(
            list.items(), item -> direct.contains(item.column()) && !followsGroups(item, block))) {
      throw new Declined(REASON);
    }
  }

  private static boolean mayStore(Block block) {
    boolean joins =
        block.from.size() > 1
            || Lists.any(block.from, Block.Source::joined)
            || block.readsDerived
            || Lists.any(block.where, condition -> condition.contains("(SELECT "));
    return block.distinct
        || block.windowed
        || !block.groupBy.isEmpty()
        || (joins && !block.orderBy.isEmpty())
        || Lists.any(block.orderBy, key -> key.value().source() == Sql.Source.SUBQUERY);
  }

  /** Whether the value is computed from the block's aggregates, and so after any table. */
  private static boolean followsGroups(Item item, Block block) {
    return !block.windowed
        && !block.distinct
        && Lists.any(item.value().free(), block.aggregated::contains);
  }
}
