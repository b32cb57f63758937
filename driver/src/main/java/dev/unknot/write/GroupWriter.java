package dev.unknot.write;

import dev.unknot.dialect.Capabilities.Correlation;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.quirk.DistinctAfterHaving;
import dev.unknot.quirk.FragileFilteredGroups;
import dev.unknot.quirk.FragileSetsInHaving;
import dev.unknot.quirk.KeysOfNeighbours;
import dev.unknot.quirk.MisreadFreshAggregates;
import dev.unknot.sql.Declined;
import dev.unknot.write.Block.Stage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes GROUP BY, and DISTINCT for a grouping without aggregates. */
final class GroupWriter {
  private final BlockWriter blocks;
  private final Context context;

  GroupWriter(BlockWriter blocks) {
    this.blocks = blocks;
    this.context = blocks.context;
  }

  Block grouped(Aggregate aggregate, Block input) {
    boolean distinct = aggregate.isPlainlyGrouped() && aggregate.calls().isEmpty();
    Block block =
        blocks.fitFor(
            aggregate.expressions(),
            input,
            aggregate.input(),
            distinct && !input.ungrouped ? Stage.WINDOWED : Stage.ROWS);
    List<Expr> expressions = aggregate.expressions();
    if (distinct
        ? hasFreshAggregates(aggregate, block) || losesFilteredGroups(block)
        : needsPlainOperands(aggregate, block)) {
      // Databases differ in where they recognise an expression of GROUP BY; all know a column.
      Map<Expr, Item> computed = new LinkedHashMap<>();
      aggregate.keys().forEach(key -> computed.computeIfAbsent(key.value(), context::item));
      Columns read = Columns.readBy(Item.values(aggregate.calls()));
      List<Item> items =
          Lists.concat(computed.values(), Item.passing(read.within(aggregate.input().columns())));
      Project project = new Project(aggregate.input(), items);
      block = blocks.derived(blocks.projected(project, block), project);
      expressions =
          Lists.concat(
              Lists.map(aggregate.keys(), key -> column(computed, key.value())),
              Lists.map(
                  Item.values(aggregate.calls()),
                  call ->
                      isGrouping(call)
                          ? Exprs.mapOperands(call, key -> column(computed, key))
                          : call));
    }
    Block target = block;
    List<Sql> values = Lists.map(expressions, value -> blocks.write(value, target));
    List<String> keys = Lists.map(values.subList(0, aggregate.keys().size()), Sql::text);
    block.values.clear();
    for (int i = 0; i < values.size(); i++) {
      block.values.put(aggregate.output().get(i), values.get(i));
    }
    block.aggregated.addAll(Item.columns(aggregate.calls()));
    block.output = aggregate.output();
    block.distinct = distinct;
    block.ungrouped = aggregate.isUngrouped();
    block.stage = distinct ? Stage.DISTINCT : Stage.GROUPED;
    block.groupBy = distinct ? block.groupBy : groupBy(keys, aggregate.groupingSets());
    return block;
  }

  /** Respells DISTINCT as GROUP BY, where it stands on plain columns of ungrouped rows. */
  static void groupInsteadOfDistinct(Block block) {
    List<Sql> keys =
        Lists.map(block.output, column -> Objects.requireNonNull(block.values.get(column)));
    if (block.stage == Stage.DISTINCT
        && block.groupBy.isEmpty()
        && !block.windowed
        && Lists.all(keys, key -> key.source() == Sql.Source.COLUMN)) {
      block.distinct = false;
      block.groupBy = groupBy(Lists.map(keys, Sql::text), List.of());
      block.stage = Stage.GROUPED;
    }
  }

  /** Whether a filter on groups has to stand outside their block, as databases get HAVING wrong. */
  boolean avoidsHaving(Rel filter, Block block) {
    if (block.stage == Stage.GROUPED && context.types().hasHiddenDigits(filter.input())) {
      if (context.has(FragileSetsInHaving.QUIRK)
          && Lists.any(Exprs.subqueries(filter.expressions()), Subquery::isCorrelated)) {
        throw new Declined("a correlated subquery would stay in HAVING, beside an average");
      }
      return false;
    } else if (block.stage != Stage.GROUPED
        || !(filter.input().free().isEmpty() || context.has(Correlation.IN_DERIVED_TABLES))) {
      return false;
    }
    boolean asksForEachGroup =
        Lists.any(
            Exprs.subqueries(filter.expressions()),
            nested -> !nested.operands().isEmpty() || nested.isCorrelated());
    // H2 and MySQL fail to resolve some columns of a correlated block there.
    return !filter.free().isEmpty()
        || (context.has(FragileSetsInHaving.QUIRK) && asksForEachGroup)
        || isFragile(block)
        || (context.has(Scoping.HAVING_FILTERS_ROWS) && readsUnclearKey(filter, block));
  }

  /** Whether nothing more may be computed in a grouped block. */
  boolean isFragile(Block block) {
    return context.has(FragileFilteredGroups.QUIRK)
        && !block.ungrouped
        && Lists.any(block.values.values(), value -> value.text().contains(" FILTER ("));
  }

  private boolean losesFilteredGroups(Block block) {
    return context.has(DistinctAfterHaving.QUIRK)
        && !block.groupBy.isEmpty()
        && !block.having.isEmpty();
  }

  /** Whether a node would be written so that it misreads an aggregate of the block. */
  private boolean hasFreshAggregates(Rel reader, Block block) {
    return reader.input().free().isEmpty()
        && !block.groupBy.isEmpty()
        && readsFreshAggregate(reader.expressions(), block);
  }

  /**
   * Whether IN, ANY or ALL would misread an aggregate or a window of the block, on its left, or a
   * window beside it.
   */
  boolean quantifiesFreshAggregate(List<Expr> expressions, Block block, Rel rel) {
    return Lists.any(
            expressions,
            value ->
                Lists.any(
                    Exprs.subqueries(List.of(value)),
                    nested ->
                        !nested.operands().isEmpty()
                            && readsFreshAggregate(
                                block.windowed ? List.of(value) : nested.operands(), block)))
        && rel.free().isEmpty();
  }

  /** Whether a subquery would read a key of the block from another group than its own. */
  boolean readsNeighboursKey(List<Expr> expressions, Block block) {
    return context.has(KeysOfNeighbours.QUIRK)
        && !block.groupBy.isEmpty()
        && Lists.any(
            Exprs.subqueries(expressions),
            nested ->
                Lists.any(Columns.readBy(nested.operands()), block.values::containsKey)
                    || Lists.any(
                        nested.plan().free(),
                        column -> blocks.writer.computed.contains(block.values.get(column))));
  }

  private boolean readsFreshAggregate(List<Expr> expressions, Block block) {
    return context.has(MisreadFreshAggregates.QUIRK)
        && (!block.groupBy.isEmpty() || block.windowed)
        && Lists.any(
            Columns.readBy(expressions),
            column ->
                block.values.containsKey(column)
                    && block.values.get(column).source().compareTo(Sql.Source.AGGREGATE) >= 0);
  }

  /** MySQL may miss a key of a derived table or a join that is not in the select list. */
  private boolean readsUnclearKey(Rel filter, Block block) {
    return (block.readsDerived
            || block.from.size() > 1
            || Lists.any(block.from, Block.Source::joined))
        && Lists.any(
            Columns.readBy(filter.expressions()),
            column -> blocks.scope(block).apply(column).source() == Sql.Source.COLUMN);
  }

  private static Expr column(Map<Expr, Item> computed, Expr key) {
    Item item = computed.get(key);
    return item == null ? key : item.column();
  }

  private static boolean isGrouping(Expr call) {
    return call instanceof Call function && function.op().name().equals("GROUPING");
  }

  private boolean needsPlainOperands(Aggregate aggregate, Block block) {
    for (Item call : aggregate.calls()) {
      Columns read = call.value().free();
      if (!read.isEmpty() && !read.intersects(aggregate.input().columns())) {
        throw new Declined("an aggregate would come to belong to an enclosing query");
      }
      // A projection of an outer column, written in place, would make it that query's aggregate.
      if (!aggregate.free().isEmpty()
          && !Lists.any(read, column -> isOwn(column, block))
          && !read.isEmpty()) {
        return true;
      }
    }
    Set<Expr> keys = Set.copyOf(Item.values(aggregate.keys()));
    if (!Lists.all(keys, key -> key instanceof Column column && isOwn(column, block))) {
      return true;
    }
    // Two names for one column are two keys, and a grouping set may leave out just one.
    return aggregate.hasGroupingSets()
        && Set.copyOf(Lists.map(keys, block.values::get)).size() < keys.size();
  }

  private static boolean isOwn(Column column, Block block) {
    Sql value = block.values.get(column);
    return value != null && value.source() == Sql.Source.COLUMN;
  }

  private static String groupBy(List<String> keys, List<String> pieces) {
    if (pieces.isEmpty()) {
      return keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys);
    }
    StringBuilder text = new StringBuilder(" GROUP BY ");
    for (int i = 0; i < keys.size(); i++) {
      text.append(pieces.get(i)).append(keys.get(i));
    }
    return text.append(pieces.get(keys.size())).toString();
  }
}
