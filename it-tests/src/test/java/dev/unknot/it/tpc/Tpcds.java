package dev.unknot.it.tpc;

import static java.util.Map.entry;

import dev.unknot.sample.SampleTable;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The 24 TPC-DS tables, from Trino's generator. Rows are generated as they are read. */
public final class Tpcds {
  private static final Map<String, String> FACT_KEYS =
      Map.of(
          "store_sales", "ss_item_sk ss_ticket_number",
          "store_returns", "sr_item_sk sr_ticket_number",
          "catalog_sales", "cs_item_sk cs_order_number",
          "catalog_returns", "cr_item_sk cr_order_number",
          "web_sales", "ws_item_sk ws_order_number",
          "web_returns", "wr_item_sk wr_order_number",
          "inventory", "inv_date_sk inv_item_sk inv_warehouse_sk");

  private static final Map<String, String> DIMENSION_BY_SUFFIX =
      Map.ofEntries(
          entry("_date_sk", "date_dim"),
          entry("_time_sk", "time_dim"),
          entry("_item_sk", "item"),
          entry("_customer_sk", "customer"),
          entry("_cdemo_sk", "customer_demographics"),
          entry("_hdemo_sk", "household_demographics"),
          entry("_addr_sk", "customer_address"),
          entry("_store_sk", "store"),
          entry("_promo_sk", "promotion"),
          entry("_call_center_sk", "call_center"),
          entry("_catalog_page_sk", "catalog_page"),
          entry("_ship_mode_sk", "ship_mode"),
          entry("_warehouse_sk", "warehouse"),
          entry("_web_page_sk", "web_page"),
          entry("_web_site_sk", "web_site"),
          entry("_reason_sk", "reason"),
          entry("_income_band_sk", "income_band"));

  private Tpcds() {}

  public static List<SampleTable> tables(double scale) {
    Session session = Session.getDefaultSession().withScale(scale);
    return Table.getBaseTables().stream()
        .filter(table -> table != Table.DBGEN_VERSION)
        .map(table -> describe(table, session.withTable(table)))
        .toList();
  }

  static boolean isFact(SampleTable table) {
    return FACT_KEYS.containsKey(table.name());
  }

  /** The dimension whose key a column holds. */
  static Optional<String> dimensionOf(String column) {
    return DIMENSION_BY_SUFFIX.entrySet().stream()
        .filter(suffix -> column.endsWith(suffix.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static SampleTable describe(Table table, Session session) {
    List<Column> columns = List.of(table.getColumns());
    List<String> key =
        List.of(FACT_KEYS.getOrDefault(table.getName(), columns.get(0).getName()).split(" "));
    return new SampleTable(
        table.getName(),
        columns.stream()
            .map(c -> new SampleTable.Column(c.getName(), type(c), !key.contains(c.getName())))
            .toList(),
        key,
        columns.stream()
            .map(Column::getName)
            .filter(name -> dimensionOf(name).isPresent() && !name.equals(key.get(0)))
            .map(List::of)
            .toList(),
        () -> generate(table, session).map(texts -> row(columns, texts)).iterator());
  }

  private static Stream<List<String>> generate(Table table, Session session) {
    return StreamSupport.stream(Results.constructResults(table, session).spliterator(), false)
        .filter(rowAndChildren -> !rowAndChildren.isEmpty())
        .map(rowAndChildren -> rowAndChildren.get(0));
  }

  private static String type(Column column) {
    ColumnType type = column.getType();
    return switch (type.getBase()) {
      case IDENTIFIER, INTEGER -> "INTEGER";
      case DATE -> "DATE";
      case TIME -> "TIME";
      case DECIMAL ->
          "DECIMAL(%d, %d)".formatted(type.getPrecision().orElseThrow(), type.getScale().orElse(0));
      case CHAR -> "CHAR(" + type.getPrecision().orElseThrow() + ")";
      case VARCHAR -> "VARCHAR(" + type.getPrecision().orElseThrow() + ")";
    };
  }

  private static List<Object> row(List<Column> columns, List<String> texts) {
    List<Object> row = new ArrayList<>();
    for (Column column : columns) {
      String text = texts.get(column.getPosition());
      row.add(text == null ? null : value(column, text));
    }
    return row;
  }

  private static Object value(Column column, String text) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER, INTEGER -> Integer.valueOf(text);
      case DATE -> LocalDate.parse(text);
      case DECIMAL -> new BigDecimal(text);
      case CHAR, VARCHAR, TIME -> text;
    };
  }
}
