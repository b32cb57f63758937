package dev.unknot.write;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Window;
import dev.unknot.quirk.MisfilteredWindows;
import dev.unknot.quirk.WindowsOverSortedGroups;
import dev.unknot.sql.Declined;
import dev.unknot.write.Block.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes window functions. */
final class WindowWriter {
  private static final String OVER = " OVER ";

  private final BlockWriter blocks;

  WindowWriter(BlockWriter blocks) {
    this.blocks = blocks;
  }

  Block windowed(Window window, Block input) {
    boolean needsOwnBlock =
        input.ungrouped
            || new GroupWriter(blocks).isFragile(input)
            || (input.stage == Stage.GROUPED
                && WindowsOverSortedGroups.losesGroups(window.input(), blocks.context));
    Stage latest = needsOwnBlock ? Stage.ROWS : Stage.GROUPED;
    Block block =
        input.stage == Stage.ROWS
                && input.readsDerived
                && MisfilteredWindows.mustStoreInput(window, blocks.context)
            ? stored(window, input)
            : hasConstantKey(window, input)
                ? blocks.derived(input, window.input())
                : blocks.fitFor(window.expressions(), input, window.input(), latest);
    window
        .calls()
        .forEach(call -> block.values.put(call.column(), blocks.write(call.value(), block)));
    if (blocks.context.has(Strategy.SEPARATE_WINDOWS)) {
      nameSharedWindows(window, block);
    }
    block.output = window.output();
    block.windowed = true;
    block.stage = Stage.WINDOWED;
    return block;
  }

  private Block stored(Window window, Block input) {
    if (Lists.any(input.values.values(), Sql::unrounded)) {
      throw new Declined("the quotients below a window would be rounded in a derived table");
    }
    return blocks.stored(input, window.input());
  }

  private void nameSharedWindows(Window window, Block block) {
    record Written(Item call, String function, Sql whole) {}

    Map<String, List<Written>> users = new LinkedHashMap<>();
    for (Item call : Lists.filter(window.calls(), call -> !call.value().hasSubquery())) {
      String function = blocks.write(call.value().operands().get(0), block).text() + OVER;
      Sql whole = blocks.write(call.value(), block);
      if (whole.text().startsWith(function)) {
        users
            .computeIfAbsent(whole.text().substring(function.length()), unseen -> new ArrayList<>())
            .add(new Written(call, function, whole));
      }
    }
    users.values().removeIf(calls -> calls.size() == 1);
    users.forEach(
        (definition, calls) -> {
          String name = blocks.writer.tables.next("w");
          block.windows.add(name + " AS " + definition);
          for (Written it : calls) {
            block.values.put(
                it.call.column(),
                new Sql(
                    it.function + name, it.whole.rank(), it.whole.source(), it.whole.unrounded()));
          }
        });
  }

  /** MySQL takes a number among a window's keys for a position, and refuses it. */
  private static boolean hasConstantKey(Window window, Block input) {
    for (Expr over : window.expressions()) {
      for (Expr key : over.operands().subList(1, over.operands().size())) {
        Sql value = input.values.get(key);
        if (value != null && BlockWriter.isConstant(value.text())) {
          return true;
        }
      }
    }
    return false;
  }
}
