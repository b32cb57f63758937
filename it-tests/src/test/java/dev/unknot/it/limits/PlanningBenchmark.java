package dev.unknot.it.limits;

import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.tpc.Respelling;
import dev.unknot.it.tpc.Suite;
import dev.unknot.it.tpc.Tpcds;
import dev.unknot.sample.Loader;
import io.trino.tpcds.Scaling;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Planning from text to SQL, without the plan cache. {@link PlanningTimes} runs it. */
public class PlanningBenchmark {
  /** One shape at one size, with every valid rewrite applied. */
  @State(Scope.Benchmark)
  public static class Sized {
    @Param("H2")
    public Database database;

    @Param public Shape shape;

    @Param("30")
    public int size;

    private Request request;

    @Setup
    public void prepare() throws SQLException {
      try (Scratch scratch = Pair.create(database, 2000)) {
        request = new WarmCatalog(scratch).request(shape.sql(size), true);
        Outcome outcome = Planner.plan(request);
        if (!outcome.rewrite()) {
          throw new IllegalStateException(shape + " is not rewritten: " + outcome.reason());
        }
      }
    }
  }

  /** The TPC-DS queries in turn, in the default mode, with the row counts of scale 1. */
  @State(Scope.Benchmark)
  public static class Queries {
    @Param("H2")
    public Database database;

    private final List<Request> requests = new ArrayList<>();
    private int next;

    @Setup
    public void prepare() throws SQLException {
      try (Scratch scratch = database.scratch()) {
        Loader.load(
            scratch.raw(),
            Tpcds.tables(1).stream().map(table -> table.withRows(List.of())).toList(),
            Loader.Indexes.PRIMARY_AND_FOREIGN_KEYS);
        WarmCatalog catalog = new WarmCatalog(scratch, Queries::filled);
        for (Suite.Query query : Suite.TPCDS.queries()) {
          if (Respelling.missingFeature(query, database).isEmpty()) {
            Request request = catalog.request(Respelling.of(query, database), false);
            Outcome outcome = Planner.plan(request);
            if (outcome.planBefore().get().isEmpty()) {
              throw new IllegalStateException(query.name() + " is not bound: " + outcome.reason());
            }
            requests.add(request);
          }
        }
      }
    }

    /** Over empty tables, the planner would stop at its first estimate. */
    private static Table filled(QualifiedName name, Table empty) {
      long rows = new Scaling(1).getRowCount(io.trino.tpcds.Table.getTable(name.last().value()));
      return new Table(empty.identity(), empty.kind(), empty.fields(), empty.indexes(), rows, null);
    }
  }

  @Benchmark
  public Outcome shape(Sized sized) throws SQLException {
    return Planner.plan(sized.request);
  }

  @Benchmark
  public Outcome tpcds(Queries queries) throws SQLException {
    queries.next = (queries.next + 1) % queries.requests.size();
    return Planner.plan(queries.requests.get(queries.next));
  }
}
