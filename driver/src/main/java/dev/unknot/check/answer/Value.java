package dev.unknot.check.answer;

import java.math.BigDecimal;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A marker's value in the form that files hold.
 *
 * @param type one of {@link #TYPES}
 * @param text the value; for {@code null}, the name of its type
 */
public record Value(String type, String text) implements Bound {
  private static final List<Kind> KINDS =
      List.of(
          new Kind("int", Integer.class, Integer::valueOf),
          new Kind("long", Long.class, Long::valueOf),
          new Kind("decimal", BigDecimal.class, BigDecimal::new),
          new Kind("double", Double.class, Double::valueOf),
          new Kind("float", Float.class, Float::valueOf),
          new Kind("text", String.class, text -> text),
          new Kind("bool", Boolean.class, Value::truth),
          new Kind("date", LocalDate.class, LocalDate::parse),
          new Kind("time", LocalTime.class, LocalTime::parse),
          new Kind("timestamp", LocalDateTime.class, t -> LocalDateTime.parse(t.replace(' ', 'T'))),
          new Kind(
              "timestamptz", OffsetDateTime.class, t -> OffsetDateTime.parse(t.replace(' ', 'T'))),
          new Kind("uuid", UUID.class, UUID::fromString),
          new Kind("bytes", byte[].class, HexFormat.of()::parseHex),
          new Kind("sqldate", java.sql.Date.class, java.sql.Date::valueOf),
          new Kind("sqltime", java.sql.Time.class, java.sql.Time::valueOf),
          new Kind("sqltimestamp", Timestamp.class, Timestamp::valueOf));

  public static final List<String> TYPES =
      Stream.concat(KINDS.stream().map(Kind::name), Stream.of("null")).toList();

  private record Kind(String name, Class<?> javaClass, Function<String, Object> parser) {}

  /**
   * Checks the text.
   *
   * @throws IllegalArgumentException if it is no value of the type
   */
  public Value {
    if (!TYPES.contains(type)) {
      throw new IllegalArgumentException(
          "'" + type + "' is no type; accepted: " + String.join(", ", TYPES));
    }
    try {
      parse(type, text);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IllegalArgumentException("'" + text + "' is not a valid " + type, e);
    }
  }

  /** An application's value; null if files cannot hold its class. */
  public static @Nullable Value of(Object value) {
    Object wide =
        value instanceof Short || value instanceof Byte ? ((Number) value).intValue() : value;
    String text = wide instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : wide.toString();
    for (Kind kind : KINDS) {
      if (kind.javaClass().isInstance(wide)) {
        return new Value(kind.name(), text);
      }
    }
    return null;
  }

  @Override
  public void bind(PreparedStatement statement, int marker) throws SQLException {
    Object value = parse(type, text);
    if (value instanceof JDBCType nullType) {
      statement.setNull(marker, nullType.getVendorTypeNumber());
    } else if (value instanceof java.sql.Date date) {
      statement.setDate(marker, date);
    } else if (value instanceof Timestamp timestamp) {
      statement.setTimestamp(marker, timestamp);
    } else {
      statement.setObject(marker, value);
    }
  }

  private static Object parse(String type, String text) {
    for (Kind kind : KINDS) {
      if (kind.name().equals(type)) {
        return kind.parser().apply(text);
      }
    }
    return switch (text) {
      case "" -> JDBCType.NULL;
      case "int" -> JDBCType.INTEGER;
      case "long" -> JDBCType.BIGINT;
      case "text" -> JDBCType.VARCHAR;
      case "bool" -> JDBCType.BOOLEAN;
      default -> JDBCType.valueOf(text.toUpperCase(Locale.ROOT));
    };
  }

  private static Boolean truth(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException();
    }
    return Boolean.valueOf(text);
  }
}
