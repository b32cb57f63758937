package dev.unknot.check.shadow;

import dev.unknot.check.answer.Value;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a query by the application.
 *
 * @param values in the order of the markers; null if it was not prepared
 */
public record Execution(Text text, @Nullable List<SetterCall> values) {
  static final int FORMAT_VERSION = 1;

  /**
   * A line of a capture file.
   *
   * @param withValues whether bound values may be written
   */
  String record(String reason, double millis, boolean withValues) {
    StringBuilder line = new StringBuilder("{\"version\":" + FORMAT_VERSION);
    line.append(",\"id\":").append(quoted(id(reason)));
    line.append(",\"reason\":").append(quoted(reason));
    line.append(",\"millis\":").append(Math.round(millis));
    line.append(",\"sql\":").append(quoted(text.sql()));
    String written = values == null || !(withValues || values.isEmpty()) ? null : written(values);
    if (written != null) {
      line.append(",\"values\":").append(written);
    }
    return line.append('}').toString();
  }

  /** A statement is recorded once for each reason, since the values of a mismatch matter. */
  String id(String reason) {
    return text.id() + "-" + reason;
  }

  /** Null if a value has no written form. */
  private static @Nullable String written(List<SetterCall> calls) {
    List<String> objects = new ArrayList<>();
    for (SetterCall call : calls) {
      Value value = call.value();
      if (value == null) {
        return null;
      }
      objects.add("{\"type\":" + quoted(value.type()) + ",\"value\":" + quoted(value.text()) + "}");
    }
    return "[" + String.join(",", objects) + "]";
  }

  /** A JSON string, on one line. */
  static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c == '"' || c == '\\') {
        json.append('\\').append(c);
      } else if (c == '\n') {
        json.append("\\n");
      } else if (Character.isISOControl(c) || Character.isSurrogate(c)) {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }
}
