package dev.unknot.serve.postgres.query;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.unknot.run.Values;
import dev.unknot.serve.postgres.lent.Argument;
import dev.unknot.serve.postgres.wire.Bind;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** Tells the engine what it may rely on about a Bind's values. Their bytes are what is sent. */
final class Arguments {
  private static final int FIRST_USER_TYPE = 10_000;
  private static final int RECORD = 2249;
  private static final LocalDate EPOCH = LocalDate.of(2000, 1, 1);
  private static final Pattern INTEGER = Pattern.compile("-?\\d{1,18}");
  private static final Pattern DATE = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)( [+-][\\d:]+)?");

  private Arguments() {}

  /** Whether the markers stand for all of the values, and for no others. */
  static boolean match(List<Integer> parameters, int values) {
    java.util.BitSet used = new java.util.BitSet();
    parameters.forEach(used::set);
    return used.cardinality() == values && used.length() <= values + 1;
  }

  /**
   * The values of a text's markers.
   *
   * @param types those of the parameters; if empty, the values can only be told apart
   */
  static Values values(List<Integer> parameters, Bind bind, List<Integer> types) {
    Values values = new Values();
    Argument[] arguments = new Argument[bind.values().size()];
    for (int marker = 1; marker <= parameters.size(); marker++) {
      int index = parameters.get(marker - 1) - 1;
      int type = types.isEmpty() ? Oid.UNSPECIFIED : types.get(index);
      int format = Bind.format(bind.formats(), index);
      byte[] bytes = bind.values().get(index);
      if (arguments[index] == null) {
        arguments[index] = new Argument(type, format, bytes);
      }
      Argument argument = arguments[index];
      Object meaning = bytes == null ? null : meaning(type, format, bytes);
      values.putEncoded(
          marker, bytes, List.of(type, format), meaning, (to, at) -> to.setObject(at, argument));
    }
    return values;
  }

  /** Null if nothing is known of it. A row of NULLs, for one, counts as NULL. */
  private static @Nullable Object meaning(int type, int format, byte[] bytes) {
    if (type <= 0 || type >= FIRST_USER_TYPE || type == RECORD) {
      return null;
    } else if (type == Oid.INT2 || type == Oid.INT4 || type == Oid.INT8) {
      return integer(format, bytes);
    }
    return type == Oid.DATE ? date(format, bytes) : true;
  }

  private static @Nullable Long integer(int format, byte[] bytes) {
    if (format == Bind.BINARY) {
      return bytes.length == 0 ? null : new java.math.BigInteger(bytes).longValue();
    }
    String text = new String(bytes, ISO_8859_1);
    return INTEGER.matcher(text).matches() ? Long.valueOf(text) : null;
  }

  private static @Nullable LocalDate date(int format, byte[] bytes) {
    if (format == Bind.BINARY) {
      return bytes.length == Integer.BYTES ? EPOCH.plusDays(ByteBuffer.wrap(bytes).getInt()) : null;
    }
    Matcher date = DATE.matcher(new String(bytes, ISO_8859_1));
    try {
      return date.matches() ? LocalDate.parse(date.group(1)) : null;
    } catch (java.time.format.DateTimeParseException e) {
      return null;
    }
  }
}
