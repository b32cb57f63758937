package dev.unknot.serve.wire;

/** How a database's driver gives and takes values. */
public enum DriverStyle {
  STANDARD,
  /** SQLite's: values need not have their column's type, and dates are bound as in java.sql. */
  UNTYPED,
  /** Hive's: it knows neither java.time nor {@code getBytes}, and pastes values into the text. */
  HIVE
}
