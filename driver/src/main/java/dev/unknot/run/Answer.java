package dev.unknot.run;

import dev.unknot.run.describe.Overlay;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The rows that an execution gives its caller. */
public final class Answer {
  private final @Nullable ResultSet rows;
  private @Nullable Overlay overlay;
  private @Nullable SQLWarning warnings;
  private @Nullable Resumption resumption;

  /** Told the time of a lazy result, without the caller's own, once that is known. */
  private @Nullable LongConsumer timed;

  private @Nullable Shape shape;
  private long nanos;
  private long read;

  /** The original's rows, from the caller's own statement. */
  Answer(@Nullable ResultSet rows) {
    this.rows = rows;
  }

  /** Rows from the caller's twin, and the warnings that would otherwise be lost. */
  Answer(ResultSet rows, @Nullable Overlay overlay, @Nullable SQLWarning warnings) {
    this.rows = rows;
    this.overlay = overlay;
    this.warnings = warnings;
  }

  Answer metered(Shape of, long nanosSoFar, LongConsumer listener) {
    shape = of;
    nanos = nanosSoFar;
    timed = listener;
    return this;
  }

  void resumeBy(Resumption guard) {
    resumption = guard;
  }

  /** The driver's result, which can be another after {@link #next}; null if there is none. */
  public @Nullable ResultSet rows() {
    return resumption == null ? rows : resumption.rows();
  }

  /** The original's labels and metadata, if a rewrite answered. */
  public @Nullable Overlay overlay() {
    return overlay;
  }

  /** Warnings of the statement that its driver no longer has. */
  public @Nullable SQLWarning warnings() {
    return warnings;
  }

  public void clearWarnings() {
    warnings = null;
  }

  /** Whether it is just the driver's result, and need not be kept. */
  public boolean isPlain() {
    return overlay == null && timed == null;
  }

  /** Whether the rows must be stepped through by {@link #next}. */
  public boolean isWatched() {
    return timed != null;
  }

  public boolean next() throws SQLException {
    long start = System.nanoTime();
    boolean hasRow;
    try {
      hasRow = resumption == null ? Objects.requireNonNull(rows).next() : resumption.next();
    } catch (SQLException e) {
      if (timed != null && shape != null && resumption == null) {
        // An original that never gets to its end must still prove slow.
        shape.verdict.interrupted(nanos + System.nanoTime() - start);
      }
      timed = null;
      throw e;
    }
    nanos += System.nanoTime() - start;
    read = hasRow ? read + 1 : Long.MAX_VALUE;
    return hasRow;
  }

  /** Called when the rows have been read to their end, closed or given up. */
  public void end() {
    LongConsumer listener = timed;
    if (listener != null && shape != null) {
      timed = null;
      shape.rowsWanted = read;
      listener.accept(nanos);
    }
  }
}
