package dev.unknot.check.answer;

import dev.unknot.dialect.Reading;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a side: its columns, digests of its rows and the rows if they fit, or its failure. */
public final class Answer implements AutoCloseable {
  private static final List<String> STORAGE_CLASSES = List.of("INTEGER", "REAL", "TEXT");

  final RowStore rows;
  private final List<Column> columns = new ArrayList<>();
  private long count;
  private long bagDigest;
  private long sequenceDigest;
  private double millis;
  private @Nullable SQLException failure;

  /** A result's column. On SQLite, the type's name lists the storage classes of its values. */
  public record Column(String label, int type, String typeName) {}

  private Answer(boolean spills) {
    this.rows = new RowStore(spills);
  }

  static Answer read(Side side, boolean spills, int maxRows) {
    Answer answer = new Answer(spills);
    long start = System.nanoTime();
    try {
      side.session().reading().forgetResults(side.session().raw());
      side.run(true, maxRows, result -> answer.take(result, side.session()));
    } catch (SQLException e) {
      answer.failure = e;
    }
    answer.millis = (System.nanoTime() - start) / 1e6;
    return answer;
  }

  static Reading.Getter[] getters(ResultSetMetaData shape, Reading reading) throws SQLException {
    Reading.Getter[] getters = new Reading.Getter[shape.getColumnCount()];
    for (int at = 1; at <= getters.length; at++) {
      String typeName = String.valueOf(shape.getColumnTypeName(at));
      getters[at - 1] = Cells.getter(reading, shape.getColumnType(at), typeName);
    }
    return getters;
  }

  private Answer take(ResultSet result, ReadSession session) throws SQLException {
    ResultSetMetaData shape = result.getMetaData();
    Reading.Getter[] getters = getters(shape, session.reading());
    for (int at = 1; at <= getters.length; at++) {
      String typeName = String.valueOf(shape.getColumnTypeName(at));
      columns.add(new Column(shape.getColumnLabel(at), shape.getColumnType(at), typeName));
    }
    int[] storageClasses = new int[getters.length];
    while (result.next()) {
      session.checkTime();
      Object[] row = new Object[getters.length];
      long hash = 0;
      for (int at = 0; at < row.length; at++) {
        Object cell = Cells.of(getters[at].get(result, at + 1));
        row[at] = cell;
        hash = Cells.mix(hash + Cells.hash(cell));
        storageClasses[at] |=
            cell instanceof Long ? 1 : cell instanceof Double ? 2 : cell instanceof String ? 4 : 0;
      }
      count++;
      bagDigest += hash;
      sequenceDigest = Cells.mix(sequenceDigest + hash);
      rows.add(Arrays.asList(row));
    }
    if (session.reading().typesFollowValues()) {

      for (int at = 0; at < getters.length; at++) {
        String names =
            BitSet.valueOf(new long[] {storageClasses[at]}).stream()
                .mapToObj(STORAGE_CLASSES::get)
                .collect(Collectors.joining(" or "));
        columns.set(at, new Column(columns.get(at).label(), Types.OTHER, names));
      }
    }
    return this;
  }

  public List<Column> columns() {
    return columns;
  }

  public long rowCount() {
    return count;
  }

  /** The time that the run took, digests included. */
  public double millis() {
    return millis;
  }

  public @Nullable SQLException failure() {
    return failure;
  }

  public boolean timedOut() {
    return failure instanceof SQLTimeoutException;
  }

  boolean hasBagOf(Answer other) {
    return count == other.count && bagDigest == other.bagDigest;
  }

  boolean hasSequenceOf(Answer other) {
    return count == other.count && sequenceDigest == other.sequenceDigest;
  }

  /** Lets go of the rows. */
  @Override
  public void close() {
    rows.close();
  }
}
