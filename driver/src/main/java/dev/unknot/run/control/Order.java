package dev.unknot.run.control;

import dev.unknot.ledger.Decline;
import org.jspecify.annotations.Nullable;

/**
 * What an operator has decided for a statement.
 *
 * @param ban why it goes out as written; null if it need not
 * @param form the recipe that it is pinned to; null if it is not
 * @param reason for EXPLAIN REWRITE
 */
public record Order(@Nullable Decline ban, @Nullable String form, String reason) {
  public static final Order NONE = new Order(null, null, "");

  static Order ban(String source) {
    return new Order(Decline.BANNED, null, "it is banned " + source);
  }

  static Order pin(String form, String source) {
    return new Order(null, form.strip(), "its form is pinned " + source);
  }
}
