package dev.unknot.sample;

import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplier;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The eight TPC-H tables, from Trino's generator. The same scale always gives the same rows. */
public final class Tpch {
  /** Below this there are fewer suppliers than each part needs. */
  public static final double MIN_SCALE = 0.001;

  // Only comments come from the pool. The standard one is 300 MB and takes seconds to build.
  private static final int TEXT_POOL_BYTES = 1 << 20;

  private Tpch() {}

  /** Scale 1 is six million line items. Rows are generated as they are read. */
  public static List<SampleTable> tables(double scale) {
    if (!(scale >= MIN_SCALE)) {
      throw new IllegalArgumentException("The scale must be at least " + MIN_SCALE + ": " + scale);
    }
    Distributions words = Distributions.getDefaultDistributions();
    TextPool text = new TextPool(TEXT_POOL_BYTES, words);
    return List.of(
        table(TpchTable.REGION, new RegionGenerator(words, text), "r_regionkey"),
        table(TpchTable.NATION, new NationGenerator(words, text), "n_nationkey", "n_regionkey"),
        table(
            TpchTable.SUPPLIER,
            new SupplierGenerator(scale, 1, 1, words, text),
            "s_suppkey",
            "s_nationkey"),
        table(
            TpchTable.CUSTOMER,
            new CustomerGenerator(scale, 1, 1, words, text),
            "c_custkey",
            "c_nationkey"),
        table(TpchTable.PART, new PartGenerator(scale, 1, 1, words, text), "p_partkey"),
        table(
            TpchTable.PART_SUPPLIER,
            withoutRepeatedKeys(new PartSupplierGenerator(scale, 1, 1, text)),
            "ps_partkey ps_suppkey",
            "ps_suppkey"),
        table(
            TpchTable.ORDERS,
            new OrderGenerator(scale, 1, 1, words, text),
            "o_orderkey",
            "o_custkey"),
        table(
            TpchTable.LINE_ITEM,
            new LineItemGenerator(scale, 1, 1, words, text),
            "l_orderkey l_linenumber",
            "l_partkey l_suppkey",
            "l_suppkey"));
  }

  /** With few suppliers, the generator's formula gives a part the same supplier twice. */
  private static Iterable<PartSupplier> withoutRepeatedKeys(Iterable<PartSupplier> rows) {
    return () -> {
      Set<List<Long>> seen = new HashSet<>();
      return stream(rows)
          .filter(row -> seen.add(List.of(row.getPartKey(), row.getSupplierKey())))
          .iterator();
    };
  }

  private static <E extends TpchEntity> SampleTable table(
      TpchTable<E> table, Iterable<E> entities, String primaryKey, String... foreignKeys) {
    return new SampleTable(
        table.getTableName(),
        table.getColumns().stream()
            .map(column -> new SampleTable.Column(column.getColumnName(), type(column), false))
            .toList(),
        List.of(primaryKey.split(" ")),
        Stream.of(foreignKeys).map(key -> List.of(key.split(" "))).toList(),
        () -> stream(entities).map(entity -> row(table, entity)).iterator());
  }

  private static String type(TpchColumn<?> column) {
    TpchColumnType type = column.getType();
    return switch (type.getBase()) {
      case IDENTIFIER, INTEGER -> "INTEGER";
      case DATE -> "DATE";
      case DOUBLE -> "DECIMAL(15, 2)";
      case VARCHAR -> "VARCHAR(" + type.getPrecision().orElseThrow() + ")";
    };
  }

  private static <E extends TpchEntity> List<@Nullable Object> row(TpchTable<E> table, E entity) {
    List<@Nullable Object> row = new ArrayList<>();
    for (TpchColumn<E> column : table.getColumns()) {
      row.add(
          switch (column.getType().getBase()) {
            case IDENTIFIER -> Math.toIntExact(column.getIdentifier(entity));
            case INTEGER -> column.getInteger(entity);
            case DATE -> LocalDate.ofEpochDay(column.getDate(entity));
            case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(entity) * 100), 2);
            case VARCHAR -> column.getString(entity);
          });
    }
    return row;
  }

  private static <E> Stream<E> stream(Iterable<E> rows) {
    return StreamSupport.stream(rows.spliterator(), false);
  }
}
