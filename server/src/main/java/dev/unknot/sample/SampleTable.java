package dev.unknot.sample;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table to create and fill. Names go into SQL unquoted.
 *
 * @param foreignKeys the column lists to index when foreign keys are indexed
 * @param rows values are Integer, Long, BigDecimal, String, LocalDate or null
 */
public record SampleTable(
    String name,
    List<Column> columns,
    List<String> primaryKey,
    List<List<String>> foreignKeys,
    Iterable<List<@Nullable Object>> rows) {

  /** The same table with other rows. */
  public SampleTable withRows(Iterable<List<@Nullable Object>> others) {
    return new SampleTable(name, columns, primaryKey, foreignKeys, others);
  }

  /** A column, with a type that all five databases accept. */
  public record Column(String name, String type, boolean nullable) {}
}
