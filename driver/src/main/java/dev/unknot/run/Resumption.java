package dev.unknot.run;

import dev.unknot.dialect.Engine;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.BitSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a rewrite that the database works on as they are read. If it fails part of the way,
 * the original goes on from there: the rows that the caller has had are known by their hashes, and
 * are left out.
 */
final class Resumption {
  private static final Set<Integer> BINARY =
      Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

  private final Engine engine;
  private final Dispatch dispatch;
  private final Rewrite sent;
  private final Consumer<SQLException> blame;
  private final BitSet binary = new BitSet();
  private final int columns;
  private ResultSet rows;
  private long untilFetch;

  /** Null once they could not be kept. A failure is then the caller's. */
  private @Nullable Deliveries delivered = new Deliveries();

  /** Null until the original has taken over. */
  private Deliveries.@Nullable Checklist toSkip;

  /** Whether the basis is yet to be checked, which a streaming result allows only at its end. */
  private boolean unconfirmed;

  /** The rewrite's failure, until the original has shown that it has none. */
  private @Nullable SQLException suspicion;

  Resumption(
      ResultSet rows, Runner runner, Dispatch dispatch, Rewrite sent, Consumer<SQLException> blame)
      throws SQLException {
    this.rows = rows;
    this.engine = runner.engine;
    this.dispatch = dispatch;
    this.sent = sent;
    this.blame = blame;
    this.unconfirmed = dispatch.streams && !engine.checkHoldsOffDdl();
    this.untilFetch = rows.getFetchSize();
    ResultSetMetaData described = rows.getMetaData();
    this.columns = described.getColumnCount();
    for (int column = 1; engine.describesTypes() && column <= columns; column++) {
      binary.set(column, BINARY.contains(described.getColumnType(column)));
    }
  }

  ResultSet rows() {
    return rows;
  }

  boolean next() throws SQLException {
    Deliveries kept = delivered;
    if (toSkip != null) {
      return nextOfOriginal(toSkip);
    } else if (rows.isClosed()) {
      return rows.next();
    } else if (kept == null) {
      return rows.next() || end();
    }
    try {
      if (!fetch()) {
        return end();
      }
    } catch (SQLException failure) {
      return nextOfOriginal(resume(kept, failure));
    }
    try {
      kept.add(hash());
    } catch (IOException noRoom) {
      delivered = null;
    }
    return true;
  }

  private boolean end() throws SQLException {
    if (unconfirmed) {
      unconfirmed = false;
      dispatch.confirmAfter(sent);
    }
    return false;
  }

  /** A step that asks the database for more rows must not take the transaction down with it. */
  private boolean fetch() throws SQLException {
    if (untilFetch-- > 0) {
      return rows.next();
    }
    untilFetch = rows.getFetchSize() - 1L;
    return engine.guarded(rows::next);
  }

  private Deliveries.Checklist resume(Deliveries kept, SQLException failure) throws SQLException {
    Deliveries.Checklist skipped = kept.checklist();
    toSkip = skipped;
    if (kept.count() > 0) {
      // If the tables have changed meanwhile, no mixture of the two answers may go out.
      try (ResultSet trial = dispatch.originalAfter(failure)) {
        rows = trial;
        Deliveries.Checklist expected = kept.checklist();
        for (long missing = kept.count();
            missing > 0;
            missing -= expected.tickOff(hash()) ? 1 : 0) {
          if (!trial.next()) {
            throw failure;
          }
        }
      }
    }
    rows = dispatch.originalAfter(failure);
    suspicion = failure instanceof Rewriter.Stale ? null : failure;
    return skipped;
  }

  private boolean nextOfOriginal(Deliveries.Checklist skipped) throws SQLException {
    while (rows.next()) {
      if (!skipped.tickOff(hash())) {
        return true;
      }
    }
    if (suspicion != null) {
      blame.accept(suspicion);
      suspicion = null;
    }
    return false;
  }

  private long hash() throws SQLException {
    long hash = 0;
    for (int column = 1; column <= columns; column++) {
      hash = (hash + hash(value(column))) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 32;
    }
    return hash;
  }

  private Object value(int column) {
    try {
      // Where each value has a type of its own, asking for its text would change that.
      Object value =
          !engine.describesTypes()
              ? rows.getObject(column)
              : binary.get(column) ? rows.getBytes(column) : rows.getString(column);
      return value == null ? Double.NaN : value;
    } catch (SQLException unreadable) {
      return Double.NaN;
    }
  }

  private static long hash(Object value) {
    long hash = 1;
    if (value instanceof String text) {
      for (int i = 0; i < text.length(); i++) {
        hash = hash * 1_000_003 + text.charAt(i);
      }
    } else if (value instanceof byte[] bytes) {
      for (byte part : bytes) {
        hash = hash * 1_000_033 + part;
      }
    } else if (value instanceof Double number) {
      hash = Double.doubleToLongBits(number);
    } else {
      hash = value instanceof Number number ? number.longValue() : value.hashCode();
    }
    return hash;
  }
}
