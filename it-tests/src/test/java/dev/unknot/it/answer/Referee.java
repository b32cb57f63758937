package dev.unknot.it.answer;

import com.mysql.cj.jdbc.JdbcConnection;
import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Comparison.Depth;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.sqlite.ProgressHandler;

/**
 * Runs a query in every way that Unknot could, and holds each against the database's own driver.
 * The scratch database owns the connections.
 */
public final class Referee {
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final int STEPS_BETWEEN_LOOKS = 100_000;
  private static final int AUTO_RUNS = 3;

  private final Scratch scratch;
  private final boolean generated;
  private final Connection raw;
  private Connection forced;
  private Connection auto;
  private Engine engine;
  private Long deadline;
  private volatile String activity = "";

  /**
   * What became of one query.
   *
   * @param explanation in {@code always}
   * @param forms the planner's alternatives
   * @param retyped how many of them have other column types, so that the driver must refuse them
   */
  public record Verdict(
      Explanation explanation, List<Form> forms, int retyped, List<Finding> findings) {}

  /** Generated queries may lose errors that values raise; cases may not. */
  public Referee(Scratch scratch, boolean generated) throws SQLException {
    this.scratch = scratch;
    this.generated = generated;
    this.raw = bounded(scratch.raw());
    if (scratch.database() == Database.SQLITE) {
      ProgressHandler.setHandler(raw, STEPS_BETWEEN_LOOKS, new Deadline());
    }
  }

  /** What it is doing, for another thread that finds it stuck. */
  public String activity() {
    return activity;
  }

  /** The answer of the database's own driver. */
  public Answer original(Query query) {
    activity = "running the original";
    return onRaw(query);
  }

  private Answer onRaw(Query query) {
    deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TIMEOUT_MILLIS);
    try {
      return Answer.of(raw, query);
    } finally {
      deadline = null;
    }
  }

  /** SQLite has no time limit of its own. */
  private final class Deadline extends ProgressHandler {
    @Override
    protected int progress() {
      return deadline != null && System.nanoTime() - deadline > 0 ? 1 : 0;
    }
  }

  /** Checks {@code always}, the SQL that it explains, each other form, and the round trip. */
  public Verdict judge(Query query, Answer original) throws SQLException {
    return judge(query, original, true);
  }

  /** The same; unless {@code thorough}, only the texts that the driver could send are run. */
  public Verdict judge(Query query, Answer original, boolean thorough) throws SQLException {
    Hearing hearing = new Hearing(query, original);
    Explanation explanation = hearing.throughDriver("always", forced());
    if (thorough && explanation.rewritten() && query.parameters().isEmpty()) {
      Answer explained = onRaw(query.withSql(explanation.sql()));
      hearing.compare("explained sql", Depth.TYPES, explained, explanation.toString());
    }
    if (original.failed() && !ErrorKind.of(original.failure()).comesFromRows()) {
      // It is the driver that keeps such errors, by having the database describe the original.
      return new Verdict(explanation, List.of(), 0, hearing.findings);
    }
    List<Form> forms = hearing.plan("planning", Planner::plan);
    for (Form form : forms) {
      if (thorough || !form.sql().equals(explanation.sql())) {
        hearing.runForm("form", form);
      }
    }
    int retyped = hearing.retyped;
    for (Form form : thorough ? hearing.plan("round trip", Planner::roundTrip) : List.<Form>of()) {
      hearing.runForm("round trip", form);
    }
    return new Verdict(explanation, forms, retyped, hearing.findings);
  }

  /** Checks only what the driver sends in {@code always}. */
  public Verdict judgeSent(Query query, Answer original) throws SQLException {
    Hearing hearing = new Hearing(query, original);
    return new Verdict(hearing.throughDriver("always", forced()), List.of(), 0, hearing.findings);
  }

  /** Whether a caller would see a difference in what {@code always} sends, with fallback on. */
  public boolean differsDespiteFallback(Query query, Answer original) throws SQLException {
    try (Connection connection = bounded(scratch.unknot("unknot.mode=always"))) {
      return new Comparison(scratch.database(), driverDepth(), query.ordered(), generated)
          .between(original, Answer.of(connection, query))
          .isPresent();
    }
  }

  /** Checks the default settings, several times over, since trials send other forms. */
  public List<Finding> judgeAuto(Query query, Answer original) throws SQLException {
    if (auto == null) {
      auto = bounded(scratch.unknot());
    }
    Hearing hearing = new Hearing(query, original);
    String context = hearing.throughDriver("auto", auto).toString();
    for (int run = 2; run <= AUTO_RUNS; run++) {
      hearing.compare("auto, run " + run, driverDepth(), Answer.of(auto, query), context);
    }
    return hearing.findings;
  }

  /** Has the planner read the catalogue again. The driver notices DDL by itself. */
  public void forgetTables() {
    engine = null;
  }

  /** A request to plan a text against this database, applying every valid rewrite. */
  public Request request(String sql, boolean prepared) throws SQLException {
    if (engine == null) {
      engine =
          Engines.open(raw, scratch.url(), null)
              .orElseThrow(() -> new SQLException("No dialect for " + scratch.database().id()));
    }
    Engine.Session session = engine.session();
    return new Request(sql, prepared, session.dialect(), engine.lookup(session), true, Set.of(), 0);
  }

  /** MySQL and MariaDB report table names and scales that depend on the plan they ran. */
  private Depth driverDepth() {
    return scratch.database().isMySqlFamily() ? Depth.LABELS : Depth.DETAILS;
  }

  private Connection forced() throws SQLException {
    if (forced == null) {
      forced = bounded(scratch.forced());
    }
    return forced;
  }

  /** Makes a runaway statement fail instead of holding up the run. */
  private Connection bounded(Connection connection) throws SQLException {
    String setting =
        switch (scratch.database()) {
          case H2 -> "SET QUERY_TIMEOUT " + TIMEOUT_MILLIS;
          // Tables without statistics look large, and compiling a plan takes seconds.
          case POSTGRES -> "SET jit = off; SET statement_timeout = " + TIMEOUT_MILLIS;
          case MARIADB -> "SET max_statement_time = " + TIMEOUT_MILLIS / 1000;
          case MYSQL -> "SET max_execution_time = " + TIMEOUT_MILLIS;
          case SPARK -> "SET spark.sql.thriftServer.queryTimeout = " + TIMEOUT_MILLIS / 1000;
          case SQLITE -> "PRAGMA busy_timeout = " + TIMEOUT_MILLIS;
        };
    try (Statement statement = connection.createStatement()) {
      statement.execute(setting);
    }
    return connection;
  }

  private interface Planning {
    Outcome apply(Request request) throws SQLException;
  }

  /**
   * The findings on one query. Only the first of each kind is kept, as the rest tend to echo it.
   */
  private final class Hearing {
    private final Query query;
    private final Answer original;
    private final List<Finding> findings = new ArrayList<>();
    private int retyped;

    Hearing(Query query, Answer original) {
      this.query = query;
      this.original = original;
    }

    Explanation throughDriver(String path, Connection swapped) throws SQLException {
      Explanation explanation;
      activity = "going through the driver in " + path;
      try {
        explanation = Explanation.of(swapped, query);
      } catch (SQLException | RuntimeException | StackOverflowError e) {
        thrown(path + ", explaining", e);
        explanation = new Explanation(false, query.sql(), "", "EXPLAIN REWRITE failed");
      }
      try {
        compare(path, driverDepth(), Answer.of(swapped, query), explanation.toString());
      } catch (RuntimeException | StackOverflowError e) {
        thrown(path, e);
      }
      return explanation;
    }

    List<Form> plan(String path, Planning planning) throws SQLException {
      activity = path;
      Request request = request(query.sql(), query.prepared()).withValues(query.boundValues());
      try {
        return List.copyOf(planning.apply(request).forms());
      } catch (RuntimeException | StackOverflowError e) {
        thrown(path, e);
        return List.of();
      }
    }

    void runForm(String path, Form form) throws SQLException {
      activity = "running a " + path + " by " + form.rules() + ": " + form.sql();
      Answer answer = onRaw(query.withSql(form.sql(), form.parameters()));
      boolean refused = !original.failed() && !answer.failed() && isRefused(form, answer);
      retyped += refused ? 1 : 0;
      String context = "sent:   " + form.sql() + "\nrules:  " + String.join(", ", form.rules());
      // A plan that no rule has seen is never sent, and is not kept from a temporary table.
      boolean unguarded = form.rules().isEmpty() && scratch.database().isMySqlFamily();
      compare(path, refused || unguarded ? Depth.VALUES : Depth.CLASSES, answer, context);
    }

    void compare(String path, Depth depth, Answer actual, String context) throws SQLException {
      if (actual.failed() && ErrorKind.of(actual.failure()) == ErrorKind.CONNECTION) {
        throw new SQLException("Lost the connection\n" + context, "08000", actual.failure());
      }
      Optional<Difference> difference =
          new Comparison(scratch.database(), depth, query.ordered(), generated)
              .between(original, actual);
      if (difference.isPresent() && actual.failed() && isOurFault(actual.failure())) {
        thrown(path, actual.failure());
      } else {
        difference.ifPresent(found -> add(new Finding(path, found, context)));
      }
    }

    /** Whether the driver sees other types when the form is described, and so never sends it. */
    private boolean isRefused(Form form, Answer answer) throws SQLException {
      if (scratch.database() == Database.SQLITE || types(original).equals(types(answer))) {
        return false;
      }
      return !scratch.database().isMySqlFamily()
          || !described(query.sql()).equals(described(form.sql()));
    }

    private void thrown(String path, Throwable thrown) {
      Throwable cause = rootCause(thrown);
      List<StackTraceElement> frames =
          Arrays.stream(cause.getStackTrace()).filter(Referee::isOurs).limit(6).toList();
      String place = frames.isEmpty() ? "" : " at " + frames.get(0);
      String kind = "threw " + cause.getClass().getSimpleName() + place;
      String trace = frames.stream().map(f -> "at " + f).collect(Collectors.joining("\n"));
      String message = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
      add(new Finding(path, new Difference(kind, message), trace));
    }

    private void add(Finding finding) {
      String kind = finding.difference().kind();
      if (findings.stream().noneMatch(earlier -> earlier.difference().kind().equals(kind))) {
        findings.add(finding);
      }
    }
  }

  /** On MySQL and MariaDB, the types of a result can differ from these. */
  private List<String> described(String sql) throws SQLException {
    try (PreparedStatement statement =
        scratch.database() == Database.MYSQL
            ? raw.unwrap(JdbcConnection.class).serverPrepareStatement(sql)
            : raw.prepareStatement(sql)) {
      return types(new Answer(Answer.columns(statement.getMetaData()), List.of(), null));
    }
  }

  private static List<String> types(Answer answer) {
    return answer.columns().stream().map(Referee::type).toList();
  }

  private static String type(Answer.Column column) {
    return switch (column.jdbcType()) {
      case Types.VARCHAR -> "text";
      case Types.DECIMAL, Types.NUMERIC -> column.typeName() + column.details().scale();
      default -> column.jdbcType() + column.typeName();
    };
  }

  /** Without fallback, the driver reports a fault of the planner as an SQLException. */
  private static boolean isOurFault(SQLException failure) {
    Throwable cause = rootCause(failure);
    return !(cause instanceof SQLException)
        && Arrays.stream(cause.getStackTrace())
            .filter(frame -> !frame.getClassName().startsWith("java."))
            .limit(1)
            .anyMatch(Referee::isOurs);
  }

  private static boolean isOurs(StackTraceElement frame) {
    return frame.getClassName().startsWith("dev.unknot.");
  }

  private static Throwable rootCause(Throwable thrown) {
    return thrown.getCause() == null ? thrown : rootCause(thrown.getCause());
  }
}
