package dev.unknot.cli;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Comparer;
import dev.unknot.compare.Method;
import dev.unknot.compare.Result;
import dev.unknot.compare.WriteComparer;
import dev.unknot.compare.input.Entry;
import dev.unknot.run.StatementText;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;

/**
 * Takes each statement to a session that has been told what its own had.
 *
 * @param second where B runs, unless that is A's database with A's settings
 */
record Survey(
    Sessions first,
    Sessions second,
    boolean oneDatabase,
    boolean runsWrites,
    Comparer.Route route,
    Method method,
    BooleanSupplier stopped) {
  Result of(Entry a, Entry b) throws CannotStartException {
    String obstacle = a.setup().obstacle() == null ? b.setup().obstacle() : a.setup().obstacle();
    if (obstacle != null) {
      return Result.without(a, Verdict.SKIPPED, obstacle);
    }
    Entry.Setup ofB = b.setup().settings().isEmpty() ? a.setup() : b.setup();
    try {
      ReadSession left = first.after(a.setup().settings());
      if (runsWrites && StatementText.isWriteWithQuery(a.sql())) {
        try (Connection writable = first.writable(a.setup().settings())) {
          return new WriteComparer(writable, method, stopped).compare(a, left);
        }
      }
      ReadSession right =
          oneDatabase && ofB.equals(a.setup()) ? left : second.after(ofB.settings());
      return new Comparer(left, right, route, method, stopped).compare(a, b);
    } catch (SQLException e) {
      return Result.without(a, Verdict.SKIPPED, String.valueOf(e.getMessage()));
    }
  }
}
