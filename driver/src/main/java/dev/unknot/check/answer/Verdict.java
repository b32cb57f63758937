package dev.unknot.check.answer;

import java.util.Locale;

/** What became of one statement. */
public enum Verdict {
  SAME,
  DIFFERENT,
  /** It has no single right answer, or a side did not finish. */
  NOT_COMPARABLE,
  /** There is no second form to compare with. */
  UNCHANGED,
  /** Unknot was asked what it would send, and nothing was run. */
  EXPLAINED,
  /** Both sides failed alike. */
  FAILED,
  /** It was not run. */
  SKIPPED;

  /** The name in plain words, such as "not comparable". */
  public String words() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
