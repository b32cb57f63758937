package dev.unknot.it.overhead;

import dev.unknot.dialect.Engine;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.jdbc.forward.Forwarding;
import dev.unknot.run.Course;
import dev.unknot.run.Query;
import dev.unknot.run.RewritingRouter;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The CPU time from a text whose plan is cached to the SQL to send, with the bookkeeping after. */
final class Cached {
  private static final double TARGET_MICROS = 10;
  private static final int SETTLING_RUNS = 30;
  private static final int BATCH = 200;

  private final Report report;
  private final long nanos;

  Cached(Report report, long nanos) {
    this.report = report;
    this.nanos = nanos;
  }

  void run(List<Database> databases) throws Exception {
    report.table(
        "Cached planning: CPU time without calls to the database",
        "Database",
        "Sent",
        "Characters",
        "Median us",
        "Quartiles",
        "Target");
    for (Database database : databases) {
      try (Scratch scratch = database.scratch()) {
        Tables.fill(scratch.raw(), 3 * Tables.SMALL);
        measure(scratch, Tables.SLOW + " WHERE c.id = 1", false);
        measure(scratch, Tables.SLOW, true);
        measure(scratch, widened(Tables.SLOW), true);
      }
    }
  }

  /** As long as an ORM makes it. */
  private static String widened(String sql) {
    StringBuilder columns = new StringBuilder();
    for (int i = 0; columns.length() < 1900; i++) {
      columns.append(", c.credit AS customer_credit_of_an_earlier_period_").append(i);
    }
    return sql.replace(" FROM customer", columns + " FROM customer");
  }

  private void measure(Scratch scratch, String sql, boolean rewritten) throws Exception {
    Connection connection = scratch.unknot("unknot.fallback=false");
    Samples micros = new Samples();
    try (Statement statement = connection.createStatement()) {
      long fastest = Long.MAX_VALUE;
      for (int i = 0; i < SETTLING_RUNS; i++) {
        long start = System.nanoTime();
        Tables.read(statement.executeQuery(sql));
        fastest = Math.min(fastest, System.nanoTime() - start);
      }
      Statement raw = (Statement) Forwarding.behind(statement);
      Replay replay = new Replay(offline(connection), raw, sql, rewritten, fastest);
      for (WarmUp warmUp = new WarmUp(nanos); warmUp.goesOn(); ) {
        replay.micros();
      }
      long end = System.nanoTime() + nanos / 3;
      do {
        micros.add(replay.micros());
      } while (System.nanoTime() < end);
    }
    report.row(
        scratch.database().id(),
        rewritten ? "Rewritten" : "As written",
        Integer.toString(sql.length()),
        micros.median(2),
        micros.quartiles(2),
        report.target(micros.median(), TARGET_MICROS, 0));
  }

  /** The connection's router, which now takes the session and the tables to be unchanged. */
  private static RewritingRouter offline(Connection connection) throws Exception {
    RewritingRouter router = (RewritingRouter) field(connection, "opened").get(connection);
    Engine real = (Engine) field(router, "engine").get(router);
    Engine.Session session = real.session();
    Object remembering =
        Proxy.newProxyInstance(
            Engine.class.getClassLoader(),
            new Class<?>[] {Engine.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "session" -> session;
                  case "stillHold" -> true;
                  default -> method.invoke(real, arguments);
                });
    field(router, "engine").set(router, remembering);
    return router;
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Asks what a statement asks, and reports the time that its real runs took. */
  private record Replay(
      RewritingRouter router, Statement raw, String sql, boolean rewritten, long runNanos) {
    double micros() throws SQLException {
      // An application that builds its texts has none whose hash is known.
      String[] texts = new String[BATCH];
      for (int i = 0; i < BATCH; i++) {
        texts[i] = new String(sql.toCharArray());
      }
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      for (String text : texts) {
        if (!router.isCandidate(text) || isRewritten(text) != rewritten) {
          throw new IllegalStateException("The other text was chosen for " + sql);
        }
      }
      return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e3 / BATCH;
    }

    private boolean isRewritten(String text) throws SQLException {
      Course course = router.course(new Query(text, null, 0, ours -> {}));
      if (!course.staysAsWritten()) {
        course.open(raw, true);
      }
      while (course.move().isTentative()) {
        course.overran();
      }
      course.answered(runNanos, Long.MAX_VALUE, 0);
      return course.rewrite() != null;
    }
  }
}
