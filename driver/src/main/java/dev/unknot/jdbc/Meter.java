package dev.unknot.jdbc;

import dev.unknot.run.Course;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Times a result that the database works on as it is read. The caller's own time is left out. */
final class Meter {
  private final Course course;
  private final long wastedNanos;
  private long nanos;
  private long rows;
  private boolean ended;

  Meter(Course course, long nanosSoFar, long wastedNanos) {
    this.course = course;
    this.nanos = nanosSoFar;
    this.wastedNanos = wastedNanos;
  }

  boolean next(ResultSet result) throws SQLException {
    if (ended) {
      return result.next();
    }
    long start = System.nanoTime();
    boolean hasRow;
    try {
      hasRow = result.next();
    } catch (SQLException e) {
      ended = true;
      course.aborted(e, nanos + System.nanoTime() - start);
      throw e;
    }
    nanos += System.nanoTime() - start;
    if (hasRow) {
      rows++;
    } else {
      rows = Long.MAX_VALUE;
      end();
    }
    return hasRow;
  }

  void end() {
    if (!ended) {
      ended = true;
      course.answered(nanos, rows, wastedNanos);
    }
  }
}
