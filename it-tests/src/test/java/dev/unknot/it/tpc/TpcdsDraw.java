package dev.unknot.it.tpc;

import dev.unknot.sample.SampleTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;

/**
 * One TPC-DS sample for one query. It starts from generated rows, gives most of them the values
 * that the query asks for, and points their keys at a few dimension rows, so that joins find
 * partners. The rest stay as generated, or get NULL keys, so that filters and joins also drop rows.
 */
final class TpcdsDraw {
  private static final List<String> CHANNELS = List.of("store", "catalog", "web");
  private static final String ORDER = "order";
  private static final String DAY = "date_dim";

  /** For queries that compare columns with each other, or with figures that they compute. */
  private static final Map<String, String> HINTS =
      Map.of(
          "q8", "ca_zip = '24128' AND s_zip IN ('24999', '35000')",
          "q24",
              "ca_zip = '1' AND s_zip = '1' AND ca_country = 'Peru' AND c_birth_country = 'PERU'",
          "q34", "hd_dep_count = 6 AND hd_vehicle_count IN (1, 2)",
          "q39", "inv_quantity_on_hand IN (1, 2, 900) AND d_date IN ('2001-01-15', '2001-02-15')",
          "q54",
              "ca_county = 'A' AND s_county = 'A' AND ca_state = 'TN' AND s_state = 'TN'"
                  + " AND d_date IN ('1998-12-15', '1999-01-15')",
          "q58", "ss_ext_sales_price = 100 AND cs_ext_sales_price = 99 AND ws_ext_sales_price = 97",
          "q73", "hd_dep_count = 6 AND hd_vehicle_count IN (1, 2)");

  private final Map<String, SampleTable> generated;
  private final Wishes wishes;
  private final Random random;
  private final SampleDays days;
  private final int dimensionRows;
  private final int factRows;

  /** Large orders of one customer, and no dimension row that fails: for HAVING COUNT(*) > n. */
  private final boolean dense;

  /**
   * The keys that a fact row shares with those of the same purchase: its return, and perhaps a sale
   * in another channel.
   *
   * @param branch which alternative of the query's conditions its rows meet
   */
  private record Purchase(int branch, Map<String, Integer> keys) {}

  TpcdsDraw(Map<String, SampleTable> generated, Samples.Key key) {
    String number = key.query().name().replaceAll(".*/|[ab]$", "");
    this.generated = generated;
    this.dense = key.seed() % 2 == 1;
    this.wishes = new Wishes(key.query().text(), HINTS.getOrDefault(number, ""));
    this.random = new Random(key.query().name().hashCode() * 31L + key.seed());
    this.days = new SampleDays(generated.get(DAY), wishes, random);
    this.dimensionRows = key.size() == Samples.Size.NORMAL ? (dense ? 24 : 12) : 4;
    this.factRows = key.size() == Samples.Size.NORMAL ? 120 : 30;
  }

  List<SampleTable> tables() {
    List<SampleTable> tables = new ArrayList<>();
    for (SampleTable table : generated.values()) {
      if (!Tpcds.isFact(table)) {
        tables.add(table.name().equals(DAY) ? table : dimension(table));
      }
    }
    List<Purchase> common = purchases();
    for (String channel : CHANNELS) {
      List<Purchase> sales = new ArrayList<>(purchases());
      for (int index = 0; index < factRows; index++) {
        if (dense || chance(70)) {
          sales.set(index, common.get(index));
        }
      }
      // Some customers buy only in stores, and some orders have no return.
      sales.removeIf(sale -> !channel.equals("store") && sale.keys().get("customer") % 4 == 3);
      tables.add(facts(channel + "_sales", sales));
      sales.removeIf(sale -> sale.keys().get(ORDER) % 3 == 0 || chance(10));
      tables.add(facts(channel + "_returns", sales));
    }
    tables.add(facts("inventory", common));
    return tables;
  }

  private SampleTable dimension(SampleTable table) {
    List<List<Object>> source = rowsOf(table);
    int start = random.nextInt(source.size());
    List<List<Object>> rows = new ArrayList<>();
    for (int branch = 0; branch < dimensionRows; branch++) {
      List<Object> row = new ArrayList<>(source.get((start + branch) % source.size()));
      if (branch == 0 || dense || chance(75)) {
        wishes.grant(table, row, branch, random);
      }
      int own = branch;
      point(table, row, dimension -> pick(dimension, own));
      row.set(0, branch + 1);
      rows.add(row);
    }
    return table.withRows(rows);
  }

  private List<Purchase> purchases() {
    List<Purchase> purchases = new ArrayList<>();
    for (int index = 0; index < factRows; index++) {
      int branch = skewed();
      Map<String, Integer> keys = new HashMap<>();
      for (String dimension : List.of(DAY, "item", "customer")) {
        keys.put(dimension, pick(dimension, branch));
      }
      int order = 1 + index / (dense ? dimensionRows : 3);
      keys.put(ORDER, order);
      if (dense) {
        keys.put("customer", order);
        keys.put("item", 1 + index % dimensionRows);
      }
      purchases.add(new Purchase(branch, keys));
    }
    return purchases;
  }

  private SampleTable facts(String name, List<Purchase> purchases) {
    SampleTable table = generated.get(name);
    List<List<Object>> source = rowsOf(table);
    List<String> names = table.columns().stream().map(SampleTable.Column::name).toList();
    Map<List<Object>, List<Object>> byKey = new LinkedHashMap<>();
    for (Purchase purchase : purchases) {
      List<Object> row = new ArrayList<>(source.get(random.nextInt(source.size())));
      if (chance(75)) {
        wishes.grant(table, row, purchase.branch(), random);
      }
      point(table, row, dimension -> keyOf(purchase, dimension));
      if (!name.equals("inventory")) {
        row.set(names.indexOf(table.primaryKey().get(1)), purchase.keys().get(ORDER));
      }
      byKey.put(table.primaryKey().stream().map(key -> row.get(names.indexOf(key))).toList(), row);
    }
    return table.withRows(List.copyOf(byKey.values()));
  }

  private int keyOf(Purchase purchase, String dimension) {
    Integer shared = purchase.keys().get(dimension);
    // Shipping and returning may happen on other days.
    return shared == null || (dimension.equals(DAY) && chance(40))
        ? pick(dimension, purchase.branch())
        : shared;
  }

  /** Sets each of the row's foreign keys. */
  private void point(SampleTable table, List<Object> row, Function<String, Integer> keyOf) {
    for (int index = 0; index < row.size(); index++) {
      SampleTable.Column column = table.columns().get(index);
      Optional<String> dimension = Tpcds.dimensionOf(column.name());
      if (dimension.isPresent()) {
        row.set(index, column.nullable() && chance(4) ? null : keyOf.apply(dimension.get()));
      }
    }
  }

  private int pick(String dimension, int branch) {
    return dimension.equals(DAY) ? days.pick(random) : 1 + (chance(60) ? branch : skewed());
  }

  /** A dimension row, more often an early one, so that some groups are large and some are empty. */
  private int skewed() {
    double uniform = random.nextDouble();
    return (int) (uniform * uniform * dimensionRows);
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private static List<List<Object>> rowsOf(SampleTable table) {
    List<List<Object>> rows = new ArrayList<>();
    table.rows().forEach(rows::add);
    return rows;
  }
}
