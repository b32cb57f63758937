package dev.unknot.it.fuzz;

import dev.unknot.it.Database;
import dev.unknot.it.answer.ErrorKind;
import dev.unknot.it.fuzz.generate.Profile;
import dev.unknot.it.fuzz.generate.QueryGenerator;
import dev.unknot.it.fuzz.generate.Schema;
import dev.unknot.it.fuzz.generate.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/** Holds the rewrites of generated queries against the database's own driver. */
public final class Fuzzer {
  private static final int RESTART_SECONDS = 60;
  private static final int MOST_REFUSED_IN_A_ROW = 10;
  private static final int HANG_SECONDS = Integer.getInteger("it.hangSeconds", 60);

  private final Settings settings;
  private final Report report;
  private volatile Trial current;

  /** What a run looks for. */
  enum Aim {
    /** Rewrites with other answers. */
    REWRITES,
    /** Queries that the database answers in two ways, without Unknot. */
    ORACLE,
    /** Texts that crash MariaDB when a budget stops them. */
    STOPS
  }

  /**
   * What to run. A query depends only on the database, the profiles, the seed and its number.
   *
   * @param profiles taken in turn
   * @param largeEvery one schema in this many has a large table, and statistics
   */
  record Settings(
      Database database,
      List<Profile> profiles,
      long seed,
      Aim aim,
      int formsEvery,
      int largeEvery) {
    static final int LARGE_EVERY = 4;

    Schema schema(int number) {
      long mixed = mix(-1 - number / queriesPerSchema(), 0);
      boolean application = profile(number) == Profile.APPLICATION;
      Schema small =
          application ? Schema.ofApplication(database, mixed) : Schema.generate(database, mixed);
      // The other profiles nest subqueries deeply, and each level multiplies the time.
      return number / queriesPerSchema() % largeEvery == largeEvery - 1
          ? small.grown(application ? 400 : 48, mixed)
          : small;
    }

    /** Few, so that a run meets every type; more where a new database is dear. */
    int queriesPerSchema() {
      return database == Database.POSTGRES || database == Database.SPARK ? 100 : 40;
    }

    Sql query(Schema schema, int number, int draw) {
      return QueryGenerator.generate(schema, profile(number), mix(number, draw));
    }

    String name(int number) {
      return profile(number).name().toLowerCase(Locale.ROOT) + "-seed-" + seed + "-query-" + number;
    }

    private Profile profile(int number) {
      List<Profile> others = profiles.stream().filter(it -> it != Profile.APPLICATION).toList();
      // It has most of the rules, and so every third schema.
      boolean turn = others.size() < profiles.size() && number / queriesPerSchema() % 3 == 2;
      return others.isEmpty() || turn ? Profile.APPLICATION : others.get(number % others.size());
    }

    private long mix(int number, int draw) {
      return (seed * 1_000_000_007L + number) * 16 + draw;
    }
  }

  Fuzzer(Settings settings, Report report) {
    this.settings = settings;
    this.report = report;
  }

  /**
   * Stops after this many queries, or as soon as the time is up. A query that hangs ends the run
   * too, since nothing interrupts H2 while it prepares a statement.
   */
  void run(int first, int count, BooleanSupplier hasTime)
      throws ExecutionException, InterruptedException {
    FutureTask<Void> work =
        new FutureTask<>(
            () -> {
              runQueries(first, count, hasTime);
              return null;
            });
    Thread worker = new Thread(work, "fuzzer");
    worker.setDaemon(true);
    worker.start();
    Trial watched = null;
    String step = "";
    int seconds = 0;
    while (worker.isAlive()) {
      worker.join(1000);
      Trial trial = current;
      // By step, since a query may have many forms that each run into their time limit.
      String now = trial == null ? "" : trial.activity();
      seconds = trial != null && trial == watched && now.equals(step) ? seconds + 1 : 0;
      watched = trial;
      step = now;
      if (seconds > HANG_SECONDS) {
        watched.reportHang();
        return;
      }
    }
    work.get();
  }

  private void runQueries(int first, int count, BooleanSupplier hasTime)
      throws SQLException, InterruptedException {
    int number = first;
    int refused = 0;
    while (number < first + count && hasTime.getAsBoolean()) {
      Arena opened;
      try {
        opened = new Arena(settings.schema(number));
      } catch (SQLException e) {
        // An old version or a small build lacks some types and views. Their queries count as
        // invalid.
        if (++refused > MOST_REFUSED_IN_A_ROW || ErrorKind.of(e) == ErrorKind.CONNECTION) {
          throw e;
        }
        do {
          report.queries++;
          report.invalid.add("its tables: " + e.getMessage());
        } while (++number % settings.queriesPerSchema() != 0);
        continue;
      }
      refused = 0;
      try (Arena arena = opened) {
        boolean connected;
        do {
          connected = attempt(new Trial(settings, report, arena, number++));
        } while (connected
            && number < first + count
            && number % settings.queriesPerSchema() != 0
            && hasTime.getAsBoolean());
      }
    }
  }

  /** Whether the connections are still there. Some queries crash a server. */
  private boolean attempt(Trial trial) throws SQLException, InterruptedException {
    try {
      current = trial;
      trial.run();
      return true;
    } catch (SQLException e) {
      if (ErrorKind.of(e) != ErrorKind.CONNECTION) {
        throw new SQLException(trial + " ended the run", e);
      }
      current = null;
      trial.reportCrash(e);
      awaitRestart(settings.database());
      return false;
    }
  }

  /** Waits for a server that has crashed. */
  public static void awaitRestart(Database database) throws SQLException, InterruptedException {
    for (int second = 1; ; second++) {
      Thread.sleep(1000);
      try {
        database.scratch().close();
        return;
      } catch (SQLException e) {
        if (second == RESTART_SECONDS) {
          throw e;
        }
      }
    }
  }
}
