package dev.unknot.it.bench;

import dev.unknot.it.Database;
import dev.unknot.sample.SampleTable;
import java.util.List;

/** Another optimizer that turns SQL into SQL. */
interface Peer {
  /**
   * The peer's text for a query on these tables. Any exception means that it has none.
   *
   * @param indexed whether to add its rules for an application's indexed schema
   */
  String rewrite(String sql, List<SampleTable> tables, Database database, boolean indexed)
      throws Exception;

  /** Calcite, which only the Maven profile of that name compiles. */
  static Peer calcite() {
    try {
      return Class.forName("dev.unknot.it.bench.CalcitePeer")
          .asSubclass(Peer.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | NoClassDefFoundError e) {
      throw new IllegalStateException(
          "To time Calcite, build with -Pcalcite, as it-tests/run.sh does", e);
    }
  }
}
