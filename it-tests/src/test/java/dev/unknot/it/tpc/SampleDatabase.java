package dev.unknot.it.tpc;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.sample.Loader;
import dev.unknot.sample.SampleTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** A scratch database that holds one sample at a time. Tables are created when first needed. */
final class SampleDatabase implements AutoCloseable {
  private static final int SEEDS = 24;
  private static final String DIVISION_BY_ZERO = "22012";

  private final Scratch scratch;
  private final Connection raw;
  private final Samples samples;
  private final Map<String, SampleTable> loaded = new HashMap<>();

  SampleDatabase(Database database, Suite suite) throws SQLException {
    this.samples = Samples.of(suite);
    this.scratch = database.scratch();
    this.raw = scratch.raw();
  }

  /** The sample that is loaded, and the original's answer on it. */
  record Baseline(Samples.Key sample, Answer answer) {
    /** Whether there is more than the NULLs and zeros that aggregates give over no rows. */
    boolean saysAnything() {
      return answer.rows().stream()
          .flatMap(List::stream)
          .anyMatch(value -> value != null && !(value instanceof Number n && n.doubleValue() == 0));
    }
  }

  Scratch scratch() {
    return scratch;
  }

  Connection raw() {
    return raw;
  }

  /** Loads the first of a few samples on which the query's answer says anything, or the last. */
  Baseline loadFor(Suite.Query query, String sql, Samples.Size size, TimeLimit limit)
      throws SQLException, TimeoutException {
    for (int seed = 0; ; seed++) {
      Samples.Key key = new Samples.Key(query, size, seed);
      load(samples.draw(key));
      boolean last = seed == SEEDS - 1;
      try {
        Baseline baseline = new Baseline(key, limit.run(raw, sql));
        if (last || baseline.saysAnything()) {
          return baseline;
        }
      } catch (SQLException failure) {
        if (last || !DIVISION_BY_ZERO.equals(failure.getSQLState())) {
          throw failure;
        }
      }
    }
  }

  private void load(List<SampleTable> tables) throws SQLException {
    for (SampleTable table : tables) {
      SampleTable before = loaded.put(table.name(), table);
      if (before == null) {
        Loader.load(raw, List.of(unpaddedOnH2(table)), Loader.Indexes.PRIMARY_AND_FOREIGN_KEYS);
      } else if (!before.equals(table)) {
        Loader.reload(raw, List.of(table));
      }
    }
  }

  /** On H2, a CHAR value equals a shorter literal but is not IN a list of them. */
  private SampleTable unpaddedOnH2(SampleTable table) {
    if (scratch.database() != Database.H2) {
      return table;
    }
    List<SampleTable.Column> columns =
        table.columns().stream()
            .map(
                column ->
                    new SampleTable.Column(
                        column.name(),
                        column.type().replaceFirst("^CHAR", "VARCHAR"),
                        column.nullable()))
            .toList();
    return new SampleTable(
        table.name(), columns, table.primaryKey(), table.foreignKeys(), table.rows());
  }

  @Override
  public void close() throws SQLException {
    scratch.close();
  }
}
