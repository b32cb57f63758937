package dev.unknot.dialect.spark;

import org.jspecify.annotations.Nullable;

/** Picks a text out of the compact JSON that DESCRIBE gives. */
final class JsonText {
  private JsonText() {}

  /** The first text under this key; null if there is none, or if it holds a control character. */
  static @Nullable String field(String json, String key) {
    String start = ",\"" + key + "\":\"";
    int at = json.indexOf(start);
    if (at < 0) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    boolean escaped = false;
    for (char c : json.substring(at + start.length()).toCharArray()) {
      if (escaped) {
        int known = "\"\\/nrt".indexOf(c);
        if (known < 0) {
          return null;
        }
        text.append("\"\\/\n\r\t".charAt(known));
        escaped = false;
      } else if (c == '"') {
        return text.toString();
      } else if (c == '\\') {
        escaped = true;
      } else {
        text.append(c);
      }
    }
    return null;
  }
}
