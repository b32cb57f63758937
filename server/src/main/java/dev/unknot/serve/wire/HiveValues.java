package dev.unknot.serve.wire;

import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads and binds values by the few methods that Hive's driver has. */
final class HiveValues {
  private HiveValues() {}

  static @Nullable LocalDate date(ResultSet row, int index) throws SQLException {
    String text = row.getString(index);
    try {
      return text == null ? null : LocalDate.parse(text);
    } catch (DateTimeParseException farYear) {
      throw ScalarColumn.outOfRange(row, index);
    }
  }

  static @Nullable LocalDateTime timestamp(ResultSet row, int index) throws SQLException {
    String text = row.getString(index);
    try {
      return text == null ? null : LocalDateTime.parse(text.replace(' ', 'T'));
    } catch (DateTimeParseException farYear) {
      throw ScalarColumn.outOfRange(row, index);
    }
  }

  static void bind(PreparedStatement statement, int marker, Object value) throws SQLException {
    if (value instanceof Date date) {
      statement.setDate(marker, date);
    } else {
      statement.setObject(marker, value instanceof String text ? escaped(text) : value);
    }
  }

  /**
   * The driver leaves backslashes as they are, and the server expands variables even in a literal.
   * Either would let a value become SQL that the read-only guard has not seen.
   */
  private static String escaped(String text) {
    StringBuilder safe = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\\' || c == '\'' || c == '$') {
        safe.append('\\').append('u').append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }
}
