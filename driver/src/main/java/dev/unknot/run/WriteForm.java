package dev.unknot.run;

import dev.unknot.catalog.Table;
import dev.unknot.choose.writes.MultiTable;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Writes;
import dev.unknot.plan.Assumptions;
import dev.unknot.sql.WriteText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A form of one write, which may be sent for as long as all that it rests on holds.
 *
 * @param sql the whole text to send
 * @param markers for each of its markers, the original's that it stands for
 * @param estimate of the original, in nanoseconds
 * @param locks what the database's plans must show, for it to lock nothing new
 */
record WriteForm(
    String recipe,
    List<String> rules,
    String sql,
    String redacted,
    List<Integer> markers,
    long estimate,
    Locks locks,
    Grounds grounds) {

  /** How the plan of a form must relate to that of the original. */
  enum Locks {
    /** In no way. */
    ANY,
    /** Both read the target first, and by the same index. */
    SAME_PATH,
    /** The original reads, and so locks, all of the target. */
    WHOLE_TARGET
  }

  /** What it was planned on. */
  record Grounds(
      WriteText text,
      Situation situation,
      boolean keepsSnapshot,
      Engine.Facts facts,
      long knownSince,
      @Nullable Table table,
      Writes.Target target,
      Assumptions assumptions) {}

  /** Whether it is the same write whatever DDL has done to its tables. */
  boolean restsOnNoFact() {
    return recipe.equals(MultiTable.RECIPE);
  }

  /** Whether it locks no more of the target than the original. */
  boolean locksLike(Writes.Explained original, Writes.Explained own) {
    return switch (locks) {
      case ANY -> true;
      case SAME_PATH -> original.access().equals(own.access());
      case WHOLE_TARGET -> original.readsAll();
    };
  }
}
