package dev.unknot.rule.custom;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A custom rule misbehaved. The message names it and holds no data, so it may be logged. */
public final class RuleFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RuleFailure(List<String> rules, String what, @Nullable Throwable cause) {
    super(
        (rules.size() == 1 ? "the rule " : "the rules ") + String.join(", ", rules) + " " + what,
        cause);
  }

  RuleFailure(String rule, String what) {
    this(List.of(rule), what, null);
  }

  /** The exception's own message may quote the statement's literals, so it is left out. */
  static RuleFailure threw(String rule, Throwable thrown) {
    String place = "";
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (!frame.getClassName().matches("(java|dev\\.unknot\\.(rule|plan|sql))\\..*")) {
        place = " at " + frame;
        break;
      }
    }
    return new RuleFailure(List.of(rule), "threw " + thrown.getClass().getName() + place, thrown);
  }
}
