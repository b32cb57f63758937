package dev.unknot.rule;

import dev.unknot.plan.Lists;
import java.util.List;

/**
 * What a text must contain for a rule to matter.
 *
 * @param alternatives lists of lower-case words; the text must have all the words of one list
 */
public record Trigger(List<List<String>> alternatives) {
  /** For a rule that needs a SELECT within a SELECT, which the screen always looks for. */
  public static final Trigger NESTING = new Trigger(List.of());

  /** Each alternative is one or more words, with blanks between them. */
  public static Trigger of(String... alternatives) {
    return new Trigger(Lists.map(List.of(alternatives), words -> List.of(words.split(" "))));
  }
}
