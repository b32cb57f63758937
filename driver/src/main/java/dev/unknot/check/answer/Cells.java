package dev.unknot.check.answer;

import dev.unknot.dialect.Reading;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.Types;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The values of a row, as they are compared: {@link #NULL}, or a Long, BigDecimal, Double, Float or
 * String. Exact numbers that are equal have one form, and long values are cut to a digest.
 */
public final class Cells {
  public static final Object NULL = Null.NULL;

  private static final int LONGEST_TEXT = 300;
  private static final int KEPT_TEXT = 200;
  private static final int LONG_DIGITS = 18;

  private enum Null {
    NULL
  }

  private Cells() {}

  /** Most types are read as text, which no time zone or missing {@code equals} can blur. */
  static Reading.Getter getter(Reading reading, int type, String typeName) {
    Reading.Getter own = reading.getter(type);
    if (own != null) {
      return own;
    } else if (typeName.equalsIgnoreCase("DECFLOAT")) {
      // H2's type for a sum of doubles.
      return (row, column) -> row.getString(column) == null ? null : row.getDouble(column);
    }
    return switch (type) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> ResultSet::getObject;
      case Types.NUMERIC, Types.DECIMAL, Types.REAL, Types.FLOAT, Types.DOUBLE ->
          typeName.equals("money") ? ResultSet::getString : ResultSet::getObject;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB, Types.JAVA_OBJECT ->
          typeName.equalsIgnoreCase("UUID") ? ResultSet::getString : ResultSet::getBytes;
      default -> ResultSet::getString;
    };
  }

  static Object of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof Long || isFloating(value)) {
      return value;
    } else if (value instanceof BigDecimal decimal) {
      return exact(decimal);
    } else if (value instanceof BigInteger integer) {
      return exact(new BigDecimal(integer));
    } else if (value instanceof Number small) {
      return small.longValue();
    } else if (value instanceof byte[] bytes) {
      String start =
          "X'" + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, KEPT_TEXT / 2));
      return start + (bytes.length > KEPT_TEXT / 2 ? digest(bytes) : "'");
    }
    String text = value.toString();
    if (text.length() <= LONGEST_TEXT) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, KEPT_TEXT / 2))
        + digest(text.getBytes(StandardCharsets.UTF_8));
  }

  static boolean isFloating(Object cell) {
    return cell instanceof Double || cell instanceof Float;
  }

  /** A total order: NULL, numbers by value, text. */
  static int compare(Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    } else if (a instanceof String x && b instanceof String y) {
      return x.compareTo(y);
    } else if (a instanceof Number x && b instanceof Number y) {
      // Adding zero makes -0.0 equal to 0.0.
      int rough = Double.compare(x.doubleValue() + 0.0, y.doubleValue() + 0.0);
      return rough != 0 || isFloating(x) || isFloating(y)
          ? rough
          : decimal(x).compareTo(decimal(y));
    }
    return Integer.compare(rank(a), rank(b));
  }

  static long hash(Object cell) {
    if (cell instanceof Long number) {
      return mix(number);
    } else if (isFloating(cell)) {
      return mix(mix(Double.doubleToLongBits(((Number) cell).doubleValue() + 0.0)));
    }
    String text = cell.toString();
    long hash = mix(rank(cell));
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash + text.charAt(i));
    }
    return hash;
  }

  /** The SplitMix64 step: each bit of the input moves every bit of the output. */
  static long mix(long value) {
    long z = value + 0x9E3779B97F4A7C15L;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }

  private static int rank(Object cell) {
    return cell instanceof String ? 2 : cell instanceof Number ? 1 : 0;
  }

  private static BigDecimal decimal(Number exact) {
    return exact instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(exact.longValue());
  }

  private static Object exact(BigDecimal decimal) {
    BigDecimal plain = decimal.stripTrailingZeros();
    boolean fits =
        plain.scale() <= 0
            && plain.precision() - plain.scale() <= LONG_DIGITS + 1
            && plain.toBigInteger().bitLength() < Long.SIZE;
    return fits ? (Object) plain.longValue() : plain;
  }

  private static String digest(byte[] bytes) {
    try {
      byte[] sum = MessageDigest.getInstance("SHA-256").digest(bytes);
      return "... ("
          + bytes.length
          + " bytes, SHA-256 "
          + HexFormat.of().formatHex(sum, 0, 12)
          + ")";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }
}
