package dev.unknot.run.describe;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What decides the objects and texts that a result's getters return. Reading it takes no trip. */
public final class Signature {
  /** With no precision, each value carries its own scale. */
  private static final int ANY_SCALE = -1;

  private record Entry(int jdbcType, @Nullable String className, int scale) {
    boolean readsLike(Entry other) {
      return jdbcType == other.jdbcType
          && Objects.equals(className, other.className)
          && (scale == other.scale || scale == ANY_SCALE || other.scale == ANY_SCALE);
    }
  }

  private final List<Entry> columns = new ArrayList<>();

  private Signature() {}

  public static Signature of(ResultSetMetaData from) throws SQLException {
    Signature signature = new Signature();
    for (int column = 1; column <= from.getColumnCount(); column++) {
      int type = from.getColumnType(column);
      boolean scaled =
          (type == Types.NUMERIC || type == Types.DECIMAL) && from.getPrecision(column) > 0;
      signature.columns.add(
          new Entry(
              type, from.getColumnClassName(column), scaled ? from.getScale(column) : ANY_SCALE));
    }
    return signature;
  }

  /** The same, with all integers alike and all texts alike. */
  public Signature withoutWidths() {
    Signature wide = new Signature();
    for (Entry column : columns) {
      wide.columns.add(
          switch (column.jdbcType) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
                new Entry(Types.BIGINT, null, ANY_SCALE);
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR ->
                new Entry(Types.VARCHAR, null, ANY_SCALE);
            default -> column;
          });
    }
    return wide;
  }

  public boolean readsLike(Signature other) {
    for (int i = 0; i < Math.min(columns.size(), other.columns.size()); i++) {
      if (!columns.get(i).readsLike(other.columns.get(i))) {
        return false;
      }
    }
    return columns.size() == other.columns.size();
  }
}
