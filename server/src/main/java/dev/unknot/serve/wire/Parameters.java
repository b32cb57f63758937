package dev.unknot.serve.wire;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** The markers of a prepared statement, and the binding of a client's values to them. */
public final class Parameters {
  private static final Map<Class<?>, String> ELEMENT_TYPES =
      Map.of(
          Boolean.class, "boolean",
          Short.class, "smallint",
          Integer.class, "integer",
          Long.class, "bigint",
          Float.class, "real",
          Double.class, "float8",
          BigDecimal.class, "numeric",
          String.class, "varchar");

  /** PostgreSQL's types that travel as text, and that it will not convert a VARCHAR to. */
  private static final Set<String> PARSED_FROM_TEXT =
      Set.of(
          "uuid",
          "json",
          "jsonb",
          "xml",
          "interval",
          "inet",
          "time",
          "timetz",
          "timestamp",
          "timestamptz");

  private final List<AvaticaParameter> markers;

  private Parameters(List<AvaticaParameter> markers) {
    this.markers = markers;
  }

  public static Parameters of(ParameterMetaData meta) throws SQLException {
    List<AvaticaParameter> markers = new ArrayList<>();
    for (int index = 1; index <= meta.getParameterCount(); index++) {
      markers.add(marker(meta, index));
    }
    return new Parameters(markers);
  }

  /** For a text that cannot be described. Too many do no harm: only what is set gets bound. */
  public static Parameters guess(String sql) {
    int count = (int) Math.min(65_535, sql.chars().filter(c -> c == '?').count());
    return new Parameters(IntStream.rangeClosed(1, count).mapToObj(Parameters::unknown).toList());
  }

  public List<AvaticaParameter> markers() {
    return markers;
  }

  /** Binds the values that are set. */
  public void bind(
      PreparedStatement statement, List<@Nullable TypedValue> values, DriverStyle style)
      throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      TypedValue typed = values.get(i);
      if (typed == null) {
        continue;
      }
      AvaticaParameter marker = i < markers.size() ? markers.get(i) : unknown(i + 1);
      Object value = decode(typed);
      if (value == null) {
        // The protocol drops a NULL's type, which PostgreSQL needs in "? IS NULL".
        statement.setNull(i + 1, marker.typeName.equals("varchar") ? Types.VARCHAR : Types.NULL);
      } else if (value instanceof String && PARSED_FROM_TEXT.contains(marker.typeName)) {
        statement.setObject(i + 1, value, Types.OTHER);
      } else if (value instanceof List<?> elements) {
        statement.setArray(i + 1, array(statement.getConnection(), elements));
      } else if (style == DriverStyle.HIVE) {
        HiveValues.bind(statement, i + 1, asSqlType(value));
      } else {
        // SQLite's driver stores java.sql dates in the configured form, and java.time ones as text.
        statement.setObject(i + 1, style == DriverStyle.UNTYPED ? asSqlType(value) : value);
      }
    }
  }

  private static @Nullable Object decode(TypedValue typed) throws SQLException {
    Object value = typed.value;
    if (value == null) {
      return null;
    }
    Object decoded =
        switch (typed.type) {
          case JAVA_SQL_DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
          case JAVA_SQL_TIME ->
              LocalTime.MIDNIGHT.plus(((Number) value).longValue(), ChronoUnit.MILLIS);
          case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
              LocalDateTime.ofInstant(
                  Instant.ofEpochMilli(((Number) value).longValue()), ZoneOffset.UTC);
          case BYTE_STRING -> Base64.getMimeDecoder().decode((String) value);
          case CHARACTER, PRIMITIVE_CHAR -> value.toString();
          default -> value;
        };
    if (decoded instanceof BigInteger whole) {
      return new BigDecimal(whole);
    }
    if (decoded instanceof Map) {
      throw new SQLException(
          "A parameter has a type that the protocol cannot carry. Bind text.", "07006");
    }
    return decoded;
  }

  private static Object asSqlType(Object value) {
    if (value instanceof LocalDate date) {
      return java.sql.Date.valueOf(date);
    } else if (value instanceof LocalTime time) {
      return new Time(Time.valueOf(time).getTime() + time.getNano() / 1_000_000);
    }
    return value instanceof LocalDateTime time ? Timestamp.valueOf(time) : value;
  }

  private static Array array(Connection connection, List<?> elements) throws SQLException {
    @Nullable Object[] values = new Object[elements.size()];
    String type = "varchar";
    for (int i = 0; i < values.length; i++) {
      Object value = elements.get(i) instanceof TypedValue typed ? decode(typed) : elements.get(i);
      if (value != null) {
        type = ELEMENT_TYPES.get(value.getClass());
        if (type == null) {
          throw new SQLException(
              "An array parameter must be flat, of numbers, text or booleans.", "07006");
        }
      }
      values[i] = value;
    }
    return connection.createArrayOf(type, values);
  }

  private static AvaticaParameter marker(ParameterMetaData meta, int index) {
    try {
      return new AvaticaParameter(
          true,
          meta.getPrecision(index),
          meta.getScale(index),
          meta.getParameterType(index),
          Objects.requireNonNullElse(meta.getParameterTypeName(index), ""),
          Objects.requireNonNullElse(meta.getParameterClassName(index), Object.class.getName()),
          "?" + index);
    } catch (SQLException | RuntimeException onlyCounted) {
      return unknown(index);
    }
  }

  private static AvaticaParameter unknown(int index) {
    return new AvaticaParameter(true, 0, 0, Types.OTHER, "", Object.class.getName(), "?" + index);
  }
}
