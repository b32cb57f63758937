package dev.unknot.write;

import dev.unknot.dialect.Capabilities.Correlation;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.quirk.MisreadNullsInSets;
import dev.unknot.write.Block.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes set operations. */
final class CompoundWriter {

  private final BlockWriter blocks;
  private final Context context;

  CompoundWriter(BlockWriter blocks) {
    this.blocks = blocks;
    this.context = blocks.context;
  }

  Block compound(SetOp setOp, List<String> names) {
    List<String> branches = new ArrayList<>();
    for (Rel input :
        Lists.map(setOp.inputs(), branch -> MisreadNullsInSets.nullable(branch, setOp, context))) {
      if (branches.isEmpty()
          && input instanceof SetOp first
          && !setOp.operator().startsWith("INTERSECT")) {
        branches.add(compound(first, names).compound);
      } else {
        branches.add(branch(input, branches.isEmpty() ? names : null));
      }
    }
    Block block = new Block();
    block.compound = String.join(" " + setOp.operator() + " ", branches);
    block.compoundNames = names;
    block.output = setOp.output();
    setOp.output().forEach(column -> block.values.put(column, Sql.column(column.toString())));
    block.stage = Stage.COMPOUND;
    return block;
  }

  /** Only the first branch is given names. */
  private String branch(Rel rel, @Nullable List<String> given) {
    Block block = blocks.block(rel);
    List<String> names = given == null ? namesOfRepeats(block) : given;
    if (!block.isPast(Stage.DISTINCT)) {
      return Clauses.select(block, names, context.dialect());
    } else if (rel.free().isEmpty() || context.has(Correlation.IN_DERIVED_TABLES)) {
      return Clauses.select(blocks.derived(block, rel), names, context.dialect());
    }
    return "(" + Clauses.select(block, names, context.dialect()) + ")";
  }

  /** Spark's optimizer fails on a branch that has the same column twice under one name. */
  private List<String> namesOfRepeats(Block block) {
    Set<@Nullable Sql> seen = new HashSet<>();
    return Lists.map(
        block.output,
        column -> {
          Sql value = block.values.get(column);
          boolean repeats =
              !seen.add(value) && value != null && value.source() == Sql.Source.COLUMN;
          return repeats ? blocks.writer.columns.next(column.name()) : "";
        });
  }
}
