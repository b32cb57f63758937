package dev.unknot.it.stress;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.unknot.UnknotDataSource;
import dev.unknot.it.CountingSource;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Many threads on a small pool, while some of them cancel, time out, alter tables and kill. */
@Command(name = "stress.Stress", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Stress implements Callable<Integer> {
  private static final int THREADS = 32;
  private static final int CONNECTIONS = 8;
  private static final int PATIENCE_SECONDS = Integer.getInteger("it.hangSeconds", 60);

  /** The statements that Unknot keeps prepared on an H2 connection are fewer than this. */
  private static final int KEPT_ON_H2 = 12;

  /** It would report each killed connection with a stack trace. */
  private static final Logger POOL_LOG = Logger.getLogger("com.zaxxer.hikari");

  @Option(names = "--database", description = "Any of h2, postgres, mariadb and mysql.")
  String databases = "h2,postgres,mariadb,mysql";

  @Option(names = "--seconds", description = "For each database.")
  int seconds = 60;

  @Option(names = "--mode", description = "The value of unknot.mode.")
  String mode = "always";

  @Option(names = "--virtual", description = "Use virtual threads. Needs Java 21.")
  boolean virtual;

  private volatile boolean stopped;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Stress()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    boolean passed = true;
    for (Database database : Database.listOf(databases)) {
      Score score = run(database);
      System.out.println(database.id() + ": " + score);
      passed &= score.faults().isEmpty();
    }
    return passed ? 0 : 1;
  }

  Score run(Database database) throws Exception {
    if (database == Database.SQLITE) {
      throw new IllegalArgumentException("SQLite has no timeouts and no sessions to kill.");
    }
    POOL_LOG.setLevel(Level.SEVERE);
    Properties settings = new Properties();
    settings.setProperty("unknot.mode", mode);
    settings.setProperty("unknot.fallback", "false");
    Score score = new Score();
    try (Scratch scratch = database.scratch();
        HikariDataSource pool = new HikariDataSource()) {
      CountingSource source = new CountingSource(() -> DriverManager.getConnection(scratch.url()));
      pool.setDataSource(new UnknotDataSource(source.dataSource(), settings));
      pool.setMaximumPoolSize(CONNECTIONS);
      // HikariCP does not know the codes by which H2 reports a closed session.
      pool.setExceptionOverride(new EvictKilledSessions());
      List<Thread> threads = start(new Roles(scratch, pool, source, score), score);
      watch(source, score);
      if (allEnd(threads, score)) {
        checkForLeaks(database, pool, source, score);
      }
    }
    return score;
  }

  private List<Thread> start(Roles roles, Score score) throws ReflectiveOperationException {
    stopped = false;
    ThreadFactory factory = virtual ? virtualThreads() : Executors.defaultThreadFactory();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int number = i;
      threads.add(factory.newThread(() -> play(roles, number, score)));
    }
    threads.forEach(Thread::start);
    return threads;
  }

  private void play(Roles roles, int number, Score score) {
    Random random = new Random(number);
    while (!stopped) {
      try {
        // Lets a waiting thread have the connection, and a virtual thread the carrier.
        Thread.sleep(1);
        roles.step(number, random);
      } catch (SQLException e) {
        score.failed(e);
      } catch (InterruptedException | RuntimeException | Error e) {
        score.fault(e + " at " + Score.whereInUnknot(e));
      }
    }
  }

  /** On a slow machine the run goes on until everything has happened at least once. */
  private void watch(CountingSource source, Score score) throws InterruptedException {
    for (int second = 0; second < seconds + PATIENCE_SECONDS; second++) {
      if (second >= seconds && score.missing().isEmpty()) {
        break;
      }
      Thread.sleep(1000);
      source.forgetClosed();
    }
    stopped = true;
    score.missing().forEach(event -> score.fault("Never happened: " + event));
  }

  private static boolean allEnd(List<Thread> threads, Score score) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    boolean ended = true;
    for (Thread thread : threads) {
      TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      if (thread.isAlive()) {
        score.fault("A thread is stuck at " + Arrays.toString(thread.getStackTrace()));
        ended = false;
      }
    }
    return ended;
  }

  private static void checkForLeaks(
      Database database, HikariDataSource pool, CountingSource source, Score score) {
    int borrowed = pool.getHikariPoolMXBean().getActiveConnections();
    int open = source.openStatements();
    if (borrowed > 0 || open > (database == Database.H2 ? KEPT_ON_H2 * CONNECTIONS : 0)) {
      score.fault("Leaked: %d connections, %d statements".formatted(borrowed, open));
    }
  }

  private static final class EvictKilledSessions implements SQLExceptionOverride {
    @java.lang.Override
    public Override adjudicate(SQLException failure) {
      return List.of(90007, 90098, 90121).contains(failure.getErrorCode())
          ? Override.MUST_EVICT
          : Override.CONTINUE_EVICT;
    }
  }

  private static ThreadFactory virtualThreads() throws ReflectiveOperationException {
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    return (ThreadFactory)
        Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
  }
}
