package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import org.jspecify.annotations.Nullable;

/** A column's identity. One node of a plan defines it; names matter only to the writer. */
public final class Column implements Expr {
  private final int id;
  private final String name;
  private final SqlType type;
  private final Table.@Nullable Field origin;
  private final Columns self;

  Column(int id, String name, SqlType type, Table.@Nullable Field origin) {
    this.id = id;
    this.name = name;
    this.type = type;
    this.origin = origin;
    this.self = new Columns(new Column[] {this});
  }

  public int id() {
    return id;
  }

  /** A suggestion for an alias. */
  public String name() {
    return name;
  }

  public SqlType type() {
    return type;
  }

  /** The table's column that its values come from unchanged, if any. */
  public Table.@Nullable Field origin() {
    return origin;
  }

  @Override
  public Columns free() {
    return self;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column column && id == column.id;
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return name + "#" + id;
  }
}
