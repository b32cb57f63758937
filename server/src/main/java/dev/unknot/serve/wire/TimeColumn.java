package dev.unknot.serve.wire;

import dev.unknot.serve.config.DatabaseConfig.Timestamps;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.AvaticaType;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.jspecify.annotations.Nullable;

/**
 * A TIME or a TIMESTAMP. The protocol's types end at milliseconds, so a column whose first frame
 * has finer values travels as text, and a later value that would be cut is an error.
 */
final class TimeColumn implements Column {
  private static final int NANOS_IN_MILLI = 1_000_000;

  private final int id;
  private final String name;
  private final boolean cuts;
  private final ScalarColumn.Reader reader;
  private boolean asText;

  /**
   * @param reader gives a LocalTime, a LocalDateTime, or an OffsetDateTime in UTC
   */
  TimeColumn(int id, String name, Timestamps timestamps, ScalarColumn.Reader reader) {
    this.id = id;
    this.name = name;
    this.cuts = timestamps == Timestamps.MILLIS;
    this.reader = reader;
  }

  @Override
  public AvaticaType type() {
    return asText
        ? ColumnMetaData.scalar(Types.VARCHAR, name, Rep.STRING)
        : ColumnMetaData.scalar(id, name, id == Types.TIME ? Rep.INTEGER : Rep.LONG);
  }

  @Override
  public @Nullable Object read(ResultSet row, int index) throws SQLException {
    return reader.read(row, index);
  }

  @Override
  public void settle(List<Object> values, boolean complete) {
    asText = values.stream().anyMatch(this::wouldBeCut);
  }

  @Override
  public Object encode(Object value) throws SQLException {
    if (asText) {
      return text(value);
    } else if (wouldBeCut(value)) {
      throw new SQLException(
          "The protocol cannot carry "
              + text(value)
              + " in a column that began with whole milliseconds. Cast the column to text, or set"
              + " the server's timestamps to text or millis.",
          "22008");
    } else if (value instanceof LocalTime time) {
      return time.get(ChronoField.MILLI_OF_DAY);
    }
    return LocalDateTime.from((TemporalAccessor) value).toInstant(ZoneOffset.UTC).toEpochMilli();
  }

  private boolean wouldBeCut(Object value) {
    return !cuts
        && ((TemporalAccessor) value).get(ChronoField.NANO_OF_SECOND) % NANOS_IN_MILLI != 0;
  }

  private static String text(Object value) {
    DateTimeFormatter format =
        value instanceof LocalTime
            ? DateTimeFormatter.ISO_LOCAL_TIME
            : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
    String text = format.format((TemporalAccessor) value).replace('T', ' ');
    return value instanceof OffsetDateTime ? text + "+00" : text;
  }
}
