package dev.unknot.choose;

import dev.unknot.plan.Lists;
import dev.unknot.rule.Rules;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One pass over a text, in any dialect, that tells whether it is worth parsing. */
public enum Screen {
  /** It has no SELECT. */
  NOTHING,
  /**
   * One SELECT. A rule can apply only if it {@linkplain #tripsTrigger says so}, or reads a view.
   */
  SINGLE,
  /** A SELECT within a SELECT. */
  NESTED;

  /** Words within strings and comments count too, which at worst costs a parse. */
  public static Screen of(String sql) {
    int selects = 0;
    for (int i = 0; i < sql.length() && selects < 2; i++) {
      if ((sql.charAt(i) | 0x20) == 's' && sql.regionMatches(true, i, "select", 0, 6)) {
        selects++;
      }
    }
    return selects == 0 ? NOTHING : selects == 1 ? SINGLE : NESTED;
  }

  /** Whether a text has what some rule looks for. This loads the rules, so ask it last. */
  public static boolean tripsTrigger(String sql) {
    Set<String> words = new HashSet<>(List.of(sql.toLowerCase(Locale.ROOT).split("\\W+")));
    return Lists.any(
        Rules.all(), rule -> Lists.any(rule.trigger().alternatives(), words::containsAll));
  }
}
