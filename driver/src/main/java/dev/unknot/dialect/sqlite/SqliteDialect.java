package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Dialect;

/** SQLite 3.39 and later. */
public record SqliteDialect() implements Dialect {
  @Override
  public String name() {
    return "SQLite";
  }
}
