package dev.unknot.serve.postgres.wire;

import java.util.ArrayList;
import java.util.List;

/** One field of a RowDescription. */
public record Column(String name, int table, int number, int type, int size, int modifier) {
  public static List<Column> allOf(Fields description) {
    List<Column> columns = new ArrayList<>();
    for (int left = description.int16(); left > 0; left--) {
      columns.add(
          new Column(
              description.text(),
              description.int32(),
              description.int16(),
              description.int32(),
              description.int16(),
              description.int32()));
      description.int16();
    }
    return columns;
  }

  /** The description of a portal that was bound with these formats for its result. */
  public static Message describe(List<Column> columns, List<Integer> formats) {
    Message.Builder description = Message.of('T').int16(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      description.text(column.name).int32(column.table).int16(column.number);
      description.int32(column.type).int16(column.size).int32(column.modifier);
      description.int16(Bind.format(formats, i));
    }
    return description.build();
  }

  public Column withModifier(int other) {
    return new Column(name, table, number, type, size, other);
  }

  /** The type, or another whose values have the very same bytes in both formats. */
  public int encoding() {
    return type == org.postgresql.core.Oid.VARCHAR ? org.postgresql.core.Oid.TEXT : type;
  }
}
