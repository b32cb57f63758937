package dev.unknot.demo;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One statement, timed on two connections.
 *
 * @param answer the first answer of the raw connection
 * @param difference how a run's answer departed from it, if any did
 */
public record Race(Answer answer, Optional<String> difference, Times raw, Times unknot) {
  private static final int MAX_RUNS = 15;
  private static final int MIN_RUNS = 2;
  private static final double MILLIS_PER_SIDE = 2500;

  /** Interleaves the runs: the side that has had less time goes next. */
  public static Race run(String sql, Connection raw, Connection unknot) throws SQLException {
    List<Double> rawMillis = new ArrayList<>();
    List<Double> unknotMillis = new ArrayList<>();
    List<Answer> answers = new ArrayList<>();
    while (needsMore(rawMillis) || needsMore(unknotMillis)) {
      boolean rawNext =
          !needsMore(unknotMillis)
              || (needsMore(rawMillis) && total(rawMillis) <= total(unknotMillis));
      answers.add(rawNext ? timed(raw, sql, rawMillis) : timed(unknot, sql, unknotMillis));
    }
    Answer first = answers.get(0);
    Optional<String> difference =
        answers.stream().flatMap(other -> first.differenceTo(other).stream()).findFirst();
    return new Race(first, difference, new Times(rawMillis), new Times(unknotMillis));
  }

  /** How many times faster the median run was through Unknot. */
  public double gain() {
    return raw.median() / unknot.median();
  }

  private static boolean needsMore(List<Double> millis) {
    return millis.size() < MIN_RUNS
        || (millis.size() < MAX_RUNS && total(millis) < MILLIS_PER_SIDE);
  }

  private static double total(List<Double> millis) {
    return millis.stream().mapToDouble(Double::doubleValue).sum();
  }

  private static Answer timed(Connection connection, String sql, List<Double> millis)
      throws SQLException {
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      Answer answer = Answer.read(result);
      millis.add((System.nanoTime() - start) / 1e6);
      return answer;
    }
  }

  /** Each run's time from sending the text to reading the last row, in the order they ran. */
  public record Times(List<Double> millis) {
    /** The median, in milliseconds. */
    public double median() {
      List<Double> sorted = millis.stream().sorted().toList();
      return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
  }
}
