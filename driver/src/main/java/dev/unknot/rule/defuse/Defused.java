package dev.unknot.rule.defuse;

import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value, in forms that cannot fail.
 *
 * @param value of the original type, and meaningless where the status is set; null if there is none
 * @param status which error the original would raise, and else NULL; null if it raises none
 * @param exact the same number in a type that it cannot overflow; null if there is none
 */
record Defused(@Nullable Expr value, @Nullable Expr status, @Nullable Expr exact) {

  static final Defused IMPOSSIBLE = new Defused(null, null, null);

  static Defused sound(Expr value) {
    return new Defused(value, null, value);
  }

  boolean isSound() {
    return value != null && status == null;
  }

  /** The value, for when it is known to exist. */
  Expr get() {
    return Objects.requireNonNull(value);
  }

  /** The value, and NULL where it is meaningless. */
  Expr orNull() {
    return status == null ? get() : Exprs.when(Exprs.isNull(status), get());
  }

  /** Of a condition, one that holds where it is true or fails. */
  Expr orFails() {
    return status == null ? get() : Exprs.or(List.of(get(), Exprs.isNotNull(status)));
  }
}
