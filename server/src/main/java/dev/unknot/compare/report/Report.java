package dev.unknot.compare.report;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Method;
import dev.unknot.compare.Result;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Workload;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.run.control.Fingerprint;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole run. It holds no URL, since one may hold a password. */
public record Report(
    Instant started, Subject a, Subject b, Method method, Workload workload, List<Result> results) {
  /** The title of B when it is Unknot's text. */
  public static final String REWRITTEN = "rewritten";

  /**
   * What a side stands for.
   *
   * @param title such as "Rewritten"
   * @param database the product and its version
   */
  public record Subject(String title, String database, Lexicon syntax) {
    public static Subject of(String title, ReadSession session) throws SQLException {
      DatabaseMetaData about = session.raw().getMetaData();
      String version = about.getDatabaseProductVersion().split("[ -]", 2)[0];
      String name =
          session.product() == Product.MARIADB ? "MariaDB" : about.getDatabaseProductName();
      return new Subject(title, name + " " + version, session.lexicon());
    }
  }

  /** The same run with these results. */
  public Report with(List<Result> found) {
    return new Report(started, a, b, method, workload, List.copyOf(found));
  }

  /** How many were to be compared; more than there are results after a stop. */
  public int statements() {
    return workload.entries().size();
  }

  public boolean isComplete() {
    return results.size() == statements();
  }

  /** Whether every statement was skipped or failed. */
  public boolean foundNothing() {
    return count(Verdict.SKIPPED) + count(Verdict.FAILED) == results.size();
  }

  /** The id of a statement's shape. */
  public String idOf(Result result) {
    Entry entry = result.entry();
    return entry.load() != null ? entry.name() : Fingerprint.of(a.syntax().words(entry.sql())).id();
  }

  public long count(Verdict verdict) {
    return results.stream().filter(result -> result.verdict() == verdict).count();
  }

  public long count(Gain.Speed speed) {
    return results.stream().filter(result -> result.is(speed)).count();
  }

  /** The gains of the statements whose answers agree. */
  List<Gain> confirmedGains() {
    return results.stream()
        .filter(result -> result.verdict() == Verdict.SAME)
        .flatMap(result -> Stream.ofNullable(result.gain()))
        .filter(gain -> !gain.isBound())
        .toList();
  }

  /** Their geometric mean; null if there are none. */
  @Nullable Double meanGain() {
    List<Gain> gains = confirmedGains();
    double logs = gains.stream().mapToDouble(gain -> Math.log(gain.ratio())).sum();
    return gains.isEmpty() ? null : Double.valueOf(Math.exp(logs / gains.size()));
  }
}
