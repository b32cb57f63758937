package dev.unknot.run;

import dev.unknot.choose.Request;
import dev.unknot.choose.Ties;
import dev.unknot.dialect.TimeLimiter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a tie crosses the edge of a page in one execution. Only the original breaks
 * such a tie as it does on the other pages, whichever JVM serves those.
 */
final class Pages {
  /** The probes for the numbers that were bound to the markers of the row limits. */
  private record Planned(Map<Integer, @Nullable Long> numbers, Optional<List<Ties.Probe>> probes) {}

  private volatile @Nullable Planned last;

  /** The probes for this execution; empty if there is no telling. */
  Optional<List<Ties.Probe>> probes(Query query, Request request) throws SQLException {
    Values values = Objects.requireNonNullElseGet(query.values(), Values::new);
    Planned known = last;
    if (known == null
        || !known.numbers.entrySet().stream()
            .allMatch(then -> Objects.equals(then.getValue(), values.integer(then.getKey())))) {
      Map<Integer, @Nullable Long> numbers = new HashMap<>();
      try {
        known =
            new Planned(
                numbers,
                Ties.probes(
                    request,
                    marker -> {
                      numbers.put(marker, values.integer(marker));
                      return values.integer(marker);
                    }));
      } catch (Basis.Unasked e) {
        return Optional.empty();
      }
      last = known;
    }
    return known.probes;
  }

  /** Runs a probe under a budget. */
  static boolean findsTie(
      Runner runner, Query query, Ties.Probe probe, TimeLimiter.Text text, long budget)
      throws SQLException {
    Ranks ranks = new Ranks();
    try (OwnText.Sender sender =
        new OwnText(query, probe.sql(), probe.markers()).sender(runner.raw)) {
      runner.limiter().run(text, budget, sender, ranks);
      runner.limiter().finish();
    }
    return (probe.hasRowBefore() && ranks.first > 1)
        || (ranks.rows == probe.rows() && ranks.last > 1);
  }

  /** Counts the rows, and those that share the first rank and the last. */
  private static final class Ranks implements TimeLimiter.Reader {
    long rows;
    long first;
    long last;

    @Override
    public void read(ResultSet result) throws SQLException {
      long highest = 0;
      while (result.next()) {
        long rank = result.getLong(1);
        rows++;
        first += rank == 1 ? 1 : 0;
        last = rank > highest ? 1 : rank == highest ? last + 1 : last;
        highest = Math.max(highest, rank);
      }
    }
  }
}
