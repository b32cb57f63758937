package dev.unknot.it.bench;

import dev.unknot.it.tpc.Tpcds;
import dev.unknot.sample.SampleTable;
import dev.unknot.sample.Tpch;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Generated tables at one scale. */
record DataSet(String name, List<SampleTable> tables) {
  private static final int DEMOGRAPHICS_AT_SCALE_ONE = 1_920_800;

  /** At a tenth of this, the generator gives more rows and not fewer. */
  private static final double LEAST_TPCDS_SCALE = 0.01;

  static DataSet tpch(double scale) {
    return new DataSet(name("tpch", scale), Tpch.tables(scale));
  }

  /** The generator gives two million demographics at any scale; here they shrink with the rest. */
  static DataSet tpcds(double scale) {
    if (!(scale >= LEAST_TPCDS_SCALE)) {
      throw new IllegalArgumentException(
          "The TPC-DS scale must be at least " + LEAST_TPCDS_SCALE + ": " + scale);
    }
    int demographics = (int) Math.ceil(DEMOGRAPHICS_AT_SCALE_ONE * Math.min(1, scale));
    return new DataSet(
        name("tpcds", scale),
        Tpcds.tables(scale).stream().map(table -> shrink(table, demographics)).toList());
  }

  /** The tables that any of the statements names. */
  List<SampleTable> readBy(List<Workload.Item> items) {
    return tables.stream()
        .filter(
            table -> {
              Pattern word = Pattern.compile("(?i)\\b" + table.name() + "\\b");
              return items.stream().anyMatch(item -> word.matcher(item.query().sql()).find());
            })
        .toList();
  }

  private static SampleTable shrink(SampleTable table, int demographics) {
    if (table.name().equals("customer_demographics")) {
      return table.withRows(() -> rows(table).limit(demographics).iterator());
    }
    return table.withRows(() -> rows(table).map(row -> fold(table, row, demographics)).iterator());
  }

  private static List<Object> fold(SampleTable table, List<Object> row, int demographics) {
    for (int i = 0; i < row.size(); i++) {
      if (row.get(i) instanceof Integer key
          && table.columns().get(i).name().endsWith("_cdemo_sk")) {
        row.set(i, (key - 1) % demographics + 1);
      }
    }
    return row;
  }

  private static Stream<List<Object>> rows(SampleTable table) {
    return StreamSupport.stream(table.rows().spliterator(), false);
  }

  private static String name(String family, double scale) {
    return family + "_" + BigDecimal.valueOf(scale).toPlainString().replace('.', '_');
  }
}
