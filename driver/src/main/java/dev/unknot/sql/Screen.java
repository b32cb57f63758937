package dev.unknot.sql;

/** One pass over a text, in any dialect, that tells whether it is worth parsing. */
public final class Screen {
  private Screen() {}

  /** False only if no built-in rule could apply: each needs a SELECT within a SELECT. */
  public static boolean mayBeRewritten(String sql) {
    int selects = 0;
    for (int i = 0; i < sql.length() && selects < 2; i++) {
      if ((sql.charAt(i) | 0x20) == 's' && sql.regionMatches(true, i, "select", 0, 6)) {
        selects++;
      }
    }
    return selects == 2;
  }
}
