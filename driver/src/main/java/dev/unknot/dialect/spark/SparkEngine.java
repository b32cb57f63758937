package dev.unknot.dialect.spark;

import dev.unknot.dialect.CachedCatalog;
import dev.unknot.dialect.Databases;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Version;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** A connection to Spark's Thrift server. There are no transactions to protect. */
public final class SparkEngine implements Engine {
  /** What Hive's driver reports for a cancelled statement. */
  private static final String CANCELLED = "01000";

  private static final Pattern STOPPED_JOB =
      Pattern.compile("\\[SPARK_JOB_CANCELLED]|SparkContext (was|has been) shut ?down");

  /**
   * The error's class is the first thing in brackets; the statement's own text comes later. Spark
   * looks only one level up for a name, and reports a column further out as unknown.
   */
  private static final Pattern REFUSED_CORRELATION =
      Pattern.compile(
          "[^\\[]*+\\[(UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY|UNRESOLVED_COLUMN"
              + "|SCALAR_SUBQUERY_IS_IN_GROUP_BY_OR_AGGREGATE_FUNCTION)[.\\]]");

  private final SparkSettings.Reader settings;
  private final CachedCatalog<?> catalog;

  public SparkEngine(Connection raw, Databases.Entry database, Version version) {
    Queries queries = new Queries(raw);
    this.settings = new SparkSettings.Reader(queries, version);
    this.catalog = new CachedCatalog<>(new SparkCatalog(queries, settings), database);
  }

  @Override
  public Session session() throws SQLException {
    SparkSettings now = settings.read();
    return new Session(now.dialect(), now.scope(), null, Snapshot.CURRENT, 0);
  }

  @Override
  public CachedCatalog<?> catalog() {
    return catalog;
  }

  @Override
  public boolean allowsFallback(SQLException failure) {
    return !isInterruption(failure);
  }

  static boolean isInterruption(SQLException failure) {
    return Failures.isInterruption(failure)
        || Failures.hasState(failure, CANCELLED)
        || STOPPED_JOB.matcher(String.valueOf(failure.getMessage())).find();
  }

  @Override
  public boolean refusesCorrelation(SQLException failure) {
    return REFUSED_CORRELATION.matcher(String.valueOf(failure.getMessage())).lookingAt();
  }

  /** The optimizer drops all that is below the limit, before it folds any constant. */
  @Override
  public String withoutRows(String query) {
    // A backslash at the end of a comment would swallow one line break.
    return "SELECT * FROM (" + query + "\n\n) LIMIT 0";
  }

  @Override
  public TimeLimiter newLimiter() {
    return new SparkLimiter(settings);
  }

  @Override
  public boolean isInTransaction() {
    return false;
  }
}
