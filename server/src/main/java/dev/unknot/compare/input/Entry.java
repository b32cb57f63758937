package dev.unknot.compare.input;

import dev.unknot.check.answer.Value;
import dev.unknot.guard.SessionSetting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement from a user's file.
 *
 * @param source the file and line
 * @param values for its markers; null if none are given
 * @param markerNames for each marker, the name or number that it had before it became a {@code ?}
 * @param load null unless it stands for a shape in a log or in statistics
 */
public record Entry(
    String name,
    String source,
    String sql,
    @Nullable List<Value> values,
    List<String> markerNames,
    Setup setup,
    @Nullable Load load) {
  /**
   * What its session had been told before it.
   *
   * @param obstacle why it cannot be run as it was meant; null if it can
   */
  public record Setup(List<SessionSetting> settings, @Nullable String obstacle) {
    public static final Setup NONE = new Setup(List.of(), null);
  }

  /**
   * All executions of its shape.
   *
   * @param share of the database's time, from 0 to 1
   */
  public record Load(long calls, double millis, double share) {}

  public Entry(String name, String source, String sql, @Nullable List<Value> values) {
    this(name, source, sql, values, List.of(), Setup.NONE, null);
  }

  public Entry with(String text, @Nullable List<Value> itsValues) {
    return new Entry(name, source, text, itsValues, markerNames, setup, load);
  }
}
