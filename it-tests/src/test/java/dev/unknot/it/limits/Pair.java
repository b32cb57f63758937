package dev.unknot.it.limits;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.SQLException;

/** The two tables that every {@link Shape} reads, with duplicates and NULLs. */
final class Pair {
  private Pair() {}

  static Scratch create(Database database, int rows) throws SQLException {
    Scratch scratch = database.scratch();
    scratch.execute(
        "CREATE TABLE l (id INT PRIMARY KEY, a INT, b INT)",
        "CREATE TABLE r (id INT PRIMARY KEY, x INT, y INT, v INT)",
        "INSERT INTO l VALUES (-1, NULL, 1), (-2, 3, NULL), "
            + Shape.list(rows, ", ", i -> "(%d, %d, %d)".formatted(i, i / 2, i % 11)),
        "INSERT INTO r VALUES (-1, NULL, 1, 1), (-2, 3, NULL, NULL), "
            + Shape.list(rows, ", ", i -> "(%d, %d, %d, %d)".formatted(i, i / 2, i * 37 % 600, i)),
        database.isMySqlFamily() ? "ANALYZE TABLE l, r" : "ANALYZE");
    return scratch;
  }
}
