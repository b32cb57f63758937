package dev.unknot.it.cases;

import dev.unknot.it.Database;
import dev.unknot.it.answer.Query;
import java.util.List;
import java.util.Set;

/**
 * One case of a {@link CaseFile}.
 *
 * @param on the databases that it runs on
 * @param exempt the databases that its mark does not hold for
 * @param skipped the databases that do not borrow it, since they get it wrong
 * @param rules those that {@code always} must apply, and after a "!" those that it must not
 * @param offers the rules that some form on offer must apply, and after a "!" those that none may
 * @param fails whether the original ends in an error
 * @param cutsTies whether its limit falls among tied rows, so that only what is sent must match
 * @param references the statements after the first: reference rewrites in the workload files, and
 *     careless ones in the case files
 */
public record Case(
    String name,
    String about,
    Set<Database> on,
    Mark mark,
    Set<Database> exempt,
    Set<Database> skipped,
    List<String> rules,
    List<String> offers,
    boolean fails,
    boolean cutsTies,
    Query query,
    List<String> references) {

  /** What {@code unknot.mode=always} must do with a statement. */
  public enum Mark {
    NONE,
    REWRITE,
    PASS
  }

  /** Whether Spark tries it without being named, as it does every case that is meant for H2. */
  public boolean isBorrowedBy(Database database) {
    return database == Database.SPARK
        && !on.contains(database)
        && on.contains(Database.H2)
        && !skipped.contains(database);
  }

  /** Whether its marks are silent on this database. */
  public boolean exempts(Database database) {
    return exempt.contains(database)
        || (isBorrowedBy(database) && !on.containsAll(Database.usual()));
  }

  public Mark markOn(Database database) {
    return exempts(database) ? Mark.NONE : mark;
  }
}
