package dev.unknot.it.tpc;

import dev.unknot.sample.SampleTable;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A few dozen generated TPC-DS rows per table, and five years of dates. See {@link TpcdsDraw}. */
final class TpcdsSamples implements Samples {
  private static final int ROWS_PER_TABLE = 200;
  private static final LocalDate FIRST_DAY = LocalDate.of(1998, 1, 1);
  private static final LocalDate END = LocalDate.of(2003, 1, 1);

  static final Samples INSTANCE = new TpcdsSamples();

  private final Map<String, SampleTable> generated = new LinkedHashMap<>();

  private TpcdsSamples() {
    for (SampleTable table : Tpcds.tables(1)) {
      Stream<List<Object>> rows = StreamSupport.stream(table.rows().spliterator(), false);
      Stream<List<Object>> kept =
          table.name().equals("date_dim")
              ? rows.dropWhile(row -> SampleDays.date(row).isBefore(FIRST_DAY))
                  .takeWhile(row -> SampleDays.date(row).isBefore(END))
              : rows.limit(ROWS_PER_TABLE);
      generated.put(table.name(), table.withRows(kept.toList()));
    }
  }

  @Override
  public List<SampleTable> draw(Key key) {
    return new TpcdsDraw(generated, key)
        .tables().stream().filter(table -> Samples.reads(key.query(), table)).toList();
  }
}
