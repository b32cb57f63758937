package dev.unknot.it.bench;

import static java.lang.Double.NaN;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.bench.Contest.Contender;
import dev.unknot.sample.Loader;
import dev.unknot.sample.SampleTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark's command line. It exits with 1 if Unknot gave a wrong answer. */
@Command(
    name = "run.sh bench.Benchmark",
    description = "Times the raw driver, Unknot, reference rewrites and Calcite in one run.",
    showDefaultValues = true,
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  private static final int WARM_UP_STATEMENTS = 60;
  private static final int WARM_UP_RUNS = 30;
  private static final int WARM_UP_ON_SPARK = 10;

  @Option(names = "--scale", description = "The scale of the TPC-H tables.")
  private double scale = 0.05;

  @Option(names = "--tpcds-scale", description = "The scale of the TPC-DS tables.")
  private double tpcdsScale = 0.01;

  @Option(
      names = "--shop-scale",
      description = "How many times its usual rows the shop has: 1 or 10.")
  private int shopScale = 1;

  @Option(
      names = {"-d", "--database"},
      split = ",",
      description = "The databases to run on.")
  private List<Database> databases = Database.allAvailable();

  @Option(
      names = {"-i", "--indexes"},
      split = ",",
      description = "pk for primary keys only, fk for foreign keys indexed too.")
  private List<Store.Indexes> indexes = List.of(Store.Indexes.values());

  @Option(
      names = {"-s", "--suite"},
      split = ",",
      description =
          "Of shop, shop_fast, shop_further, shop_writes, slow, fast, fresh, tpch and tpcds.")
  private List<Workload> workloads =
      List.of(Workload.SHOP, Workload.SHOP_FAST, Workload.SLOW, Workload.FAST);

  @Option(
      names = {"-c", "--case"},
      split = ",",
      description = "Only the cases with these names, such as nested-count or q17.")
  private List<String> names = List.of();

  @Option(names = "--cap", description = "The seconds after which a run is stopped.")
  private double capSeconds = 6;

  @Option(
      names = {"-t", "--time"},
      split = ",",
      description = "The contenders: raw, unknot, references, calcite.")
  private List<Contender> contenders =
      List.of(Contender.RAW, Contender.UNKNOT, Contender.REFERENCES);

  @Option(names = "--forms", description = "Also time and print each form that the planner offers.")
  private boolean showsForms;

  @Option(names = "--csv", description = "Where the results are written.")
  private Path csv = Path.of("it-tests/target/benchmark.csv");

  @Option(
      names = "--reuse",
      description = "Earlier results at this scale, for the contenders that are not timed now.")
  private Path reused;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  private boolean help;

  private final List<Result> results = new ArrayList<>();
  private List<Result> earlier = List.of();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws SQLException, IOException {
    if (contenders.contains(Contender.CALCITE)) {
      Peer.calcite();
    }
    earlier = reused == null ? List.of() : Result.read(reused);
    List<Workload> onTpch =
        workloads.stream().filter(it -> it != Workload.TPCDS && !it.isShop()).toList();
    for (Database database : databases) {
      runShop(database, workloads.stream().filter(Workload::isShop).toList());
      if (!onTpch.isEmpty()) {
        run(database, DataSet.tpch(scale), onTpch);
      }
      if (workloads.contains(Workload.TPCDS)) {
        run(database, DataSet.tpcds(tpcdsScale), List.of(Workload.TPCDS));
      }
    }
    if (results.isEmpty()) {
      System.err.println("No case ran; check --suite and --case.");
      return 2;
    }
    System.out.printf("%n%s%nWritten to %s%n", Summary.table(results), csv);
    return results.stream().anyMatch(it -> it.answer().equals(Result.WRONG)) ? 1 : 0;
  }

  private void runShop(Database database, List<Workload> suites) throws SQLException, IOException {
    List<Workload.Item> all = suites.stream().flatMap(it -> items(it, database).stream()).toList();
    if (all.isEmpty() || database == Database.SPARK) {
      return;
    }
    try (Scratch scratch = database.scratch()) {
      scratch.execute(Shop.empty(database));
      warmUp(scratch, all);
    }
    try (Store store =
        new Store(database, new DataSet("shop_" + shopScale, List.of()), Store.Indexes.FK)) {
      store.provide("shop", Shop.filled(database, shopScale));
      for (Workload suite : suites) {
        run(store, suite);
      }
    }
  }

  private void run(Database database, DataSet data, List<Workload> suites)
      throws SQLException, IOException {
    List<Workload.Item> all = suites.stream().flatMap(it -> items(it, database).stream()).toList();
    if (all.isEmpty()) {
      return;
    }
    List<SampleTable> tables = data.readBy(all);
    warmUp(database, tables, all);
    // Spark has no indexes, so one kind stands for both.
    for (Store.Indexes kind : database == Database.SPARK ? List.of(Store.Indexes.PK) : indexes) {
      try (Store store = new Store(database, data, kind)) {
        store.provide(tables);
        for (Workload suite : suites) {
          run(store, suite);
        }
      }
    }
  }

  private void run(Store store, Workload suite) throws SQLException, IOException {
    Contest.Rules rules = new Contest.Rules(Set.copyOf(contenders), capSeconds * 1000, showsForms);
    Result.Cell cell =
        new Result.Cell(
            suite.id(), store.database().id(), store.indexes().name().toLowerCase(Locale.ROOT));
    System.out.printf("== %s (times in ms)%n", cell);
    try (Connection unknot = store.unknot()) {
      store.limit(store.raw(), capSeconds);
      store.limit(unknot, capSeconds);
      for (Workload.Item item : items(suite, store.database())) {
        Result before =
            earlier.stream()
                .filter(it -> it.cell().equals(cell) && it.name().equals(item.name()))
                .findFirst()
                .orElse(new Result(cell, item.name(), NaN, NaN, NaN, NaN, NaN, "-"));
        new Contest(rules, store, suite, item).run(unknot, before).ifPresent(results::add);
        Result.write(results, csv);
      }
    }
  }

  private List<Workload.Item> items(Workload suite, Database database) {
    return suite.items(database).stream()
        .filter(item -> names.isEmpty() || names.contains(item.name()))
        .toList();
  }

  /** Warms the JVM on empty tables in another database, so that Unknot learns nothing from it. */
  private void warmUp(Database database, List<SampleTable> tables, List<Workload.Item> items)
      throws SQLException {
    try (Scratch scratch = database.scratch()) {
      if (database == Database.SPARK) {
        scratch.execute(tables.stream().map(ParquetTables::declaration).toArray(String[]::new));
      } else {
        Loader.load(
            scratch.raw(),
            tables.stream().map(table -> table.withRows(List.of())).toList(),
            Loader.Indexes.PRIMARY_KEYS);
      }
      warmUp(scratch, items);
    }
  }

  private void warmUp(Scratch scratch, List<Workload.Item> items) throws SQLException {
    List<Connection> connections = List.of(scratch.unknot("unknot.mode=always"), scratch.unknot());
    int statements = scratch.database() == Database.SPARK ? WARM_UP_ON_SPARK : WARM_UP_STATEMENTS;
    for (int i = 0; i < statements && contenders.contains(Contender.UNKNOT); i++) {
      var query = items.get(i % items.size()).query();
      for (int run = 0; run < (scratch.database() == Database.SPARK ? 2 : WARM_UP_RUNS); run++) {
        Timing.once(connections.get(run % 2), query.withSql("/* " + i + " */ " + query.sql()), 500);
      }
    }
  }
}
