package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written, before its names are resolved. */
public sealed interface Node {
  /** A column, perhaps qualified. */
  record Reference(List<Name> parts) implements Node {}

  /** All columns, or those of one table. */
  record Star(@Nullable Name table) implements Node {}

  /** A value that is the same throughout a statement. */
  record Constant(String text, ConstantKind kind) implements Node {}

  /** A {@code ?}, counted from 1. */
  record Marker(int index) implements Node {}

  /** An operator and its operands. */
  record Apply(Op op, List<Node> operands) implements Node {}

  /** A call of a function, which may turn out to be an aggregate. */
  record Invoke(
      QualifiedName name, Op op, List<Node> operands, @Nullable Node filter, @Nullable Window over)
      implements Node {}

  /** A subquery; the operands and the comparison are those of ANY and ALL. */
  record Nested(SubqueryKind kind, Query query, List<Node> operands, String comparison)
      implements Node {}

  /** The rows of a subquery as one array. */
  record ArrayOf(Query query) implements Node {}

  /**
   * A window specification.
   *
   * @param base the named window that it extends
   * @param frame null if it has no frame clause
   */
  record Window(
      @Nullable Name base,
      List<Node> partition,
      List<Query.SortKey> order,
      @Nullable Frame frame) {}

  /** What the spelling of a constant says about its type. */
  enum ConstantKind {
    INTEGER,
    DECIMAL,
    STRING,
    BOOLEAN,
    NULL,
    DATE,
    TIMESTAMP,
    OTHER
  }

  /** How the rows of a subquery become a value. IN is {@code = ANY}. */
  enum SubqueryKind {
    SCALAR,
    EXISTS,
    ANY,
    ALL
  }
}
