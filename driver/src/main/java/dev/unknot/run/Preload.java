package dev.unknot.run;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.dialect.Engines;
import dev.unknot.run.monitor.Chore;
import dev.unknot.run.monitor.Management;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Plans one made-up statement on a short-lived thread, so that the planner's classes are loaded
 * before a real one needs them. It touches no database.
 */
public final class Preload implements Runnable, Catalog {
  private static final Chore CHORE = new Chore();
  private static final CountDownLatch CALLED_OFF = new CountDownLatch(1);
  private static final String SQL =
      """
      SELECT a.id, (SELECT COUNT(*) FROM b WHERE b.ref = a.id) AS n,
        (SELECT SUM(b.id) FROM b WHERE b.ref = a.id) AS total
      FROM a JOIN c ON c.id = a.ref
      WHERE a.ref > 1 AND EXISTS (SELECT 1 FROM d WHERE d.ref = a.id) ORDER BY a.id
      """;

  private Preload() {}

  /** Does nothing after the first call. */
  public static void start(Settings settings) {
    if (settings.mode() != Mode.OFF && !CHORE.isStarted()) {
      CHORE.start("unknot-start", new Preload());
    }
  }

  /** Calls it off if it has not begun, and waits until its thread has ended. */
  public static void stop() {
    CALLED_OFF.countDown();
    CHORE.await();
  }

  @Override
  public void run() {
    try {
      Management.startIfCheap();
      // With few processors, it and its compilers would hold up the first connection.
      if (Runtime.getRuntime().availableProcessors() > 2
          || !CALLED_OFF.await(1, TimeUnit.SECONDS)) {
        StatementText.handsOff(SQL);
        Planner.plan(new Request(SQL, false, Engines.sampleDialect(), this, false, Set.of(), 0));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (SQLException | RuntimeException | LinkageError ignored) {
      // The application has been undeployed, and its classes are out of reach.
    }
  }

  @Override
  public Optional<Table> table(QualifiedName name) {
    SqlType integer = new SqlType(SqlType.Family.INTEGER, "int4", 32, 0, "", true);
    return Optional.of(
        new Table(
            name.last().value(),
            Table.Kind.STORED,
            List.of(
                new Table.Field("id", integer, true, false, false, -1),
                new Table.Field("ref", integer, false, false, false, 1000)),
            List.of(new Table.Index(List.of(0), true)),
            10_000,
            null));
  }

  @Override
  public Routine routine(QualifiedName name) {
    return Routine.NOT_USER_DEFINED;
  }
}
