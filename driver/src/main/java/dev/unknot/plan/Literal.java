package dev.unknot.plan;

import dev.unknot.sql.Node.ConstantKind;
import org.jspecify.annotations.Nullable;

/** A constant, in its original spelling. */
public record Literal(String text, ConstantKind kind) implements Expr {
  public static final Literal TRUE = new Literal("TRUE", ConstantKind.BOOLEAN);
  public static final Literal FALSE = new Literal("FALSE", ConstantKind.BOOLEAN);
  public static final Literal NULL = new Literal("NULL", ConstantKind.NULL);
  public static final Literal ZERO = of(0);
  public static final Literal ONE = of(1);

  public static Literal of(long value) {
    return new Literal(Long.toString(value), ConstantKind.INTEGER);
  }

  /** The value of an integer literal that surely fits a long; null for any other expression. */
  public static @Nullable Long integer(@Nullable Expr expression) {
    return expression instanceof Literal literal
            && literal.kind == ConstantKind.INTEGER
            && literal.text.length() <= 18
        ? Long.valueOf(literal.text)
        : null;
  }

  public boolean isNumber() {
    return kind == ConstantKind.INTEGER || kind == ConstantKind.DECIMAL;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Literal literal && text.equals(literal.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
