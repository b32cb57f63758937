package dev.unknot.check.shadow;

import dev.unknot.check.answer.Bound;
import dev.unknot.check.answer.Value;
import java.lang.reflect.Method;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call such as {@code setInt}, kept to be made again on another connection. */
public final class SetterCall implements Bound {
  private final Method setter;
  private final @Nullable Object[] arguments;

  /** Copies the arguments, since callers reuse one array or date. */
  public SetterCall(Method setter, @Nullable Object[] arguments) {
    this.setter = setter;
    this.arguments = arguments.clone();
    for (int at = 1; at < arguments.length; at++) {
      this.arguments[at] = copy(arguments[at]);
    }
  }

  /** False for a stream, a large object, or anything else that belongs to the caller. */
  boolean canRepeat() {
    for (Object argument : arguments) {
      if (!(argument == null
          || argument instanceof Number
          || argument instanceof String
          || argument instanceof Boolean
          || argument instanceof Character
          || argument instanceof UUID
          || argument instanceof Enum<?>
          || argument instanceof Date
          || argument instanceof Calendar
          || argument instanceof byte[]
          || argument.getClass().getName().startsWith("java.time."))) {
        return false;
      }
    }
    return true;
  }

  /** The value as a file holds it; null if one cannot. */
  @Nullable Value value() {
    Object value = arguments[1];
    if (setter.getName().equals("setNull") && value instanceof Integer type) {
      return new Value("null", nameOf(type));
    } else if (value == null) {
      return new Value("null", "");
    } else if (value instanceof Timestamp instant
        && arguments[arguments.length - 1] instanceof Calendar calendar) {
      return Value.of(
          LocalDateTime.ofInstant(instant.toInstant(), calendar.getTimeZone().toZoneId()));
    }
    return canRepeat() ? Value.of(value) : null;
  }

  /** The setter's name, which tells the type but not the value. */
  String setterName() {
    return setter.getName();
  }

  @Override
  public void bind(PreparedStatement statement, int marker) throws SQLException {
    @Nullable Object[] again = arguments.clone();
    again[0] = marker;
    try {
      setter.invoke(statement, again);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof SQLException refused ? refused : new SQLException(e);
    }
  }

  @Override
  public String text() {
    return String.valueOf(arguments[1]);
  }

  private static String nameOf(int type) {
    return Stream.of(JDBCType.values())
        .filter(known -> known.getVendorTypeNumber() == type)
        .map(Enum::name)
        .findFirst()
        .orElse("");
  }

  private static @Nullable Object copy(@Nullable Object value) {
    if (value instanceof Date date) {
      return date.clone();
    } else if (value instanceof Calendar calendar) {
      return calendar.clone();
    }
    return value instanceof byte[] bytes ? bytes.clone() : value;
  }
}
