package dev.unknot.dialect;

import dev.unknot.catalog.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of one database under one set of session options. Immutable, without I/O, and equal to
 * another exactly when both read every text alike.
 */
public interface Dialect {
  /** Only {@code dialect} and {@code quirk} may tell one from another. */
  Product product();

  Version version();

  Grammar grammar();

  Semantics semantics();

  Capabilities capabilities();

  Execution execution();

  default boolean has(Trait trait) {
    return trait.holdsFor(this);
  }

  /** The product's name, for messages. */
  default String name() {
    return product().title();
  }

  /** Why no statement can be understood under these options; null if they can. */
  default @Nullable String obstacle() {
    return null;
  }

  /** An identifier's value, given its text without quotes. */
  String fold(String identifier, boolean quoted);

  /** A key that is equal for two folded names exactly when they mean the same column. */
  String columnKey(String name);

  /** The same for table aliases and CTEs. */
  default String tableKey(String name) {
    return columnKey(name);
  }

  /** A stored name, written so that it means just that. */
  default String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /**
   * How tightly an infix operator binds, where {@code +} is 11 and {@code *} is 12; 0 if there is
   * no such operator. Comparisons and logical operators are not asked for.
   */
  int precedence(String operator);

  /** The built-in function of this upper-case name and number of arguments, if it is known. */
  @Nullable Builtin builtin(String name, int arguments);

  /** The schema by which built-in functions may be qualified; empty if there is none. */
  default String builtInSchema() {
    return "";
  }

  /** The operator that takes two NULLs as equal. */
  default String nullSafeEquals() {
    return "IS NOT DISTINCT FROM";
  }

  /** The digits that a quotient or an average adds to the scale, where that is a fixed number. */
  default int quotientDigits() {
    return 0;
  }

  /** The name in CAST of a 64-bit integer. */
  default String bigIntegerType() {
    return "BIGINT";
  }

  /** The name in CAST of an exact number of at least 40 digits. */
  default String hugeIntegerType() {
    return "DECIMAL(40)";
  }

  /** The text before and after a value that gives one which differs wherever the value does. */
  List<String> fingerprint(SqlType type);

  /**
   * The text around an integer that is true for NULL, and else fails: for 0 as a division by zero
   * does, for 1 as an overflow, and for 2 as a text that is no number.
   */
  default List<String> raising() {
    return List.of(
        "CAST(4294967296 / CAST(REPLACE(CAST(",
        " AS VARCHAR(1)), '2', 'x') AS INTEGER) AS INTEGER) IS NULL");
  }

  /** The text around a text that tells whether it spells an integer; empty if none is needed. */
  default List<String> spellsInteger() {
    return List.of();
  }
}
