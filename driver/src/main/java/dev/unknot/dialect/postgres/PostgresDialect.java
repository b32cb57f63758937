package dev.unknot.dialect.postgres;

import dev.unknot.dialect.Dialect;

/**
 * PostgreSQL 12 and later.
 *
 * @param standardStrings standard_conforming_strings
 */
public record PostgresDialect(boolean standardStrings) implements Dialect {
  @Override
  public String name() {
    return "PostgreSQL";
  }
}
