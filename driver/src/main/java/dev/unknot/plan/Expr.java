package dev.unknot.plan;

import java.util.List;

/** A bound expression. Equal expressions have equal values wherever both can be evaluated. */
public sealed interface Expr permits Column, Literal, Marker, Call, Subquery {
  /** The columns that it reads from its surroundings. */
  default Columns free() {
    return Columns.NONE;
  }

  default List<Expr> operands() {
    return List.of();
  }

  default boolean hasSubquery() {
    return false;
  }

  /** The number of nodes that writing it takes, capped. */
  default int size() {
    return 1;
  }
}
