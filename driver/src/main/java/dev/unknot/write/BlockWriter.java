package dev.unknot.write;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Capabilities.Correlation;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Window;
import dev.unknot.quirk.MissortedDistinct;
import dev.unknot.quirk.MissortedSharedCtes;
import dev.unknot.quirk.PaddedDecimalConstants;
import dev.unknot.quirk.PartialSnapshots;
import dev.unknot.sql.Declined;
import dev.unknot.write.Block.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a plan from the leaves up. Each node goes into the SELECT of its input if the order of
 * SQL's clauses allows it; otherwise that SELECT first becomes a derived table.
 */
final class BlockWriter {
  final Writer writer;
  final Context context;
  private final @Nullable Function<Column, Sql> outer;

  /** The function gives the columns of enclosing queries. */
  BlockWriter(Writer writer, @Nullable Function<Column, Sql> outer) {
    this.writer = writer;
    this.context = writer.context;
    this.outer = outer;
  }

  String query(Rel rel, List<String> names) {
    Block block =
        rel instanceof SetOp setOp
            ? new CompoundWriter(this).compound(setOp, names)
            : rel instanceof Order order && rel.input() instanceof SetOp setOp
                ? sorted(order, new CompoundWriter(this).compound(setOp, names))
                : block(rel);
    if (!block.compound.isEmpty() && !block.compoundNames.equals(names)) {
      block = derived(block, rel);
    }
    if (outer != null
        && block.cut.equals(Order.Cut.NONE)
        && block.distinctOn.isEmpty()
        && !context.has(Meaning.FIRST_ROW_SCALARS)) {
      // Nothing sees the order of a subquery, and H2 refuses some under ANY.
      block.orderBy.clear();
    }
    List<String> anchors =
        rel == writer.root() ? PartialSnapshots.anchors(rel, writer.derived, context) : List.of();
    if (!anchors.isEmpty() && !block.compound.isEmpty()) {
      // As a derived table, it needs a name for each column.
      block = keepingOrder(names.contains("") ? block(rel) : block, rel);
    }
    block.where.addAll(anchors);
    return Clauses.select(block, names, context.dialect());
  }

  Block block(Rel rel) {
    if (rel instanceof Scan scan) {
      String alias = writer.tables.next(scan.source().alias());
      List<String> names =
          Lists.map(rel.output(), column -> context.dialect().quote(Scan.field(column).name()));
      Block block = table(scan.source().name().spelling(), alias, rel.output(), names);
      block.readsDerived = scan.source().view() != null;
      if (block.readsDerived) {
        writer.computed.addAll(block.values.values());
      }
      return block;
    } else if (rel instanceof CteScan scan) {
      Writer.Table table = writer.table(scan);
      Block block =
          table(
              table.name(),
              writer.tables.next(scan.cte().name()),
              rel.output(),
              Lists.map(scan.sources(), table::nameOf));
      writer.computed.addAll(block.values.values());
      return MissortedSharedCtes.needsOwnCopy(scan, writer.plan, context)
          ? stored(block, rel)
          : block;
    } else if (rel instanceof Join join) {
      return new JoinWriter(this).join(join);
    } else if (rel instanceof SetOp setOp) {
      return new CompoundWriter(this).compound(setOp, aliases(rel.output()));
    } else if (rel.inputs().isEmpty()) {
      return new Block();
    }
    Block input = block(rel.input());
    if (rel instanceof Fence fence) {
      return fence.reason() == Fence.Reason.STORED && input.stage == Stage.ROWS
          ? stored(input, rel.input())
          : derived(input, rel.input());
    } else if (rel instanceof Filter) {
      return filtered(rel, input);
    } else if (rel instanceof Project project) {
      return projected(project, input);
    } else if (rel instanceof Expand expand) {
      return new ExpandWriter(this).expanded(expand, input);
    } else if (rel instanceof Aggregate aggregate) {
      return new GroupWriter(this).grouped(aggregate, input);
    }
    // H2 moves conditions from outside below a limit that stands on a set operation itself.
    boolean cutsCompound =
        !input.compound.isEmpty()
            && rel instanceof Order order
            && order.dropsRows()
            && rel.free().isEmpty();
    if (cutsCompound || (endsWithRollup(input) && !rel.expressions().isEmpty())) {
      input = derived(input, rel.input());
    }
    return rel instanceof Window window
        ? new WindowWriter(this).windowed(window, input)
        : sorted((Order) rel, input);
  }

  private static Block table(
      String source, String alias, List<Column> columns, List<String> names) {
    Block block = new Block();
    block.from.add(new Block.Source(source + " " + alias, List.of(alias), false, false));
    for (int i = 0; i < columns.size(); i++) {
      block.values.put(columns.get(i), Sql.column(alias + "." + names.get(i)));
    }
    block.output = columns;
    block.readsDerived = true;
    return block;
  }

  private List<String> aliases(List<Column> columns) {
    return Lists.map(columns, column -> writer.columns.next(column.name()));
  }

  /** A column of a derived table keeps its name, and no other has it: MariaDB confuses the two. */
  private List<String> aliases(Block block) {
    Set<String> kept = new HashSet<>();
    return Lists.map(
        block.output,
        column -> {
          Sql value = scope(block).apply(column);
          String name = value.text().substring(value.text().lastIndexOf('.') + 1);
          boolean passes = value.source() == Sql.Source.COLUMN && writer.columns.isTaken(name);
          return passes && kept.add(name) ? name : writer.columns.next(column.name());
        });
  }

  /** A new block that reads the given one, which is that of {@code rel}. */
  Block derived(Block block, Rel rel) {
    return derived(block, rel, "");
  }

  /** The same, with a limit that keeps the database from merging the two. */
  Block stored(Block block, Rel rel) {
    return derived(unmerged(block), rel);
  }

  private static Block unmerged(Block block) {
    block.cut = block.cut.equals(Order.Cut.NONE) ? Order.Cut.ALL : block.cut;
    return block;
  }

  Block derived(Block block, Rel rel, String prefix) {
    if (!rel.free().isEmpty() && !context.has(Correlation.IN_DERIVED_TABLES)) {
      throw new Declined(
          context.dialect().name() + " allows no outer reference in a derived table");
    }
    if (Lists.any(
        block.values.values(),
        value -> PaddedDecimalConstants.mustBeStored(value.text(), context))) {
      unmerged(block);
    }
    writer.derived.add(rel);
    List<String> names = block.compound.isEmpty() ? aliases(block) : block.compoundNames;
    String query = Clauses.select(block, names, context.dialect());
    Block reader = table(prefix + "(" + query + ")", writer.tables.next("t"), block.output, names);
    reader.values.forEach(
        (column, name) -> {
          Sql value = block.values.get(column);
          if (value != null
              && (value.source() != Sql.Source.COLUMN || writer.computed.contains(value))) {
            writer.computed.add(name);
          }
        });
    return reader;
  }

  /** The block, or one that reads it, such that the expressions can be written in it. */
  Block fitFor(List<Expr> expressions, Block block, Rel rel, Stage latest) {
    return block.isPast(latest)
            || !block.compound.isEmpty()
            || !Fit.holds(block, rel, expressions, this)
        ? derived(block, rel)
        : block;
  }

  Function<Column, Sql> scope(Block block) {
    return column -> {
      Sql value = block.values.get(column);
      if (value != null) {
        return value;
      } else if (outer == null) {
        throw new IllegalStateException("nothing defines the column " + column);
      }
      Sql enclosing = outer.apply(column);
      return new Sql(enclosing.text(), enclosing.rank(), Sql.Source.COMPUTED, false);
    };
  }

  Sql write(Expr expression, Block block) {
    Function<Column, Sql> scope = scope(block);
    return ExpressionWriter.write(
        expression,
        context,
        scope,
        plan ->
            writer.hinted(
                plan,
                new BlockWriter(writer, scope)
                    .query(plan, Collections.nCopies(plan.output().size(), ""))));
  }

  List<String> conjuncts(List<Expr> conditions, Block block) {
    return Lists.map(
        conditions,
        condition -> {
          Sql sql = write(condition, block);
          return sql.rank() < Sql.AND ? "(" + sql.text() + ")" : sql.text();
        });
  }

  private boolean endsWithRollup(Block block) {
    return context.has(Feature.ROLLUP_ENDS_BLOCK) && block.groupBy.endsWith("ROLLUP");
  }

  private Block filtered(Rel filter, Block input) {
    Stage latest =
        endsWithRollup(input) || new GroupWriter(this).avoidsHaving(filter, input)
            ? Stage.ROWS
            : Stage.GROUPED;
    Block block = fitFor(filter.expressions(), input, filter.input(), latest);
    (block.stage == Stage.ROWS ? block.where : block.having)
        .addAll(conjuncts(filter.expressions(), block));
    return block;
  }

  Block projected(Project project, Block input) {
    boolean renames = Lists.all(project.expressions(), project.input().columns()::contains);
    boolean keepsAll =
        renames && Columns.readBy(project.expressions()).covers(project.input().columns());
    if (!keepsAll && !project.free().isEmpty()) {
      // That spares a correlated derived table, which MySQL may fail to compute anew.
      GroupWriter.groupInsteadOfDistinct(input);
    }
    Block block = input;
    boolean fits =
        input.compound.isEmpty()
            ? (!input.distinct || keepsAll)
                && Fit.holds(input, project.input(), project.expressions(), this)
                && !losesAggregation(project, input)
                && !wouldBePadded(project, input)
            : project.expressions().equals(input.output);
    if (project == writer.root() && writer.temporaryTables.needsOwnBlock(project, input)) {
      block = keepingOrder(unmerged(input), project.input());
    } else if (!fits) {
      if (Lists.any(project.expressions(), input::computesWithQuotient)) {
        throw new Declined("a quotient would be rounded in a derived table");
      }
      block = keepingOrder(input, project.input());
    }
    if (project == writer.root()) {
      writer.temporaryTables.check(project, block);
    }
    Block target = block;
    Map<Column, Sql> values = new HashMap<>();
    project.items().forEach(item -> values.put(item.column(), write(item.value(), target)));
    block.aggregated.addAll(
        Item.columns(
            Lists.filter(
                project.items(),
                item -> Lists.any(item.value().free(), target.aggregated::contains))));
    block.values.clear();
    block.values.putAll(values);
    block.output = project.output();
    return block;
  }

  /**
   * A derived table with groups is stored, which would pad a number that the original's did not.
   */
  private boolean wouldBePadded(Project project, Block block) {
    return project != writer.root()
        && outer == null
        && block.isPast(Stage.ROWS)
        && !Lists.any(block.values.values(), Sql::unrounded)
        && Lists.any(project.expressions(), context.types()::isPaddedWhenStored);
  }

  /** A SELECT without GROUP BY gives one row only as long as its list shows an aggregate. */
  private static boolean losesAggregation(Project project, Block block) {
    return block.ungrouped
        && !Lists.any(Columns.readBy(project.expressions()), block.aggregated::contains);
  }

  /** Like {@link #derived}, but the new block has the order of the old one. */
  private Block keepingOrder(Block block, Rel rel) {
    List<Block.SortKey> keys = List.copyOf(block.orderBy);
    List<Column> carriers = new ArrayList<>();
    for (Block.SortKey key : keys) {
      List<Column> shown =
          Lists.filter(block.output, column -> key.value().equals(block.values.get(column)));
      Column carrier =
          shown.isEmpty() ? context.column("sort", SqlType.UNKNOWN, null) : shown.get(0);
      if (shown.isEmpty()) {
        block.values.put(carrier, key.value());
        block.output = Lists.concat(block.output, List.of(carrier));
      }
      carriers.add(carrier);
    }
    Block reader = derived(block, rel);
    for (int i = 0; i < keys.size(); i++) {
      reader.orderBy.add(
          new Block.SortKey(scope(reader).apply(carriers.get(i)), keys.get(i).direction()));
      reader.stage = Stage.SORTED;
    }
    return reader;
  }

  private Block sorted(Order order, Block input) {
    boolean byOutput = Lists.all(order.expressions(), order.input().columns()::contains);
    boolean onlyCuts = order.expressions().isEmpty() && input.stage == Stage.SORTED;
    boolean fits =
        onlyCuts
            || (!input.isPast(Stage.COMPOUND)
                && (input.isPast(Stage.WINDOWED)
                    ? byOutput && order.distinctOn().isEmpty()
                    : Fit.holds(input, order.input(), order.expressions(), this)));
    Block block = fits && !hidesAggregates(order, input) ? input : derived(input, order.input());
    for (int i = 0; i < order.keys().size(); i++) {
      Sql key = write(order.keys().get(i), block);
      // A constant sorts nothing, and a number would be read as a position.
      if (!isConstant(key.text())) {
        block.orderBy.add(new Block.SortKey(key, order.directions().get(i)));
      }
    }
    order.distinctOn().forEach(key -> block.distinctOn.add(write(key, block).text()));
    if (Lists.any(block.distinctOn, BlockWriter::isConstant)
        || (order.cut().withTies() && block.orderBy.isEmpty())) {
      throw new Declined("DISTINCT ON or WITH TIES has a constant key");
    }
    if (context.has(MissortedDistinct.QUIRK) && block.output.size() == 1 && block.where.isEmpty()) {
      GroupWriter.groupInsteadOfDistinct(block);
    }
    block.cut = order.cut();
    block.stage = order.dropsRows() ? Stage.CUT : Stage.SORTED;
    return block;
  }

  private boolean hidesAggregates(Order order, Block input) {
    return context.has(Feature.SORTS_BY_LISTED_AGGREGATES)
        && (!input.having.isEmpty() || input.stage == Stage.WINDOWED)
        && Lists.any(
            Columns.readBy(order.expressions()),
            column ->
                input.values.containsKey(column)
                    && input.values.get(column).source() != Sql.Source.COLUMN);
  }

  static boolean isConstant(String text) {
    return text.matches("[-(]*[\\d.]+\\)*|NULL|TRUE|FALSE|'[^']*'|\0\\d+\0");
  }
}
