package dev.unknot.dialect;

import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one connection's database must be asked, and told, before a write is rewritten. */
public interface Writes {
  /** What a write does to its table. */
  enum Verb {
    INSERT,
    UPDATE,
    DELETE,
    CREATE
  }

  /** What a write makes of the transactions beside it. docs/writes.md has the evidence. */
  enum Concurrency {
    /** It reads one state, locks only what it writes, and fails if that has changed since. */
    SNAPSHOT,
    /** The same, as it is the only writer. But its subqueries see the rows that it has written. */
    ALONE,
    /** A row that has changed since its snapshot is tested again, and so are its subqueries. */
    RECHECKS,
    /** The same, but a subquery that became a join keeps the match that it had, or the lack. */
    RECHECKS_WITH_OLD_MATCHES,
    /** It reads the latest rows, and locks those that it finds. */
    LOCKS_ROWS,
    /** It locks all rows that it reads, and the gaps between them. */
    LOCKS_RANGES;

    public boolean locksReads() {
      return this == LOCKS_ROWS || this == LOCKS_RANGES;
    }
  }

  /** Further things that are true of a write to one table. */
  enum Mark {
    /** The order of inserted rows decides their ids, whatever values they are given. */
    NUMBERS_ROWS,
    /** Foreign keys are checked after each row, and not after the statement. */
    CHECKS_EACH_ROW,
    /** What is a warning in a query, such as a text that is no number, can be an error. */
    WARNINGS_FAIL,
    /** Its rows are stored in further tables, each with triggers of its own. */
    PARTITIONED,
    /** Only the syntax for several tables lets a subquery lead to the rows. */
    JOINS_ONLY_WHEN_TOLD
  }

  /**
   * The table of a write, in this session.
   *
   * @param obstacle why the write must go out as written; null if it need not
   * @param numbered the columns whose default can depend on the order of the rows
   */
  record Target(
      Concurrency concurrency, @Nullable String obstacle, Set<String> numbered, Set<Mark> marks) {
    public static final String TRIGGER =
        "its table has a trigger, which could tell in which order the rows come";

    public static Target declined(String obstacle) {
      return new Target(Concurrency.SNAPSHOT, obstacle, Set.of(), Set.of());
    }
  }

  /**
   * The database's plan for a write.
   *
   * @param cost in rows read; NaN if it gives none that deserves trust
   * @param access the table that it reads first, and by which index, where that decides its locks
   * @param readsAll whether it reads every row of that table
   * @param onlyLooksUp whether it is known to reach every other table by an index, row by row
   */
  record Explained(double cost, String access, boolean readsAll, boolean onlyLooksUp) {
    public static final Explained VALID = new Explained(Double.NaN, "", false, false);
  }

  /** A transaction or a savepoint of ours, around the checks and the write. */
  interface Hold {
    /** Within the caller's transaction, where a failure is the caller's to deal with. */
    Hold NONE =
        new Hold() {
          @Override
          public void keep() {}

          @Override
          public void undo() {}
        };

    void keep() throws SQLException;

    /** Undoes what has been done since it began, and nothing of the caller's. */
    void undo() throws SQLException;
  }

  /** What keeps the facts true between their check and the write. */
  enum Guard {
    /** The locks that a {@link Hold}, {@link #lockTables} and the check take. */
    LOCKS,
    /** Nothing does, but a second check finds out, and the hold can undo the write. */
    SECOND_CHECK,
    /** Nothing, so only a form that rests on no fact may be sent. */
    NONE
  }

  /** Called before the catalogue is read for a write that will run. */
  default void announce(QualifiedName target) throws SQLException {}

  /**
   * Why reading the catalogue now would change what the caller sees later; null if it would not.
   */
  default @Nullable String obstacleToPlanning(Engine.Session session) throws SQLException {
    return null;
  }

  /** Plans, and undoes what reading the catalogue has done to the transaction. */
  default <T> T planning(Engine.Session session, Engine.Work<T> work) throws SQLException {
    return work.run();
  }

  /** The table is null if the write creates it. */
  Target inspect(Verb verb, QualifiedName name, @Nullable Table table) throws SQLException;

  /** Whether {@link #inspect} would say the same now. */
  default boolean isStill(Target target, Verb verb, QualifiedName name, @Nullable Table table)
      throws SQLException {
    return inspect(verb, name, table).equals(target);
  }

  /** Why the tables that a write names rule out rewriting it; null if they do not. */
  default @Nullable String obstacleAmong(
      Verb verb, QualifiedName target, Collection<QualifiedName> tables) throws SQLException {
    return null;
  }

  /** Has a write compiled but not run. A failure leaves the caller's transaction as it was. */
  Explained explain(String sql, TimeLimiter.Sender sender) throws SQLException;

  /** Takes a write's own locks on its tables, if {@link #explain} would and the check does not. */
  default void lockTables(String sql, TimeLimiter.Sender sender) throws SQLException {}

  Guard guard(boolean returnsRows) throws SQLException;

  Hold hold(QualifiedName target) throws SQLException;
}
