package dev.unknot.it.bench;

import dev.unknot.choose.Form;
import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Comparison.Depth;
import dev.unknot.it.answer.Difference;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.it.tpc.TieGroups;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Times the contenders on one statement, checks their answers, and prints what it finds. */
final class Contest {
  /** Who is timed. */
  enum Contender {
    RAW,
    UNKNOT,
    REFERENCES,
    CALCITE
  }

  /** How to run. */
  record Rules(Set<Contender> contenders, double capMillis, boolean showsForms) {}

  private static final double SLOW_MILLIS = 1000;
  private static final int UNSETTLED_RUNS = 14;
  private static final double SETTLING_MILLIS = 12_000;
  private static final int LEAST_TURNS = 2;
  private static final int MOST_TURNS = 10;

  private final Rules rules;
  private final Store store;
  private final Workload workload;
  private final Workload.Item item;
  private final Query query;
  private final List<String> notes = new ArrayList<>();
  private double raw;

  /** The original's answer or, if that did not finish, a reference rewrite's. */
  private Answer expected;

  private boolean expectsOriginal;

  Contest(Rules rules, Store store, Workload workload, Workload.Item item) {
    this.rules = rules;
    this.store = store;
    this.workload = workload;
    this.item = item;
    this.query = item.query();
  }

  /**
   * Empty if the database refuses the original.
   *
   * @param earlier gives the times of the contenders that are left out
   */
  Optional<Result> run(Connection unknot, Result earlier) throws SQLException {
    raw = earlier.raw();
    if (has(Contender.RAW)) {
      Timing original = time(query, rules.capMillis);
      if (original.failed()) {
        print("%-22s left out: %s", item.name(), firstLine(original.answer().failure()));
        return Optional.empty();
      }
      raw = original.millis();
      expected = original.answer();
      expectsOriginal = expected != null;
    }
    double reference = has(Contender.REFERENCES) ? references() : earlier.reference();
    double calcite = has(Contender.CALCITE) ? calcite() : earlier.calcite();
    List<Timing> runs = new ArrayList<>();
    double settled = has(Contender.UNKNOT) ? settle(unknot, runs) : earlier.settled();
    Result result =
        new Result(
            earlier.cell(),
            item.name(),
            raw,
            runs.isEmpty() ? earlier.first() : runs.get(0).millis(),
            settled,
            Math.min(reference, raw),
            calcite,
            runs.isEmpty() ? earlier.answer() : check(runs));
    report(result, runs);
    if (rules.showsForms) {
      print("    why: %s", Explanation.of(unknot, query).reason());
      showForms();
    }
    return Optional.of(result);
  }

  private double settle(Connection unknot, List<Timing> runs) {
    double spent = 0;
    while (runs.size() < UNSETTLED_RUNS && spent < SETTLING_MILLIS) {
      runs.add(Timing.once(unknot, query, rules.capMillis));
      spent += runs.get(runs.size() - 1).millis();
    }
    List<Timing> settled = Timing.repeated(unknot, query, rules.capMillis, store.leastRuns());
    runs.addAll(settled);
    return recheck(unknot, Timing.best(settled).millis(), runs);
  }

  /**
   * What looks like a loss may be a busy moment, or a slow statement whose trials are not over.
   * After those, both run again in turns, and only these times count.
   */
  private double recheck(Connection unknot, double settled, List<Timing> runs) {
    if (!has(Contender.RAW) || settled + 2 <= 1.05 * (raw + 2)) {
      return settled;
    }
    while (runs.size() < UNSETTLED_RUNS) {
      runs.add(Timing.once(unknot, query, rules.capMillis));
    }
    List<Timing> originals = new ArrayList<>();
    List<Timing> ours = new ArrayList<>();
    double spent = 0;
    while (ours.size() < LEAST_TURNS || (ours.size() < MOST_TURNS && spent < SLOW_MILLIS)) {
      originals.add(Timing.once(store.raw(), query, rules.capMillis));
      ours.add(Timing.once(unknot, query, rules.capMillis));
      spent += ours.get(ours.size() - 1).millis();
    }
    runs.addAll(ours);
    raw = Timing.best(originals).millis();
    return Timing.best(ours).millis();
  }

  /** The best of the original and those of its references that give its answer. */
  private double references() {
    double best = Double.isNaN(raw) ? rules.capMillis : raw;
    List<String> times = new ArrayList<>();
    for (String sql : item.references()) {
      Timing timing = time(query.withSql(sql), Math.min(rules.capMillis, 2 * best + 50));
      if (expected == null && !timing.failed()) {
        expected = timing.answer();
      }
      String fault = fault(timing);
      best = fault.isEmpty() && !timing.capped() ? Math.min(best, timing.millis()) : best;
      times.add(show(timing) + fault);
    }
    if (rules.showsForms && !times.isEmpty()) {
      notes.add("references: " + String.join(", ", times));
    }
    return item.references().isEmpty() && !workload.isShop() ? Double.NaN : best;
  }

  /** The raw time where Calcite fails or changes the answer. */
  private double calcite() {
    Peer peer = Peer.calcite();
    String sql;
    try {
      sql =
          workload.isShop()
              ? peer.rewrite(Shop.withViews(query.sql()), Shop.tables(), store.database(), true)
              : peer.rewrite(query.sql(), store.tables(), store.database(), false);
    } catch (Exception | AssertionError | StackOverflowError e) {
      notes.add("calcite has no rewrite: " + firstLine(e));
      return raw;
    }
    Timing timing = time(query.withSql(sql), rules.capMillis);
    String fault = fault(timing);
    if (!fault.isEmpty() || rules.showsForms) {
      notes.add("calcite" + fault + (rules.showsForms ? ": " + sql.replace('\n', ' ') : ""));
    }
    return fault.isEmpty() ? timing.millis() : raw;
  }

  private void showForms() throws SQLException {
    Engine engine = Engines.open(store.raw(), store.url(), null).orElseThrow();
    Engine.Session session = engine.session();
    double millisPerRow = session.dialect().execution().speeds().nanosPerRow() / 1e6;
    double cap = Double.isNaN(raw) ? rules.capMillis : Math.min(rules.capMillis, 3 * raw + 200);
    Request request =
        new Request(
            query.sql(),
            query.prepared(),
            session.dialect(),
            engine.lookup(session),
            false,
            Set.of(),
            0);
    Outcome outcome = Planner.plan(request.withValues(query.boundValues()));
    print(
        "    original: estimate %.1f ms; rewrite=%s",
        outcome.originalCost() * millisPerRow, outcome.rewrite());
    for (Form form : outcome.forms()) {
      Timing timing = time(query.withSql(form.sql(), form.parameters()), cap);
      print(
          "    form: %s ms%s, estimate %.1f ms, %s%n      %s",
          show(timing), fault(timing), form.cost() * millisPerRow, form.recipe(), form.sql());
    }
  }

  private String check(List<Timing> runs) {
    String verdict = "unchecked";
    Set<List<List<Object>>> seen = new HashSet<>();
    for (Timing run : runs) {
      if (run.failed()) {
        notes.add("unknot failed: " + firstLine(run.answer().failure()));
        return Result.WRONG;
      }
      if (expected != null && !run.capped() && seen.add(run.answer().rows())) {
        Optional<Difference> found =
            difference(run.answer(), expectsOriginal ? Depth.LABELS : Depth.VALUES);
        if (found.isPresent()) {
          notes.add("unknot differs in " + found.get().kind() + ": " + found.get().detail());
          return Result.WRONG;
        }
        verdict = "same";
      }
    }
    return verdict;
  }

  private String fault(Timing timing) {
    if (timing.failed()) {
      return " (failed: " + firstLine(timing.answer().failure()) + ")";
    }
    boolean differs =
        expected != null
            && !timing.capped()
            && difference(timing.answer(), Depth.VALUES).isPresent();
    return differs ? " (another answer)" : "";
  }

  private Optional<Difference> difference(Answer actual, Depth depth) {
    Optional<Difference> found =
        Comparison.of(store.database(), query.ordered()).to(depth).between(expected, actual);
    boolean inRows = found.filter(it -> it.kind().endsWith("rows")).isPresent();
    return inRows && workload.isTpc() && differsInTiesOnly(actual) ? Optional.empty() : found;
  }

  private boolean differsInTiesOnly(Answer actual) {
    int seconds = (int) (10 * rules.capMillis / 1000) + 1;
    try {
      return TieGroups.of(store.database(), store.raw(), query.sql(), expected, seconds)
          .allow(actual.rows());
    } catch (SQLException | TimeoutException e) {
      notes.add("could not tell ties from wrong rows: " + firstLine(e));
      return false;
    }
  }

  private void report(Result result, List<Timing> runs) {
    print(
        "%-22s raw %7.1f  unknot %7.1f %7s  ref %7.1f %7s  calcite %7s  %-9s runs %s%s%s",
        item.name(),
        raw,
        result.settled(),
        Summary.times(result.gain(result.settled())),
        result.reference(),
        Summary.times(result.gain(result.reference())),
        Summary.times(result.gain(result.calcite())),
        result.answer(),
        runs.stream().map(Contest::show).collect(Collectors.joining(" ")),
        result.settlesSlower() ? "  SLOWER" : "",
        result.startsSlowly() ? "  SLOW START" : "");
    notes.forEach(note -> print("    %s", note));
  }

  private Timing time(Query text, double capMillis) {
    return Timing.best(Timing.repeated(store.raw(), text, capMillis, store.leastRuns()));
  }

  private boolean has(Contender contender) {
    return rules.contenders.contains(contender);
  }

  private static String show(Timing timing) {
    return (timing.capped() ? ">" : "")
        + String.format(Locale.ROOT, timing.millis() < 10 ? "%.1f" : "%.0f", timing.millis());
  }

  private static String firstLine(Throwable failure) {
    String line = failure.toString().lines().findFirst().orElse("");
    return line.substring(0, Math.min(line.length(), 200));
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values).replace(" NaN", "   -"));
  }
}
