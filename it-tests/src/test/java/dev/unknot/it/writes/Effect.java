package dev.unknot.it.writes;

import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Query;
import dev.unknot.ledger.Ledger;
import dev.unknot.ledger.Notice;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that a write did.
 *
 * @param result its count as one row, or the rows that it returned, or its failure
 * @param tables what each held afterwards; empty after a failure
 * @param rewritten whether a form took effect
 */
public record Effect(Answer result, Map<String, Answer> tables, boolean rewritten) {
  /** Runs a write on a connection that is not in autocommit mode, and rolls it back. */
  public static Effect of(Connection connection, Query write, List<String> names)
      throws SQLException {
    try {
      long before = rewrites();
      Answer result = run(connection, write);
      boolean rewritten = rewrites() > before;
      Map<String, Answer> tables = new LinkedHashMap<>();
      for (String name : result.failed() ? List.<String>of() : names) {
        tables.put(name, Answer.of(connection, "/* unknot:off */ SELECT * FROM " + name));
      }
      return new Effect(result, tables, rewritten);
    } finally {
      connection.rollback();
    }
  }

  /** How many rewrites have been sent in this JVM. */
  public static long rewrites() {
    return Ledger.SHARED.count(Notice.Kind.REWRITE);
  }

  /** Runs a write, and gives its result. */
  public static Answer run(Connection connection, Query write) {
    try (Statement statement =
        write.prepared()
            ? connection.prepareStatement(write.sql())
            : connection.createStatement()) {
      return run(statement, write);
    } catch (SQLException e) {
      return new Answer(List.of(), List.of(), e);
    }
  }

  /** The same on a statement that is prepared if the write is. */
  public static Answer run(Statement statement, Query write) throws SQLException {
    for (int i = 0; i < write.parameters().size(); i++) {
      write.parameters().get(i).bind((PreparedStatement) statement, i + 1);
    }
    boolean hasRows =
        write.prepared()
            ? ((PreparedStatement) statement).execute()
            : statement.execute(write.sql());
    return hasRows
        ? Answer.read(statement.getResultSet())
        : new Answer(List.of(), List.of(List.of(statement.getUpdateCount())), null);
  }

  /** How another effect differs from this one, which is the original's. */
  public Optional<String> differenceOf(Effect other, Comparison comparison) {
    Optional<String> found = comparison.between(result, other.result).map(it -> "result: " + it);
    for (String name : other.result.failed() ? Set.<String>of() : tables.keySet()) {
      found =
          found.or(
              () ->
                  comparison
                      .between(tables.get(name), other.tables.get(name))
                      .map(it -> name + ": " + it));
    }
    return found;
  }
}
