package dev.unknot.it.bench;

import dev.unknot.it.Database;
import dev.unknot.it.answer.Query;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import dev.unknot.it.tpc.Respelling;
import dev.unknot.it.tpc.Suite;
import java.util.List;
import java.util.Locale;

/** The suites of statements that the benchmark times. */
enum Workload {
  SHOP,
  SHOP_FAST,
  SHOP_FURTHER,
  SHOP_WRITES,
  SLOW,
  FAST,
  FRESH,
  TPCH,
  TPCDS;

  /** What an application sends, and rewrites of it that show what is reachable. */
  record Item(String name, Query query, List<String> references) {}

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isShop() {
    return name().startsWith("SHOP");
  }

  private String file() {
    return "workload/" + (this == SHOP ? "shop/slow" : id().replace('_', '/')) + ".sql";
  }

  /** Only PostgreSQL's foreign keys are trusted by default, so only there may a fix rest on one. */
  private static List<String> references(Case it, Database database) {
    return it.references().stream()
        .filter(
            sql -> database == Database.POSTGRES || !sql.startsWith("/* needs a foreign key */"))
        .toList();
  }

  boolean isTpc() {
    return this == TPCH || this == TPCDS;
  }

  /** The statements that this database can run. */
  List<Item> items(Database database) {
    if (!isTpc()) {
      return CaseFile.load(file()).cases().stream()
          .filter(it -> it.on().contains(database) || it.isBorrowedBy(database))
          .map(it -> new Item(it.name(), it.query(), references(it, database)))
          .toList();
    }
    return (this == TPCH ? Suite.TPCH : Suite.TPCDS)
        .queries().stream()
            .filter(it -> Respelling.missingFeature(it, database).isEmpty())
            .map(
                it ->
                    new Item(
                        it.name().substring(it.name().indexOf('/') + 1),
                        new Query(Respelling.of(it, database), List.of(), false, true),
                        List.of()))
            .toList();
  }
}
