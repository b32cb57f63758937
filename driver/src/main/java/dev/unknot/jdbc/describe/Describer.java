package dev.unknot.jdbc.describe;

import dev.unknot.dialect.Engine;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.jspecify.annotations.Nullable;

/** Asks the database for the columns of a text, without running it. */
public final class Describer {
  private final Connection raw;
  private final Engine engine;
  private final DriverKind driver;

  public Describer(Connection raw, Engine engine) throws SQLException {
    this.raw = raw;
    this.engine = engine;
    this.driver = DriverKind.of(raw);
  }

  /**
   * Describes a text, leaving the caller's transaction as it was even if the text is wrong.
   *
   * @param values binds the markers, whose types can decide what the text means; null if {@code ?}
   *     is no marker
   */
  public Description describe(String sql, @Nullable Values values) throws SQLException {
    return engine.guarded(
        () -> {
          try (PreparedStatement statement = driver.prepare(raw, sql, values != null)) {
            if (values != null) {
              values.bindTo(statement);
            }
            ResultSetMetaData described = statement.getMetaData();
            if (described == null) {
              throw new SQLFeatureNotSupportedException("The driver gave no description.", "0A000");
            }
            return Description.read(described, driver);
          }
        });
  }

  /** Whether a label of the original would change with the values bound to its markers. */
  public boolean labelsVary(Description original) {
    return driver.pastesValues()
        && original.columns.stream().anyMatch(c -> c.isComputed() && c.label().contains("?"));
  }

  public Overlay overlay(Description original, Description form, boolean hasMarkers) {
    return new Overlay(original, form, engine.describesTypes(), hasMarkers);
  }

  /** Whether the failure says only that the text cannot be described, and not that it is wrong. */
  public static boolean isInconclusive(SQLException failure) {
    return failure instanceof SQLFeatureNotSupportedException || lacksMarkerTypes(failure);
  }

  /** Whether PostgreSQL could not tell a marker's type, or which operator it calls for. */
  public static boolean lacksMarkerTypes(SQLException failure) {
    return "42P18".equals(failure.getSQLState()) || "42725".equals(failure.getSQLState());
  }

  /** The values for the markers of one text. */
  @FunctionalInterface
  public interface Values {
    void bindTo(PreparedStatement statement) throws SQLException;
  }
}
