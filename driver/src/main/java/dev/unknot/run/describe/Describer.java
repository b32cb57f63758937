package dev.unknot.run.describe;

import dev.unknot.dialect.DriverKind;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Failures;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Types;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks the database for the columns of a text, without reading a row. */
public final class Describer {
  private static final Pattern TERMINATOR =
      Pattern.compile(";(?:[\\s;]++|--[^\\n']*+|/\\*[^*']*+\\*/)*+\\z");
  private static final Pattern BOUND_LIMIT = Pattern.compile("(?i)\\b(LIMIT|OFFSET)\\s*\\?");

  private final Connection raw;
  private final Engine engine;
  private final DriverKind driver;

  public Describer(Connection raw, Engine engine) throws SQLException {
    this.raw = raw;
    this.engine = engine;
    this.driver = DriverKind.of(raw);
  }

  /** Describes a text, leaving the caller's transaction as it was even if the text is wrong. */
  public Description describe(Subject subject) throws SQLException {
    String text = TERMINATOR.matcher(subject.sql()).replaceFirst("");
    String withoutRows = engine.withoutRows(text);
    if (withoutRows != null) {
      return engine.guarded(() -> byRunning(withoutRows, subject));
    }
    return engine.guarded(
        () -> driver.describesByRunning() ? byEmptyResult(text, subject) : byPreparing(subject));
  }

  /**
   * The types that a query without rows has when it runs with its values; null if it is refused.
   */
  public @Nullable Signature typesOf(Subject withoutRows) throws SQLException {
    try {
      return engine.guarded(
          () -> {
            Description described =
                withoutRows.isPrepared()
                    ? byRunningPrepared(withoutRows.sql(), withoutRows, true)
                    : byRunning(withoutRows.sql(), withoutRows);
            return Signature.of(described.metaData());
          });
    } catch (SQLException e) {
      if (!engine.allowsFallback(e)) {
        throw e;
      }
      return null;
    }
  }

  private Description byRunning(String sql, Subject subject) throws SQLException {
    if (!subject.isPrepared()) {
      try (Statement statement = raw.createStatement()) {
        subject.watch(statement);
        return Description.read(statement.executeQuery(sql).getMetaData(), driver);
      }
    }
    Description described = byRunningPrepared(sql, subject, true);
    if (subject.markers() > 0) {
      // The database sees values and no markers, so NULL stands in for them to show where they go.
      String limited = BOUND_LIMIT.matcher(sql).replaceAll("$1 1");
      described.labelsHoldValues =
          byRunningPrepared(limited, subject, false).columns.stream()
              .anyMatch(column -> column.label().contains("NULL"));
    }
    return described;
  }

  private Description byRunningPrepared(String sql, Subject subject, boolean withValues)
      throws SQLException {
    try (PreparedStatement statement = raw.prepareStatement(sql)) {
      for (int marker = 1; marker <= subject.markers(); marker++) {
        statement.setNull(marker, Types.NULL);
      }
      if (withValues) {
        subject.bindTo(statement);
      }
      subject.watch(statement);
      return Description.read(statement.executeQuery().getMetaData(), driver);
    }
  }

  private Description byPreparing(Subject subject) throws SQLException {
    try (PreparedStatement statement = driver.prepareToDescribe(raw, subject.sql())) {
      subject.bindTo(statement);
      ResultSetMetaData described = statement.getMetaData();
      if (described == null) {
        throw new SQLFeatureNotSupportedException("The driver gave no description.", "0A000");
      }
      return Description.read(described, driver);
    }
  }

  /**
   * PostgreSQL checks privileges only as a statement starts, and its driver's own way to describe
   * leaves a named statement behind, which fails the caller's after a DDL. So the text is run under
   * a false condition; the OFFSET keeps the server from even planning it.
   */
  private Description byEmptyResult(String text, Subject subject) throws SQLException {
    String sql = "SELECT * FROM (SELECT * FROM (" + text + "\n) a OFFSET 0) b WHERE false";
    if (!subject.isPrepared()) {
      return byRunning(sql, subject);
    }
    try (PreparedStatement statement = raw.prepareStatement(sql)) {
      driver.keepUnnamed(statement);
      for (int marker = 1; marker <= subject.markers(); marker++) {
        statement.setNull(marker, Types.OTHER);
      }
      subject.bindTo(statement);
      subject.watch(statement);
      return Description.read(statement.executeQuery().getMetaData(), driver);
    }
  }

  /** Whether a label of the original would change with the values bound to its markers. */
  public boolean labelsVary(Description original) {
    return original.labelsHoldValues
        || (driver.pastesValues()
            && original.columns.stream().anyMatch(c -> c.isComputed() && c.label().contains("?")));
  }

  public Overlay overlay(Description original, Description form, boolean hasMarkers) {
    return new Overlay(original, form, engine.describesTypes(), hasMarkers);
  }

  /** Whether the failure says only that the text cannot be described, and not that it is wrong. */
  public static boolean isInconclusive(SQLException failure) {
    return failure instanceof SQLFeatureNotSupportedException || lacksMarkerTypes(failure);
  }

  /** Whether the database could not tell a marker's type or operator, or needs a LIMIT's value. */
  public static boolean lacksMarkerTypes(SQLException failure) {
    return Failures.hasState(failure, "42P18", "42725", "42K0E");
  }

  /** A text to describe, on behalf of a caller's statement. */
  public interface Subject {
    String sql();

    /** Whether {@code ?} is a marker. */
    boolean isPrepared();

    int markers();

    /** Binds the markers that have values, whose types can decide what the text means. */
    void bindTo(PreparedStatement statement) throws SQLException;

    /** Puts a statement that could wait for a lock under the caller's timeout and cancel. */
    void watch(Statement statement) throws SQLException;
  }
}
