package dev.unknot.it.fuzz;

import static dev.unknot.it.fuzz.generate.Dice.option;

import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.it.answer.Query;
import dev.unknot.it.cases.CaseFile;
import dev.unknot.it.fuzz.generate.Dice;
import dev.unknot.it.fuzz.generate.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Plans damaged statements. They are never run; the planner must only not throw, and not hang. */
final class Mangler {
  private static final int HANG_SECONDS = 30;

  private static final List<String> DEBRIS =
      List.of(
          "(",
          ")",
          ",",
          ".",
          ";",
          "'",
          "\"",
          "`",
          "[",
          "]",
          "{",
          "}",
          "?",
          "??",
          "*",
          "\\",
          "--",
          "#",
          "/*",
          "*/",
          "/*!",
          "/*+",
          "$$",
          "$a$",
          "$1",
          "::",
          ":x",
          "@v",
          "->>",
          "||",
          "<=>",
          "E'",
          "x'",
          "U&\"",
          "{d ",
          "{fn ",
          "1e",
          "0x",
          ".5.",
          "99999999999999999999",
          "-1",
          "0",
          "\0",
          "\n",
          "\u00a0",
          "\u00e9",
          "\ud83d",
          "SELECT",
          "FROM",
          "WHERE",
          "GROUP BY",
          "ORDER BY",
          "HAVING",
          "LIMIT",
          "OFFSET",
          "FETCH",
          "UNION",
          "WITH",
          "RECURSIVE",
          "AS",
          "JOIN",
          "NATURAL",
          "USING",
          "LATERAL",
          "ON",
          "NOT",
          "AND",
          "IN",
          "IS",
          "NULL",
          "CASE",
          "END",
          "BETWEEN",
          "EXISTS",
          "ALL",
          "DISTINCT",
          "OVER",
          "FILTER",
          "VALUES",
          "CAST(",
          "COLLATE",
          "INTERVAL",
          "ROLLUP(",
          "COUNT(*)",
          "SUM(",
          "()",
          "(SELECT",
          "t1.*");

  private final Fuzzer.Settings settings;
  private final Dice dice;

  Mangler(Fuzzer.Settings settings) {
    this.settings = settings;
    this.dice = new Dice(settings.seed());
  }

  /** The shortest text for each place that threw. */
  List<String> run(int count) throws SQLException, InterruptedException {
    List<Query> cases =
        CaseFile.all().stream().flatMap(f -> f.cases().stream()).map(c -> c.query()).toList();
    Schema schema = settings.schema(0);
    Map<String, String> faults = new LinkedHashMap<>();
    ExecutorService worker = Executors.newSingleThreadExecutor(Mangler::daemon);
    try (Arena arena = new Arena(schema)) {
      for (int number = 0; number < count; number++) {
        Query query =
            dice.percent(20) ? dice.pick(cases) : settings.query(schema, number, 0).toQuery();
        String text = mangle(query.sql());
        Request request = arena.referee().request(text, query.prepared() || dice.percent(30));
        Future<?> planning = worker.submit(() -> plan(request));
        try {
          planning.get(HANG_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
          faults.merge(place(e.getCause()), e.getCause() + "\n  " + text, Mangler::shorter);
        } catch (TimeoutException e) {
          faults.put("hung", "no outcome after " + HANG_SECONDS + " s\n  " + text);
          break;
        }
      }
    } finally {
      worker.shutdownNow();
    }
    return faults.entrySet().stream()
        .map(fault -> fault.getKey() + ": " + fault.getValue())
        .toList();
  }

  private static String plan(Request request) throws SQLException {
    return Planner.plan(request).planBefore().get() + Planner.roundTrip(request).reason();
  }

  private String mangle(String sql) {
    List<String> tokens = new ArrayList<>(List.of(sql.split("(?<=[ (),])|(?=[(),])")));
    for (int edits = dice.percent(70) ? 1 : dice.between(2, 5); edits > 0; edits--) {
      int at = dice.between(0, tokens.size() - 1);
      String token = tokens.get(at);
      tokens.set(
          at,
          dice.choose(
              option(20, () -> ""),
              option(20, () -> dice.pick(tokens)),
              option(25, () -> dice.pick(DEBRIS) + dice.pick("", " ") + token),
              option(15, () -> dice.pick(DEBRIS) + " "),
              option(8, () -> token.substring(0, dice.between(0, token.length()))),
              option(
                  8,
                  () ->
                      token + String.join("", tokens.subList(at, dice.between(at, tokens.size())))),
              option(
                  1,
                  () ->
                      (dice.pick("(", "NOT ", "(SELECT ", "- ", "1 + ", "CASE WHEN ")).repeat(5000)
                          + token)));
    }
    String text = String.join("", tokens);
    return dice.percent(8) ? text.substring(0, dice.between(0, text.length())) : text;
  }

  private static String place(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getClassName().startsWith("dev.unknot.")) {
        return frame.toString();
      }
    }
    return thrown.getClass().getName();
  }

  private static String shorter(String one, String other) {
    return one.length() <= other.length() ? one : other;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "planner");
    thread.setDaemon(true);
    return thread;
  }
}
