package dev.unknot.serve.wire;

import dev.unknot.serve.config.DatabaseConfig.Timestamps;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Objects;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.AvaticaType;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.jspecify.annotations.Nullable;

/**
 * A column of one of the few types that the stock client reads correctly. Dates and times go by
 * their fields alone, so that neither the server's zone nor the Julian calendar can shift them.
 */
record ScalarColumn(AvaticaType type, Reader reader) implements Column {
  /** For this name, the stock client from 1.29 on ends the value's text with "UTC". */
  private static final String INSTANT = "TIMESTAMP WITH TIME ZONE";

  @FunctionalInterface
  interface Reader {
    @Nullable Object read(ResultSet row, int index) throws SQLException;
  }

  @Override
  public @Nullable Object read(ResultSet row, int index) throws SQLException {
    Object value = reader.read(row, index);
    return value == null || row.wasNull() ? null : value;
  }

  static Column of(ResultSetMetaData meta, int index, Timestamps timestamps) throws SQLException {
    int id = meta.getColumnType(index);
    String name = Objects.requireNonNullElse(meta.getColumnTypeName(index), "");
    String lower = name.toLowerCase(Locale.ROOT);
    // Drivers report these under types that they cannot be read as.
    switch (lower) {
      case "uuid", "money", "timetz" -> {
        return text(name);
      }
      case "timestamptz" -> id = Types.TIMESTAMP_WITH_TIMEZONE;
      case "year" -> id = Types.SMALLINT;
      default -> {}
    }
    if (lower.startsWith("bit") && !(meta.getPrecision(index) == 1 && id != Types.OTHER)) {
      // PostgreSQL, which names its types in lower case, spells the bits out. MySQL packs them.
      return name.equals(lower) ? text(name) : bytes(Types.VARBINARY, name);
    }
    return of(lower.endsWith("unsigned") ? wider(id) : id, name, timestamps);
  }

  static Column ofHive(int id, String name, Timestamps timestamps) {
    if (id == Types.TIMESTAMP && timestamps != Timestamps.TEXT) {
      return new TimeColumn(
          id, name, timestamps, (row, at) -> inRange(HiveValues.timestamp(row, at), row, at));
    }
    return switch (id) {
      case Types.DATE ->
          column(id, name, Rep.INTEGER, (row, at) -> days(HiveValues.date(row, at), row, at));
      case Types.BINARY -> column(id, name, Rep.BYTE_STRING, ResultSet::getObject);
      case Types.JAVA_OBJECT -> text(name);
      default -> of(id, name, timestamps);
    };
  }

  private static Column of(int id, String name, Timestamps timestamps) {
    boolean typed = timestamps != Timestamps.TEXT;
    return switch (id) {
      case Types.BIT, Types.BOOLEAN -> column(id, name, Rep.BOOLEAN, ResultSet::getBoolean);
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER ->
          column(id, name, Rep.INTEGER, ResultSet::getInt);
      case Types.BIGINT -> column(id, name, Rep.LONG, ResultSet::getLong);
      case Types.REAL -> column(id, name, Rep.FLOAT, ResultSet::getFloat);
      case Types.FLOAT, Types.DOUBLE -> column(id, name, Rep.DOUBLE, ResultSet::getDouble);
      case Types.NUMERIC, Types.DECIMAL -> column(id, name, Rep.NUMBER, ScalarColumn::decimal);
      case Types.CHAR -> column(id, name, Rep.STRING, ResultSet::getString);
      case Types.BINARY -> bytes(id, name);
      case Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB, Types.JAVA_OBJECT ->
          bytes(Types.VARBINARY, name);
      case Types.DATE -> column(id, name, Rep.INTEGER, ScalarColumn::date);
      case Types.TIME ->
          typed ? new TimeColumn(id, name, timestamps, ScalarColumn::time) : text(name);
      case Types.TIMESTAMP ->
          typed ? new TimeColumn(id, name, timestamps, ScalarColumn::timestamp) : text(name);
      case Types.TIMESTAMP_WITH_TIMEZONE ->
          timestamps == Timestamps.UTC || timestamps == Timestamps.MILLIS
              ? new TimeColumn(Types.TIMESTAMP, INSTANT, timestamps, ScalarColumn::instant)
              : text(name);
      default -> text(name);
    };
  }

  /** The stock client's unsigned types lose values after a NULL. */
  private static int wider(int id) {
    return switch (id) {
      case Types.TINYINT -> Types.SMALLINT;
      case Types.SMALLINT -> Types.INTEGER;
      case Types.INTEGER -> Types.BIGINT;
      case Types.BIGINT -> Types.DECIMAL;
      default -> id;
    };
  }

  private static Column column(int id, String name, Rep rep, Reader reader) {
    return new ScalarColumn(ColumnMetaData.scalar(id, name, rep), reader);
  }

  private static Column text(String name) {
    return column(Types.VARCHAR, name, Rep.STRING, ResultSet::getString);
  }

  private static Column bytes(int id, String name) {
    return column(id, name, Rep.BYTE_STRING, ResultSet::getBytes);
  }

  private static @Nullable Object decimal(ResultSet row, int index) throws SQLException {
    try {
      return row.getBigDecimal(index);
    } catch (SQLException noDecimal) {
      double special = row.getDouble(index);
      if (Double.isFinite(special)) {
        throw noDecimal;
      }
      return special;
    }
  }

  private static @Nullable Object date(ResultSet row, int index) throws SQLException {
    return days(row.getObject(index, LocalDate.class), row, index);
  }

  private static @Nullable Object days(@Nullable LocalDate date, ResultSet row, int index)
      throws SQLException {
    if (date == null) {
      return null;
    }
    checkYear(date.getYear(), row, index);
    return (int) date.toEpochDay();
  }

  private static @Nullable Object time(ResultSet row, int index) throws SQLException {
    // As a LocalTime, 24:00 and MySQL's durations would silently become other values.
    String text = row.getString(index);
    try {
      return text == null ? null : LocalTime.parse(text);
    } catch (DateTimeParseException notOfADay) {
      throw outOfRange(row, index);
    }
  }

  private static @Nullable Object timestamp(ResultSet row, int index) throws SQLException {
    return inRange(row.getObject(index, LocalDateTime.class), row, index);
  }

  private static @Nullable Object inRange(@Nullable LocalDateTime time, ResultSet row, int index)
      throws SQLException {
    if (time == null) {
      return null;
    }
    checkYear(time.getYear(), row, index);
    return time;
  }

  private static @Nullable Object instant(ResultSet row, int index) throws SQLException {
    OffsetDateTime time = row.getObject(index, OffsetDateTime.class);
    if (time == null) {
      return null;
    }
    checkYear(time.getYear(), row, index);
    return time.withOffsetSameInstant(ZoneOffset.UTC);
  }

  /** The stock client prints other years wrongly. */
  private static void checkYear(int year, ResultSet row, int index) throws SQLException {
    if (year < 1 || year > 9999) {
      throw outOfRange(row, index);
    }
  }

  static SQLException outOfRange(ResultSet row, int index) throws SQLException {
    return new SQLException(
        "The protocol cannot carry "
            + row.getString(index)
            + " in column "
            + index
            + ". Cast the column to text.",
        "22008");
  }
}
