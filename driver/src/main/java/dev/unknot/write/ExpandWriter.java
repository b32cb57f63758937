package dev.unknot.write;

import dev.unknot.plan.Expand;
import dev.unknot.plan.Lists;
import dev.unknot.write.Block.Source;
import dev.unknot.write.Block.Stage;
import java.util.ArrayList;
import java.util.List;

/** Writes table functions, in FROM or in a select list. */
final class ExpandWriter {
  private final BlockWriter blocks;

  ExpandWriter(BlockWriter blocks) {
    this.blocks = blocks;
  }

  Block expanded(Expand expand, Block input) {
    Expand.Spelling spelling = expand.spelling();
    Block block =
        blocks.fitFor(
            expand.expressions(),
            input,
            expand.input(),
            spelling.listed() ? Stage.WINDOWED : Stage.ROWS);
    List<Sql> calls = Lists.map(expand.expressions(), call -> blocks.write(call, block));
    block.output = Lists.concat(block.output, expand.defined());
    if (spelling.listed()) {
      for (int i = 0; i < calls.size(); i++) {
        block.values.put(expand.defined().get(i), calls.get(i));
      }
      return blocks.derived(block, expand);
    }
    String alias = blocks.writer.tables.next("f");
    List<String> names =
        spelling.names().isEmpty()
            ? Lists.map(expand.defined(), column -> blocks.writer.columns.next(column.name()))
            : spelling.names();
    for (int i = 0; i < names.size(); i++) {
      block.values.put(expand.defined().get(i), Sql.column(alias + "." + names.get(i)));
    }
    String list = spelling.names().isEmpty() ? String.join(", ", names) : spelling.definitions();
    String table =
        calls.get(0).text()
            + (spelling.ordinality() ? " WITH ORDINALITY " : " ")
            + alias
            + (list.isEmpty() ? "" : " (" + list + ")");
    // One entry with the tables that it reads, so that no later join can put it before them.
    List<Source> before = List.copyOf(block.from);
    List<String> aliases = new ArrayList<>(List.of(alias));
    before.forEach(source -> aliases.addAll(source.aliases()));
    block.from.clear();
    block.from.add(
        new Source(
            before.isEmpty()
                ? table
                : new JoinWriter(blocks).chain(before) + " CROSS JOIN " + table,
            aliases,
            !before.isEmpty(),
            Lists.any(before, Source::full)));
    block.readsDerived = true;
    return block;
  }
}
